"""Path patterns, read as git reads a .gitignore line."""

from collections.abc import Iterable
from functools import cache, lru_cache

from gitlessons.model import wildcards
from gitlessons.model.record import Record

_DEEP = "**"  # any number of folders
_INSIDE = "/"  # any name; no pattern can spell it


class PathScope(Record):
    include: list[str] | None  # None is every path
    exclude: list[str]
    any_case: bool

    def contains(self, path: str, tree: bool = False) -> bool:
        """With `tree`, a place inside `path` counts too."""
        path = spelled(path, self.any_case)
        if self.include is not None and not covers(self._spelled(self.include), path, tree):
            return False
        return not covers(self._spelled(self.exclude), path)

    def _spelled(self, patterns: list[str]) -> list[str]:
        return [spelled(pattern, self.any_case) for pattern in patterns]


def spelled(path: str, any_case: bool) -> str:
    """One spelling for all that name the same file.

    macOS hands out an accented letter in two parts.
    """
    if not path.isascii():
        from unicodedata import normalize  # few paths need it

        path = normalize("NFC", path)
    return path.casefold() if any_case else path


def covers(patterns: Iterable[str], path: str, tree: bool = False) -> bool:
    """Whether a pattern names `path` or a folder above it.

    With `tree`, a place inside `path` counts too.
    """
    return any(_covers(pattern, path, tree) for pattern in patterns)


def includes(wide: Iterable[str], narrow: Iterable[str]) -> bool:
    """Whether the `wide` patterns surely cover every path that the `narrow` ones do."""
    outer = [_with_contents(pattern) for pattern in wide]

    def is_included(pattern: str) -> bool:
        return any(_includes(each, _with_contents(pattern)) for each in outer)

    return all(map(is_included, narrow))


@cache
def _segments(pattern: str) -> tuple[str, ...]:
    """From the root. A pattern for folders only goes on with a name inside them."""
    pattern = ("/" + pattern[2:] if pattern.startswith("./") else pattern).rstrip(" ")
    names = [_segment(name) for name in pattern.strip("/").split("/")]
    start = [] if "/" in pattern.rstrip("/") else [_DEEP]
    end = ["*"] if names[-1] == _DEEP else []
    if pattern.endswith("/"):
        end.append(_INSIDE)
    return (*start, *names, *end)


def _segment(name: str) -> str:
    return _DEEP if len(name) > 1 and not name.strip("*") else name


@lru_cache(maxsize=256)  # many lessons ask the same about the file of one call
def _covers(pattern: str, path: str, tree: bool) -> bool:
    parts = path.split("/") if path else []
    segments = _segments(pattern)
    reached = {0}  # how many parts of the path the segments so far can account for
    for index, segment in enumerate(segments):
        if (
            tree
            and len(parts) in reached
            and (_is_end(segments, index) or _DEEP not in segments[: max(index, 1)])
        ):
            return True
        if segment == _DEEP:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and _matches(parts[at], segment)}
        if not reached:
            return False
    return True


def _is_end(segments: tuple[str, ...], index: int) -> bool:
    """Whether all that is left of the pattern is whatever the folder holds."""
    return segments[index:] in ((_INSIDE,), (_DEEP, "*")) and index > 0


def _matches(name: str, segment: str) -> bool:
    return segment == _INSIDE or wildcards.matches(name, segment)


def _with_contents(pattern: str) -> list[str]:
    segments = _segments(pattern)
    if segments[-1] == _INSIDE:
        return [*segments[:-1], _DEEP, "*", _DEEP]
    return [*segments, _DEEP]


def _includes(wide: list[str], narrow: list[str]) -> bool:
    reached = {0}  # how many segments of `narrow` those of `wide` so far can account for
    for segment in wide:
        if segment == _DEEP:
            reached = set(range(min(reached), len(narrow) + 1))
        else:
            single = (at for at in reached if at < len(narrow) and narrow[at] != _DEEP)
            reached = {at + 1 for at in single if wildcards.includes(segment, narrow[at])}
        if not reached:
            return False
    return len(narrow) in reached


def relative(path: str, root: str) -> str | None:
    """`path` as seen from `root`, or None if it lies outside."""
    if path == root:
        return ""
    prefix = root.rstrip("/") + "/"
    return path[len(prefix) :] if path.startswith(prefix) else None
