"""Where each session's current turn started, in every work tree that it has touched."""

import os
import time
from contextlib import suppress

from gitlessons.model.lesson import Document
from gitlessons.state import sessions, store
from gitlessons.state.clone import Clone

_FOLDER = "turns"
_KEEP_SECONDS = 7 * 86400


def has_begun(clone: Clone, session: str) -> bool:
    return os.path.exists(clone.state(_name(clone, session)))


def save(clone: Clone, session: str, record: Document) -> None:
    store.write(clone, _name(clone, session), record)


def note_merged(clone: Clone, session: str | None, commits: list[str]) -> None:
    if session and commits and (record := store.read(clone, _name(clone, session))):
        save(clone, session, record | {"merged": [*record.get("merged", []), *commits]})


def of_session(clone: Clone, session: str) -> list[Document]:
    names = (name for name in store.names_in(clone, _FOLDER) if name.startswith(_prefix(session)))
    return [record for name in names if name.endswith(".json") and (record := store.read(clone, f"{_FOLDER}/{name}"))]


def forget(clone: Clone, session: str) -> None:
    """This session's records, and any that another left behind long ago."""
    for name in store.names_in(clone, _FOLDER):
        path = clone.state(_FOLDER, name)
        with suppress(FileNotFoundError):
            if name.startswith(_prefix(session)) or os.path.getmtime(path) < time.time() - _KEEP_SECONDS:
                os.remove(path)


def _prefix(session: str) -> str:
    return f"{sessions.key(session)}."


def _name(clone: Clone, session: str) -> str:
    return f"{_FOLDER}/{_prefix(session)}{clone.worktree_name()}.json"
