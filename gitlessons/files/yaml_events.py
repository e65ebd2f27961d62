"""Parsing YAML to events, with two libraries, since neither can do it alone.

ruamel.yaml follows YAML 1.2 and says what a file means, but `verify` reads every version of every
lesson, and it is 20 times too slow for that. libyaml follows YAML 1.1: alone, it would void the
seal of a file that it refuses or reads otherwise, such as JSON with an escaped emoji. So it reads
only the files on which the two agree. A seal covers the values that were read, so no disagreement
can bring anything unsigned into force.

Each is imported only when it is needed: most commands read no YAML at all.
"""

import re
from collections.abc import Iterator
from typing import Any

# Both libraries give their events these class names, and the same fields.
SCALAR, SEQUENCE = "ScalarEvent", "SequenceStartEvent"
NODES = (SCALAR, SEQUENCE, "MappingStartEvent", "AliasEvent")
ENDS = ("SequenceEndEvent", "MappingEndEvent")

# Where libyaml may accept more or read another value. Few files have any.
_DISPUTED = (
    *(b"\t", b" \n", b" \r"),  # tabs, and spaces at the end of a line
    *(b"\n%", b"\r%", b"\n...", b"\r..."),  # directives, and the end of a document
    b"\0",  # UTF-16
    *(character.encode() for character in "\x85\u2028\u2029\ufeff"),
)
_DISPUTED_PATTERNS = (
    re.compile(rb"\|[-+0-9]*#"),  # a comment that touches the start of a block
    re.compile(rb">[-+0-9]*#"),  # apart, since a search skips ahead only to one character
    re.compile(rb"\?(?<=[\s\[{,]\?)"),  # a question mark that starts a word
    re.compile(rb"""["'\]}\r\n] *:\S"""),  # a value that touches its colon, as in tight JSON
)


class NotYamlError(Exception):
    """Or not the YAML that lessons are written in."""

    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


def suits_libyaml(content: bytes) -> bool:
    lines = b"\n" + content.removeprefix("\ufeff".encode())
    if any(map(lines.__contains__, _DISPUTED)):
        return False
    return not any(pattern.search(lines) for pattern in _DISPUTED_PATTERNS)


def by_libyaml(content: bytes) -> Iterator[Any]:
    """Its errors are never shown: ruamel.yaml reads the file again."""
    import yaml

    if not yaml.__with_libyaml__:
        raise NotYamlError(0, "PyYAML was built without libyaml")
    try:
        yield from iter(yaml.CBaseLoader(content).get_event, None)
    except yaml.YAMLError as error:
        raise NotYamlError(0, "not valid YAML 1.1") from error


def by_ruamel(content: bytes) -> Iterator[Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import MarkedYAMLError, YAMLError

    try:
        yield from YAML(typ="base", pure=True).parse(content)
    except MarkedYAMLError as error:
        # An open quote or bracket is noticed far from where it starts. The library's own text
        # quotes the file, secrets too.
        unclosed = error.context_mark and any(
            word in error.context for word in ("quoted", "flow", "simple key")
        )
        mark = error.context_mark if unclosed else error.problem_mark
        problem = " ".join(filter(None, [error.problem, error.context]))
        raise NotYamlError(mark.line + 1 if mark else 0, f"not valid YAML: {problem}") from error
    except YAMLError as error:
        raise NotYamlError(0, "the file is not UTF-8 text, or holds a control character") from error
    except (AssertionError, OverflowError, ValueError) as error:
        raise NotYamlError(0, "not valid YAML: an escape or a version is out of range") from error
