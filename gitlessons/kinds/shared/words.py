"""Putting checks into words, and making up samples for them."""

from collections.abc import Iterable

from gitlessons.model.text import listing
from gitlessons.startup.on_use import re


def in_code(texts: Iterable[str]) -> list[str]:
    return [f"`{text}`" for text in texts]


def places_in_words(patterns: list[str]) -> str:
    return listing(map(_place_in_words, patterns))


def _place_in_words(pattern: str) -> str:
    is_any_folder = pattern.endswith("/") and pattern.count("/") == 1
    return f"files in any {pattern} folder" if is_any_folder else pattern


def exceptions_in_words(patterns: list[str]) -> str:
    return f", except in {listing(patterns, 'and')}" if patterns else ""


def bare_name(name: str) -> list[str]:
    """Without the marks around it; nothing, if it has only marks."""
    return [name.strip("*/(")] if re.search(r"\w", name) else []


def without_wildcards(pattern: str) -> str:
    """Only the whole words that everything it matches has."""
    return re.sub(r"[\w*?]*[*?]\w*|\w*\[.*", " ", pattern)


def file_in(pattern: str) -> str:
    """A path that the pattern matches."""
    path = pattern.replace("**/", "").removeprefix("./").lstrip("/")
    path = re.sub(r"\*+", "example", path).replace("?", "x")
    return path + "example.txt" if path.endswith("/") else path


def quoted(word: str) -> str:
    import shlex  # judging never needs it

    return shlex.quote(word)
