"""Spreading work over the machine's cores, by copies of this process.

A copy has all that was loaded, and only its result comes back: whatever else it changes in memory
is lost. A pool of processes takes as long to start as most of our work, and its workers outlive a
parent that is killed, with any lock that it held.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, NoReturn, TypeVar

_Given = TypeVar("_Given")
_Result = TypeVar("_Result")

_MOST_PROCESSES = 8


def each(
    work: Callable[[_Given], _Result], pieces: Sequence[_Given], least: int = 1
) -> list[_Result]:
    """In order. It takes `least` pieces to be worth a process."""
    return in_shares(lambda share: list(map(work, share)), pieces, least)


def in_shares(
    work: Callable[[Sequence[_Given]], list[_Result]], pieces: Sequence[_Given], least: int
) -> list[_Result]:
    """As `each`, for work that takes many pieces at once, and gives a result for each."""
    number = max(1, min(len(pieces) // least, _cores(), _MOST_PROCESSES))
    own, *others = (partial(work, pieces[start::number]) for start in range(number))
    results: list[Any] = [None] * len(pieces)
    with ExitStack() as stack:
        waiting = [stack.enter_context(meanwhile(other)) for other in others]
        results[::number] = own()
        for start, result in enumerate(waiting, 1):
            results[start::number] = result()
    return results


@contextmanager
def meanwhile(work: Callable[[], _Result]) -> Iterator[Callable[[], _Result]]:
    """Starts `work` in a copy, and gives a function that waits for its result.

    Where there is no copy, or it fails, that function does the work, and so raises its error.
    """
    read_end, write_end = os.pipe()
    with open(read_end, "rb") as pipe:
        copy = _start_copy(work, read_end, write_end)
        os.close(write_end)

        def result() -> _Result:
            try:
                sent: _Result = pickle.loads(pipe.read())
            except (EOFError, pickle.UnpicklingError):
                return work()
            return sent

        try:
            yield result
        finally:
            if copy:
                os.kill(copy, signal.SIGKILL)
                os.waitpid(copy, 0)


def _start_copy(work: Callable[[], object], read_end: int, write_end: int) -> int | None:
    if _cores() == 1 or threading.active_count() > 1:  # another thread may hold a lock
        return None
    try:
        copy = os.fork()
    except OSError:  # a sandbox may limit processes
        return None
    if copy == 0:
        _send_and_exit(work, read_end, write_end)
    return copy


def _send_and_exit(work: Callable[[], object], read_end: int, write_end: int) -> NoReturn:
    """It prints no error, and runs none of the parent's cleaning up."""
    try:
        os.close(read_end)  # so that writing fails once the parent has gone
        with open(write_end, "wb") as pipe:
            pipe.write(pickle.dumps(work()))
    finally:
        os._exit(0)


def _cores() -> int:
    """Those that a copy can use. On macOS a fork is unsafe, and Windows has none."""
    if sys.platform != "linux":
        return 1
    return len(os.sched_getaffinity(0))
