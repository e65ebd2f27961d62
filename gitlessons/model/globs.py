"""Path patterns, read as git reads a .gitignore line."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from gitlessons.model.lesson import Document

_WILDCARDS = frozenset("*?[")


def names(check: Document, field: str, path: str, tree: bool = False) -> bool:
    """Whether the patterns in a check's `field` cover `path`, and its exceptions do not. With no field, all do."""
    any_case = check.get("any_case", False)
    wanted, excepted = ([spelled(p, any_case) for p in check.get(key, [])] for key in (field, "except"))
    path = spelled(path, any_case)
    return (field not in check or covers(wanted, path, tree)) and not covers(excepted, path)


def spelled(path: str, any_case: bool) -> str:
    """One spelling for all that name the same file. macOS hands out an accented letter in two parts."""
    if not path.isascii():
        from unicodedata import normalize  # few paths need it

        path = normalize("NFC", path)
    return path.casefold() if any_case else path


def covers(patterns: Iterable[str], path: str, tree: bool = False) -> bool:
    """Whether a pattern names `path` or a folder above it. With `tree`, a place inside `path` counts too."""
    parts = path.split("/") if path else []
    return any(_covers(pattern, parts, tree) for pattern in patterns)


def _covers(pattern: str, parts: list[str], tree: bool) -> bool:
    pattern = "/" + pattern[2:] if pattern.startswith("./") else pattern
    segments = pattern.strip("/").split("/")
    if "/" not in pattern.rstrip("/"):
        segments.insert(0, "**")
    reached = {0}  # how many parts of the path the segments so far can account for
    for index, segment in enumerate(segments):
        if tree and len(parts) in reached and "**" not in segments[: max(index, 1)]:
            return True
        if segment == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and _same(parts[at], segment)}
        if not reached:
            return False
    folders_only = pattern.endswith(("/", "/**"))
    return tree or not folders_only or min(reached) < len(parts)


def _same(name: str, segment: str) -> bool:
    # The equality keeps names such as app/[id]/ working when they are typed as they are.
    return name == segment or (not _WILDCARDS.isdisjoint(segment) and fnmatchcase(name, segment))


def relative(path: str, root: str) -> str | None:
    """`path` as seen from `root`, or None if it lies outside."""
    if path == root:
        return ""
    prefix = root.rstrip("/") + "/"
    return path[len(prefix) :] if path.startswith(prefix) else None
