"""Reading YAML with every scalar as a string, so that no formatter changes what a seal covers."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from gitlessons.files import yaml_events
from gitlessons.files.yaml_events import ENDS, NODES, SCALAR, SEQUENCE, NotYamlError
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document

MAX_BYTES = 1_000_000
_MAX_DEPTH = 50

Place = tuple[str | int, ...]


class FileError(LessonsError):
    def __init__(self, name: str, line: int, problem: str) -> None:
        super().__init__(
            f"{name}:{line}: {problem}" if line else f"{name}: {problem}",
            "correct the file and try again",
        )
        self.name, self.line, self.problem = name, line, problem


class YamlFile(NamedTuple):
    name: str
    document: Document
    lines: dict[Place, int]

    def error(self, place: Place, problem: str) -> FileError:
        while place and place not in self.lines:
            place = place[:-1]
        return FileError(self.name, self.lines.get(place, 0), problem)


_READ: dict[bytes, YamlFile] = {}  # a file is met in history and again in the work tree


def read_yaml(content: bytes, name: str) -> YamlFile:
    if len(content) > MAX_BYTES:
        raise FileError(name, 0, f"the file is larger than {MAX_BYTES:,} bytes")
    if content not in _READ:
        _READ[content] = _parsed(content, name)
    return _READ[content]._replace(name=name)


def _parsed(content: bytes, name: str) -> YamlFile:
    if yaml_events.suits_libyaml(content):
        with suppress(NotYamlError, FileError):
            return _file_of(yaml_events.by_libyaml(content), name)
    try:
        return _file_of(yaml_events.by_ruamel(content), name)
    except NotYamlError as error:
        raise FileError(name, error.line, error.problem) from error


def _file_of(stream: Iterator[Any], name: str) -> YamlFile:
    file = YamlFile(name, {}, {})
    values = [_value(event, stream, (), file) for event in stream if type(event).__name__ in NODES]
    documents = [value for value in values if value != ""]
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise FileError(
            name, 1, 'expected one set of keys and values, such as rule: "Never push to main."'
        )
    return YamlFile(name, documents[0], file.lines)


def _value(event: Any, stream: Iterator[Any], place: Place, file: YamlFile) -> Any:
    line = file.lines.setdefault(place, event.start_mark.line + 1)
    if event.anchor or event.tag:  # an alias has the anchor that it names
        raise FileError(
            file.name,
            line,
            "anchors, aliases and tags are not allowed: put the text in double quotes",
        )
    if len(place) > _MAX_DEPTH:
        raise FileError(file.name, line, f"nested more than {_MAX_DEPTH} deep")
    kind = type(event).__name__
    if kind == SCALAR:
        return event.value if event.value.isascii() else _joined(event.value, file.name, line)
    return _sequence(stream, place, file) if kind == SEQUENCE else _mapping(stream, place, file)


def _sequence(stream: Iterator[Any], place: Place, file: YamlFile) -> list[Any]:
    items: list[Any] = []
    while type(item := next(stream)).__name__ not in ENDS:
        items.append(_value(item, stream, (*place, len(items)), file))
    return items


def _mapping(stream: Iterator[Any], place: Place, file: YamlFile) -> Document:
    mapping: Document = {}
    while type(key := next(stream)).__name__ not in ENDS:
        name = _value(key, stream, place, file)
        line = key.start_mark.line + 1
        if not isinstance(name, str):
            raise FileError(file.name, line, "a key must be text")
        if name in mapping:
            raise FileError(file.name, line, f"{name} appears twice")
        inner = (*place, name)
        file.lines[inner] = line
        mapping[name] = _value(next(stream), stream, inner, file)
    return mapping


def _joined(text: str, name: str, line: int) -> str:
    """JSON-style escapes spell an emoji as two surrogates."""
    try:
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError as error:
        raise FileError(name, line, "an escape names half of a character") from error
