"""When each hook last ran."""

import os
from contextlib import suppress

from gitlessons.state import store
from gitlessons.state.clone import Clone

# Set by the self-test, whose calls are not real runs. A git hook writes to the file it names and
# then refuses.
PROBE = "GIT_LESSONS_PROBE"


def is_probe() -> bool:
    return PROBE in os.environ


def note_run(clone: Clone, hook: str) -> None:
    if is_probe():
        return
    with suppress(OSError):
        if os.path.exists(path := clone.state("ran", hook)):
            os.utime(path)
        else:
            store.write_bytes(clone, f"ran/{hook}", b"")


def last_run(clone: Clone, hook: str) -> float | None:
    path = clone.state("ran", hook)
    return os.path.getmtime(path) if os.path.exists(path) else None
