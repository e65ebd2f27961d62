"""What a send-back offers to undo.

It is all laid out beforehand, since an agent's sandbox may not write to .git.
"""

import os
import time
from contextlib import suppress

from gitlessons.model.record import Record
from gitlessons.state import copies, store
from gitlessons.state.clone import Clone

_FOLDER = "undo"
_KEEP_SECONDS = 7 * 86400


class Undo(Record):
    id: str
    root: str
    left: dict[str, str]  # by path, the name of the content that the session left there
    uncommitted: list[str]  # the paths whose earlier content git does not have
    set_aside: str  # the folder with what the session left


def folder_of(clone: Clone, undo_id: str) -> str:
    """It holds each file as it was. One that it lacks was not there."""
    return clone.state(_FOLDER, undo_id)


def wanted(clone: Clone, undo: Undo, path: str) -> copies.Content | None:
    return copies.read(os.path.join(folder_of(clone, undo.id), path))


def is_as_left(undo: Undo, path: str) -> bool:
    """If not, someone has worked on the file since, and putting it back would lose that."""
    full_path = os.path.join(undo.root, path)
    return copies.name_of(full_path, copies.read(full_path)) == undo.left[path]


def save(clone: Clone, undo: Undo) -> None:
    store.write(clone, f"{_FOLDER}/{undo.id}.json", undo._asdict())


def read(clone: Clone, undo_id: str) -> Undo | None:
    stored = store.read(clone, f"{_FOLDER}/{undo_id}.json") if undo_id.isalnum() else {}
    return Undo(**stored) if stored else None


def forget_old(clone: Clone) -> None:
    import shutil  # only a send-back gets here

    for name in store.names_in(clone, _FOLDER):
        path = clone.state(_FOLDER, name)
        with suppress(FileNotFoundError):
            if name.endswith(".json") and os.path.getmtime(path) < time.time() - _KEEP_SECONDS:
                os.remove(path)
                shutil.rmtree(path.removesuffix(".json"))
