"""Running a program to its end. Importing `subprocess` takes longer than most calls of git."""

import os
import select
from collections.abc import Mapping
from contextlib import ExitStack, suppress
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
        with ExitStack() as ours, ExitStack() as theirs:
            their_input, self._feed = _pipe(theirs, ours)
            self._output, their_output = _pipe(ours, theirs)
            self._errors, their_errors = _pipe(ours, theirs)
            ends = enumerate((their_input, their_output, their_errors))
            copies = [(os.POSIX_SPAWN_DUP2, end.fileno(), number) for number, end in ends]
            self._id = os.posix_spawnp(
                command[0], command, env, file_actions=copies, setsigdef=_IGNORED_BY_PYTHON
            )
            self._pipes = ours.pop_all()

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

    def _wait(self) -> int:
        self._pipes.close()
        _, status = os.waitpid(self._id, 0)
        return os.waitstatus_to_exitcode(status)


def _pipe(reader: ExitStack, writer: ExitStack) -> tuple[FileIO, FileIO]:
    """Each end is closed with the stack of the side that uses it."""
    read_end, write_end = os.pipe()
    return reader.enter_context(FileIO(read_end)), writer.enter_context(FileIO(write_end, "w"))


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
