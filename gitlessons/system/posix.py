"""Every call that only POSIX systems have.

Imports sit in the functions, since the hook needs few of them.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from gitlessons.model.record import Any
from gitlessons.startup.private_modules import signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subprocess import Popen

NO_PERMISSION = os.EX_NOPERM
# A shell reports a signal as 128 more than its number, and Python as the negative.
KILLED = (-signal.SIGKILL, 128 + signal.SIGKILL)
BROKEN_PIPE = 128 + signal.SIGPIPE


def end_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def interrupt_only_once() -> None:
    """Ctrl-C comes from the terminal and again from git, which would cut our last words short."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, lambda *_: None)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupt)


def set_alarm(seconds: int, ring: Callable[[], None]) -> None:
    signal.signal(signal.SIGALRM, lambda *_: ring())
    signal.alarm(seconds)


def cancel_alarm() -> None:
    signal.alarm(0)


def started_by() -> int:
    """On the monotonic clock, in nanoseconds: this process began no later.

    Linux also tells how long it has waited for a processor.
    """
    waited = 0
    with suppress(OSError, ValueError, IndexError), open("/proc/self/schedstat", "rb") as figures:
        waited = int(figures.read().split()[1])
    age = time.thread_time_ns() + waited
    return time.monotonic_ns() - age


def lock(descriptor: int, wait: bool) -> None:
    """The system releases the lock when the process ends, so none is ever left stale."""
    import fcntl

    fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)


def set_mode(descriptor: int, mode: int) -> None:
    os.fchmod(descriptor, mode)


def start_apart(command: list[str], **options: Any) -> "Popen[bytes]":
    """With no terminal, and out of reach of the signals that end this process.

    `options` are those of Popen.
    """
    from subprocess import Popen

    return Popen(command, start_new_session=True, **options)


@contextmanager
def process_group(command: list[str], **options: Any) -> "Iterator[Popen[bytes]]":
    """On leaving, by Ctrl-C too, the process ends with whatever it started."""
    process = start_apart(command, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def has_output_within(pipe: Any, seconds: float) -> bool:
    import select

    readable, _, _ = select.select([pipe], [], [], seconds)
    return bool(readable)


@contextmanager
def single_keys(terminal: int) -> Iterator[None]:
    """The terminal hands over each key at once. What was typed ahead is dropped."""
    import termios
    import tty

    before = termios.tcgetattr(terminal)
    try:
        tty.setcbreak(terminal, termios.TCSAFLUSH)
        yield
    finally:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
