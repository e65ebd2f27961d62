"""Reading YAML with every scalar as a string, so that no formatter changes what a seal covers."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar

from gitlessons.files import yaml_events
from gitlessons.files.yaml_events import ENDS, NODES, SCALAR, SEQUENCE, NotYamlError
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document

MAX_BYTES = 1_000_000
_MAX_DEPTH = 50

Place = tuple[str | int, ...]
_Made = TypeVar("_Made")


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
    content: bytes = b""  # empty if the document came from no file

    def error(self, place: Place, problem: str) -> FileError:
        lines = _lines_in(self.content)
        while place and place not in lines:
            place = place[:-1]
        return FileError(self.name, lines.get(place, 0), problem)


def read_yaml(content: bytes, name: str) -> YamlFile:
    if len(content) > MAX_BYTES:
        raise FileError(name, 0, f"the file is larger than {MAX_BYTES:,} bytes")
    try:
        return YamlFile(name, _document_in(content), content)
    except NotYamlError as error:
        raise FileError(name, error.line, error.problem) from error


@cache  # a file is met in history and again in the work tree
def _document_in(content: bytes) -> Document:
    return _from_events(content, _document)


@cache
def _lines_in(content: bytes) -> dict[Place, int]:
    """Only an error needs them."""
    return _from_events(content, _lines) if content else {}


def _from_events(content: bytes, make: Callable[[Iterator[Any]], _Made]) -> _Made:
    if yaml_events.suits_libyaml(content):
        with suppress(NotYamlError):
            return make(yaml_events.by_libyaml(content))
    return make(yaml_events.by_ruamel(content))


def _document(stream: Iterator[Any]) -> Document:
    values = [_value(event, stream, 0) for event in stream if type(event).__name__ in NODES]
    documents = [value for value in values if value != ""]
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise NotYamlError(
            1, 'expected one set of keys and values, such as rule: "Never push to main."'
        )
    return documents[0]


def _value(event: Any, stream: Iterator[Any], depth: int) -> Any:
    if event.anchor or event.tag:  # an alias has the anchor that it names
        problem = "anchors, aliases and tags are not allowed: put the text in double quotes"
        raise NotYamlError(_line_of(event), problem)
    if depth > _MAX_DEPTH:
        raise NotYamlError(_line_of(event), f"nested more than {_MAX_DEPTH} deep")
    kind = type(event).__name__
    if kind == SCALAR:
        return event.value if event.value.isascii() else _joined(event)
    return _sequence(stream, depth) if kind == SEQUENCE else _mapping(stream, depth)


def _sequence(stream: Iterator[Any], depth: int) -> list[Any]:
    items = []
    while type(item := next(stream)).__name__ not in ENDS:
        items.append(_value(item, stream, depth + 1))
    return items


def _mapping(stream: Iterator[Any], depth: int) -> Document:
    mapping: Document = {}
    while type(key := next(stream)).__name__ not in ENDS:
        name = _value(key, stream, depth + 1)
        if not isinstance(name, str):
            raise NotYamlError(_line_of(key), "a key must be text")
        if name in mapping:
            raise NotYamlError(_line_of(key), f"{name} appears twice")
        mapping[name] = _value(next(stream), stream, depth + 1)
    return mapping


def _joined(scalar: Any) -> str:
    """JSON-style escapes spell an emoji as two surrogates."""
    try:
        return str(scalar.value.encode("utf-16", "surrogatepass").decode("utf-16"))
    except UnicodeError as error:
        raise NotYamlError(_line_of(scalar), "an escape names half of a character") from error


def _lines(stream: Iterator[Any]) -> dict[Place, int]:
    lines: dict[Place, int] = {}
    for top in (event for event in stream if type(event).__name__ in NODES):
        lines.setdefault((), _line_of(top))
        lines.update(_lines_inside(top, stream, ()))
    return lines


def _lines_inside(event: Any, stream: Iterator[Any], place: Place) -> Iterator[tuple[Place, int]]:
    """A value in a mapping is at the line of its key."""
    kind, number = type(event).__name__, 0
    while kind != SCALAR and type(first := next(stream)).__name__ not in ENDS:
        step, value = (number, first) if kind == SEQUENCE else (_joined(first), next(stream))
        yield (*place, step), _line_of(first)
        yield from _lines_inside(value, stream, (*place, step))
        number += 1


def _line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1
