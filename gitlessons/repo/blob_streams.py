"""Reading many blobs one after another, so that only one is in memory."""

import io
from collections.abc import Iterator
from contextlib import suppress

from gitlessons.repo.blobs import missing_object
from gitlessons.repo.git import Git

# Their names fit into the smallest pipe, so that asking never waits for our own reading.
_ASKED_AT_ONCE = 60
_PIECE_BYTES = 1_000_000


def each_blob(git: Git, names: list[str], limit: int) -> Iterator[bytes | None]:
    """In order. One that is larger than `limit` is None."""
    if not names:
        return
    from subprocess import DEVNULL, PIPE, Popen  # most turns read no blob

    command = ["git", "--no-replace-objects", "cat-file", "--batch"]
    with Popen(command, 0, cwd=git.directory, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        assert process.stdin and isinstance(process.stdout, io.RawIOBase)
        answers = io.BufferedReader(process.stdout)
        for start in range(0, len(names), _ASKED_AT_ONCE):
            asked = names[start : start + _ASKED_AT_ONCE]
            with suppress(BrokenPipeError):  # the missing answer tells of it
                process.stdin.write("".join(f"{name}\n" for name in asked).encode())
            for name in asked:
                yield _answer(answers, name, limit)


def _answer(answers: io.BufferedReader, name: str, limit: int) -> bytes | None:
    size = answers.readline().rpartition(b" ")[2].strip()
    if size.isdigit():
        content = _content(answers, int(size), limit)
        if answers.read(1):
            return content
    raise missing_object(name)


def _content(answers: io.BufferedReader, size: int, limit: int) -> bytes | None:
    if size <= limit:
        return answers.read(size)
    for start in range(0, size, _PIECE_BYTES):
        answers.read(min(_PIECE_BYTES, size - start))
    return None
