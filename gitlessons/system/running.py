"""Running a program to its end. Importing `subprocess` takes longer than most calls of git."""

import os
import select
from collections.abc import Mapping
from contextlib import suppress
from io import FileIO

from gitlessons.model.record import Record
from gitlessons.startup.private_modules import signal

_PIECE_BYTES = 65_536
_IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)


class Done(Record):
    status: int
    stdout: bytes
    stderr: bytes


class Running:
    """It starts at once, and this process may do other work before it calls `finish`."""

    def __init__(self, command: list[str], env: Mapping[str, str]) -> None:
        their_input, self._feed = _pipe()
        self._output, their_output = _pipe()
        self._errors, their_errors = _pipe()
        with their_input, their_output, their_errors:
            ends = enumerate((their_input, their_output, their_errors))
            copies = [(os.POSIX_SPAWN_DUP2, end.fileno(), number) for number, end in ends]
            try:
                self._id = os.posix_spawnp(
                    command[0], command, env, file_actions=copies, setsigdef=_IGNORED_BY_PYTHON
                )
            except BaseException:
                self._close()
                raise

    def finish(self, stdin: bytes = b"") -> Done:
        try:
            printed = _exchange(self._feed, stdin, [self._output, self._errors])
        except BaseException:  # Ctrl-C, or the hook's deadline
            self.stop()
            raise
        return Done(self._wait(), *printed)

    def stop(self) -> None:
        os.kill(self._id, signal.SIGKILL)
        self._wait()

    def _close(self) -> None:
        for end in (self._feed, self._output, self._errors):
            end.close()

    def _wait(self) -> int:
        self._close()
        _, status = os.waitpid(self._id, 0)
        return os.waitstatus_to_exitcode(status)


def _pipe() -> tuple[FileIO, FileIO]:
    read_end, write_end = os.pipe()
    return FileIO(read_end), FileIO(write_end, "w")


def _exchange(feed: FileIO, stdin: bytes, outputs: list[FileIO]) -> list[bytes]:
    """All at once, since a program whose output is not read stops reading too."""
    os.set_blocking(feed.fileno(), False)
    unsent, unfinished = memoryview(stdin), list(outputs)
    pieces: dict[FileIO, list[bytes]] = {output: [] for output in outputs}
    while unfinished:
        if not unsent:
            feed.close()
        readable, writable, _ = select.select(unfinished, [feed] if unsent else [], [])
        if writable:
            unsent = _send(feed, unsent)
        for output in readable:
            if piece := output.read(_PIECE_BYTES):
                pieces[output].append(piece)
            else:
                unfinished.remove(output)
    feed.close()
    return [b"".join(pieces[output]) for output in outputs]


def _send(feed: FileIO, unsent: memoryview) -> memoryview:
    """Returns the rest."""
    with suppress(BrokenPipeError):  # the program has heard enough
        return unsent[feed.write(unsent) or 0 :]
    return unsent[:0]
