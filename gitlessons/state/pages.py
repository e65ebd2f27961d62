"""Where the private Lessons pages lie, so that a deleted lesson can be erased from them all."""

import os
from contextlib import suppress

from gitlessons.model.digest import digest
from gitlessons.state import store
from gitlessons.state.clone import Clone

FOLDER = "page"
OWN = f"{FOLDER}/lessons.html"
_ELSEWHERE = f"{FOLDER}/elsewhere"  # a file for each other state folder, with its path


def note_shown_in(clone: Clone, personal: Clone) -> None:
    """A repository's page shows the personal lessons too."""
    folder = os.fsencode(clone.state())
    store.write_bytes(personal, f"{_ELSEWHERE}/{digest(folder)}", folder)


def erase(clone: Clone) -> None:
    import shutil  # slow to load, and every command loads this file

    for name in store.names_in(clone, _ELSEWHERE):
        folder = os.fsdecode(store.read_from(clone, f"{_ELSEWHERE}/{name}"))
        with suppress(OSError):  # that clone may be gone
            os.remove(os.path.join(folder, OWN))
    shutil.rmtree(clone.state(FOLDER), ignore_errors=True)
