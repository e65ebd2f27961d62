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

ANSWER = "answer early"  # the errand that a verdict can depend on
_FILE = "errands.json"
_LOCK = "errands.lock"
_PATIENCE = 15
_PAUSE = 0.02


class Errand(TypedDict):
    name: str
    session: str  # "" if any session's turn end has to wait for it
    arguments: Document


def waiting(clone: Clone, session: str = "", name: str = "") -> list[Errand]:
    """Oldest first. With no `session`, those of all, and likewise with no `name`."""
    errands: list[Errand] = store.read(clone, _FILE).get("errands", [])
    named = [errand for errand in errands if name in ("", errand["name"])]
    return [errand for errand in named if not session or errand["session"] in ("", session)]


def add(clone: Clone, session: str, name: str, **arguments: object) -> None:
    _append(clone, Errand(name=name, session=session, arguments=arguments))
    resume(clone)


def add_with_input(clone: Clone, session: str, name: str, given: object) -> bool:
    """For what must not be stored. Only a new worker can be `given` it, so False if one is busy."""
    with _lock(clone) as lock:
        if lock is not None:
            _append(clone, Errand(name=name, session=session, arguments={}))
            _start_worker(clone, lock, given)
        return lock is not None


def _append(clone: Clone, errand: Errand) -> None:
    with store.editing(clone, _FILE) as data:
        data["errands"] = [*data.get("errands", []), errand]


def mark_first_done(clone: Clone, sequel: Errand | None) -> None:
    """For the worker. The `sequel` is done next."""
    if not waiting(clone):
        return  # the clone was deleted meanwhile, and to write would bring its folder back
    with store.editing(clone, _FILE) as data:
        rest = data.get("errands", [])[1:]
        data["errands"] = [sequel, *rest] if sequel else rest


def resume(clone: Clone) -> None:
    """Starts a worker, if there are errands and none is at them."""
    if waiting(clone):
        with _lock(clone) as lock:
            if lock is not None:
                _start_worker(clone, lock)


def finish(clone: Clone, session: str, name: str = "") -> bool:
    """Whether the session's errands were done in time. A worker that dies is replaced once."""
    deadline = time.monotonic() + _PATIENCE
    for _ in range(2):
        resume(clone)
        _wait_until(clone, session, name, deadline)
    return not waiting(clone, session, name)


def wait(clone: Clone, name: str = "") -> None:
    """For a command, which has to see what was said a moment ago."""
    with suppress(OSError):
        _wait_until(clone, "", name, time.monotonic() + _PATIENCE)


def _wait_until(clone: Clone, session: str, name: str, deadline: float) -> None:
    while waiting(clone, session, name) and _has_worker(clone) and time.monotonic() < deadline:
        time.sleep(_PAUSE)


def _has_worker(clone: Clone) -> bool:
    with _lock(clone) as lock:
        return lock is None


def _start_worker(clone: Clone, lock: int, given: object = None) -> None:
    from gitlessons.state import workers

    workers.start_holding(lock, "workers.learning", "errands", *clone, given=given)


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
