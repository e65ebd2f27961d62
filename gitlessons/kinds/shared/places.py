"""How the files that two sets of path patterns name stand to each other."""

from gitlessons.model.globs import covers
from gitlessons.startup.on_use import re

_ANY = "\x01"  # a name that only a wildcard matches


def includes(wide: list[str], narrow: list[str]) -> bool:
    return all(covers(wide, path) for pattern in narrow for path in _paths_like(pattern))


def _paths_like(pattern: str) -> list[str]:
    """One near the top and one as deep as the pattern allows."""
    start = pattern.removeprefix("./").lstrip("/") + (_ANY if pattern.endswith("/") else "")
    is_anchored = "/" in pattern.rstrip("/")
    deep = start.replace("**", f"{_ANY}/{_ANY}") if is_anchored else f"{_ANY}/{start}"
    return [re.sub(r"\*+|\?", _ANY, path) for path in (start.replace("**/", ""), deep)]


def meet(a: list[str], b: list[str]) -> bool:
    """Whether a pattern of one names what a pattern of the other does, or a part of it."""
    return any(
        covers(wide, _paths_like(pattern)[0])
        for wide, narrow in ((a, b), (b, a))
        for pattern in narrow
    )


def are_apart(a: list[str], b: list[str]) -> bool:
    """As web/ and api/ are, or *.py and *.js. But src/ may well hold a *.py."""
    return (
        bool(a and b)
        and len({pattern.startswith("*") for pattern in (*a, *b)}) == 1
        and not meet(a, b)
    )
