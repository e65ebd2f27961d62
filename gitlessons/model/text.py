"""Putting other people's text into our own messages."""

from collections.abc import Iterable

from gitlessons.startup.on_use import re

# Controls, line separators, direction overrides and the lone surrogates that stand for undecodable
# bytes.
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def plain(text: str) -> str:
    """One line that cannot move the cursor, start another line or reorder what follows."""
    if text.isprintable():
        return text
    text = re.sub(r"\s*[\n\t]\s*", " ", text).strip(" ")
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def shorten(text: str, limit: int = 100) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listing(items: Iterable[str], word: str = "or") -> str:
    *others, last = items
    return f"{', '.join(others)} {word} {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def plain_line(text: str) -> str:
    """As `plain`, but keeping its indentation."""
    body = text.lstrip(" ")
    return text[: len(text) - len(body)] + plain(body)
