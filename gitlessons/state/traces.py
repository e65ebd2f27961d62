"""Where personal lessons have left a trace, so that a deleted one can be erased there too."""

import os

from gitlessons.model.digest import digest
from gitlessons.state import store
from gitlessons.state.clone import Clone

_FOLDER = "traces"  # a file for each other state folder, with its path


def note(personal: Clone, clone: Clone) -> None:
    folder = os.fsencode(clone.state())
    name = f"{_FOLDER}/{digest(folder)}"
    if not store.exists(personal, name):
        store.write_bytes(personal, name, folder)


def places(personal: Clone) -> list[Clone]:
    """Of each, only its state folder is known. It may be gone."""
    names = store.names_in(personal, _FOLDER)
    folders = (os.fsdecode(store.read_from(personal, f"{_FOLDER}/{name}")) for name in names)
    return [Clone("", "", "", folder) for folder in folders if folder]
