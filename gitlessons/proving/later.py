"""Leaving a long replay to a process of its own, whose results a later command finds."""

import os
from contextlib import suppress

from gitlessons.state import store
from gitlessons.state.clone import Clone

MERGED, RATES = "merged", "rates"
_SECONDS = 0.5


def lock_of(job: str) -> str:
    return f"replay-{job}"


def patience(clone: Clone, job: str) -> float:
    """For how many seconds a command that a person waits for may replay."""
    return 0 if _is_running(clone, job) else _SECONDS


def go_on(clone: Clone, job: str) -> None:
    """Unless its results could not be kept. It starts with the lock, so there is one at most."""
    from gitlessons.state import workers  # slow to load

    if os.access(clone.state(store.CACHES), os.W_OK):
        with suppress(OSError), store.locked(clone, lock_of(job), wait=False) as lock:
            workers.start_holding(lock, "workers.replay", job, *clone)


def _is_running(clone: Clone, job: str) -> bool:
    try:
        with store.locked(clone, lock_of(job), wait=False):
            return False
    except OSError as error:
        return isinstance(error, BlockingIOError)
