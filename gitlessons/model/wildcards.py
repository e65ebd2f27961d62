"""Wildcards within one name, as git reads them."""

from functools import cache

from gitlessons.startup.on_use import fnmatch, re

_BRACKETS = r"\[([!^]?)(\]?(?:\[:[a-z]+:\]|[^\]])*)\]"
_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": " \t",
    "cntrl": "\x01-\x1f\x7f",
    "digit": "0-9",
    "graph": '"-~!',
    "lower": "a-z",
    "print": " -~",
    "punct": ":-@!-/{-~[-`",
    "space": " \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
_ANY_TEXT = "\0"  # no name has it, so only a star matches it


def has_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "[" in pattern


def matches(name: str, pattern: str) -> bool:
    # The equality keeps names such as app/[id]/ working when they are typed as they are.
    if name == pattern or not has_wildcard(pattern):
        return name == pattern
    if "?" not in pattern and "[" not in pattern:
        return _has_pieces(name, pattern.split("*"))  # with no pattern to compile
    return fnmatch.fnmatchcase(name, _for_fnmatch(pattern))


def _has_pieces(name: str, pieces: list[str]) -> bool:
    """Those between a pattern's stars."""
    first, *inner, last = pieces
    if not name.startswith(first):
        return False
    rest = name.removeprefix(first)
    for piece in filter(None, inner):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return rest.endswith(last)


def includes(wide: str, narrow: str) -> bool:
    """Whether `wide` surely matches every name that `narrow` does."""
    if wide == narrow or not has_wildcard(narrow):
        return matches(narrow, wide)
    if "?" in wide or "[" in wide:
        return False
    return matches(re.sub(rf"{_BRACKETS}|[*?]", _ANY_TEXT, narrow), wide)


@cache
def _for_fnmatch(pattern: str) -> str:
    """Python's module knows neither [^a] nor [[:digit:]]."""
    return re.sub(_BRACKETS, _set_for_fnmatch, pattern) if "[" in pattern else pattern


def _set_for_fnmatch(found: re.Match[str]) -> str:
    members = re.sub(r"\[:([a-z]+):\]", lambda name: _CLASSES.get(name[1], ""), found[2])
    return f"[{'!' if found[1] else ''}{members}]"
