"""Work that a hook leaves to a worker, which does it while the model is thinking.

An errand stays on the list until it is done, so a worker that is killed loses nothing. The worker
holds a lock for as long as it lives, so there is one at most, and others can wait for it.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gitlessons.model.lesson import Document
from gitlessons.model.record import TypedDict
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.system import posix

_FILE = "errands.json"
_LOCK = "errands.lock"
_PATIENCE = 15
_PAUSE = 0.02


class Errand(TypedDict):
    name: str
    session: str  # "" if any session's turn end has to wait for it
    arguments: Document


def waiting(clone: Clone, session: str = "") -> list[Errand]:
    """Oldest first. With no `session`, those of all."""
    errands: list[Errand] = store.read(clone, _FILE).get("errands", [])
    return [errand for errand in errands if not session or errand["session"] in ("", session)]


def add(clone: Clone, session: str, name: str, **arguments: object) -> None:
    errand = Errand(name=name, session=session, arguments=arguments)
    with store.editing(clone, _FILE) as data:
        data["errands"] = [*data.get("errands", []), errand]
    _start_worker(clone)


def mark_first_done(clone: Clone, sequel: Errand | None) -> None:
    """For the worker. The `sequel` is done next."""
    if not waiting(clone):
        return  # the clone was deleted meanwhile, and to write would bring its folder back
    with store.editing(clone, _FILE) as data:
        rest = data.get("errands", [])[1:]
        data["errands"] = [sequel, *rest] if sequel else rest


def resume(clone: Clone) -> None:
    """What a worker that was killed has left."""
    if waiting(clone):
        _start_worker(clone)


def finish(clone: Clone, session: str) -> bool:
    """Whether the session's errands were done in time. A worker that dies is replaced once."""
    deadline = time.monotonic() + _PATIENCE
    for _ in range(2):
        resume(clone)
        _wait_until(clone, session, deadline)
    return not waiting(clone, session)


def wait(clone: Clone) -> None:
    """For a command, which has to see the rule that was said a moment ago."""
    with suppress(OSError):
        _wait_until(clone, "", time.monotonic() + _PATIENCE)


def _wait_until(clone: Clone, session: str, deadline: float) -> None:
    while waiting(clone, session) and _has_worker(clone) and time.monotonic() < deadline:
        time.sleep(_PAUSE)


def _has_worker(clone: Clone) -> bool:
    with _lock(clone) as lock:
        return lock is None


def _start_worker(clone: Clone) -> None:
    from gitlessons.state import workers

    with _lock(clone) as lock:
        if lock is not None:
            workers.start_holding(lock, "workers.learning", "errands", *clone)


@contextmanager
def _lock(clone: Clone) -> Iterator[int | None]:
    """None if it is taken. It is opened for reading, which is all that a sandbox allows."""
    descriptor = os.open(clone.state(_LOCK), os.O_RDONLY | os.O_CREAT, 0o600)
    try:
        yield descriptor if _take(descriptor) else None
    finally:
        os.close(descriptor)


def _take(descriptor: int) -> bool:
    with suppress(BlockingIOError):
        posix.lock(descriptor, wait=False)
        return True
    return False
