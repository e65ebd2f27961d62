"""A file's text for a check of added lines.

A large one is searched as a stream, and only what offends is kept.
"""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from gitlessons.changes.readers import Readers
from gitlessons.changes.real_world import BINARY_TEST_BYTES, MAX_TEXT_BYTES, as_text, file_bytes
from gitlessons.judge.sieve import Sieve
from gitlessons.kinds.check import Check

_PASSAGE_BYTES = 50_000
_PIECE_BYTES = 1_000_000
_OVERLAP_BYTES = 4000  # where one line is longer than a piece, so that no match is cut in two


def content_to_judge(file: str, path: str, readers: Readers) -> bytes:
    """`file` holds the text of `path`. Empty for a binary file, and for all but a regular one."""
    if (content := file_bytes(file)) is not None:
        return unless_binary(content)
    with suppress(OSError):
        if os.path.isfile(file):
            with open(file, "rb") as stream:
                return (offending_part(stream, readers.of_lines(path)) or "").encode()
    return b""


def unless_binary(content: bytes) -> bytes:
    return b"" if as_text(content[:BINARY_TEST_BYTES]) is None else content


def cut_down(content: bytes, sieve: Sieve, path: str | None = None) -> str:
    """As `Sieve.cut`."""
    if len(content) <= _PASSAGE_BYTES:
        return sieve.cut(content.decode(errors="replace"), path)
    parts = []
    for passage in _passages(content):
        kept = sieve.cut(passage, path)
        parts.append(kept + "\n" * (passage.count("\n") - kept.count("\n")))
    return "\n".join(parts).rstrip("\n")


def lines_in(content: bytes) -> Iterator[str]:
    return chain.from_iterable(passage.split("\n") for passage in _passages(content))


def _passages(content: bytes) -> Iterator[str]:
    """Whole lines, without the last line break. One emoji makes a string four times as large."""
    start = 0
    while (end := content.find(b"\n", start + _PASSAGE_BYTES)) >= 0:
        yield content[start:end].decode(errors="replace")
        start = end + 1
    yield content[start:].decode(errors="replace")


def offending_part(stream: io.BufferedIOBase, checks: list[Check]) -> str | None:
    """The lines that offend, each at its own number, with all others left empty.

    None for a binary file. It ends once it is as long as the largest file that is read whole.
    """
    start = stream.read(BINARY_TEST_BYTES)
    if as_text(start) is None:
        return None
    parts: list[str] = []
    size, passed_over = 0, 0
    for piece in _pieces(start, stream):
        number = 1
        for found, line in _offending(piece, checks):
            gap = "\n" * (passed_over + found - number)
            if parts and not gap:  # it is more of one long line
                gap = " "
            parts.append(gap + line)
            size, passed_over, number = size + len(line), 0, found
        passed_over += piece.count("\n") + 1 - number
        if size > MAX_TEXT_BYTES:
            break
    return "".join(parts)


def _offending(piece: str, checks: list[Check]) -> list[tuple[int, str]]:
    numbers = {number for check in checks for number in check.offending_lines(piece)}
    lines = piece.split("\n") if numbers else []
    return [(number, lines[number - 1]) for number in sorted(numbers)]


def _pieces(rest: bytes, stream: io.BufferedIOBase) -> Iterator[str]:
    """Each ends with a line, or else between two words if it can."""
    while more := stream.read(_PIECE_BYTES):
        piece = rest + more
        end = piece.rfind(b"\n") + 1
        rest = piece[end:]
        if not end:
            end = _after_a_word(piece, len(piece))
            rest = piece[_after_a_word(piece, end - _OVERLAP_BYTES) :]
        yield piece[:end].decode(errors="replace")
    yield rest.decode(errors="replace")


def _after_a_word(piece: bytes, limit: int) -> int:
    """The place of a mark shortly before `limit`. Cut there, no word and no character is split."""
    limit = max(limit, 0)
    earliest = max(limit - _OVERLAP_BYTES, 0)
    place = max(piece.rfind(mark, earliest, limit) for mark in (b",", b";", b" "))
    return place if place > 0 else limit
