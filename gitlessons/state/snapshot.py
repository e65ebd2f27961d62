"""What is in force in one work tree, compiled so that a hook needs neither git nor YAML to read it."""

import os
from contextlib import suppress
from typing import NamedTuple

from gitlessons import __version__
from gitlessons.model.lesson import Document, Lesson
from gitlessons.state import store
from gitlessons.state.clone import Clone

# File times come from a clock that may lag by a scheduler tick.
_CLOCK_TICK_NS = 10_000_000


class Snapshot(NamedTuple):
    lessons: list[Lesson]
    notices: list[str]
    guarded: dict[str, str]  # places that git's configuration names, each with what it is
    keys: list[str]
    default_ref: str
    any_case: bool
    model: str
    has_git_hooks: bool
    stamps: dict[str, list[int] | None]  # of the files it was made from; empty if they may have moved meanwhile

    def is_fresh(self) -> bool:
        return bool(self.stamps) and all(_stamp(path) == stamp for path, stamp in self.stamps.items())

    def to_document(self) -> Document:
        return {"program": __version__, **self._asdict()}

    @classmethod
    def from_document(cls, document: Document) -> "Snapshot | None":
        try:
            snapshot = cls(**{field: document[field] for field in cls._fields})
            lessons = [Lesson(*fields) for fields in snapshot.lessons]
        except (KeyError, TypeError):
            return None
        return snapshot._replace(lessons=lessons, stamps=snapshot.stamps if document["program"] == __version__ else {})


def load(clone: Clone) -> Snapshot | None:
    return Snapshot.from_document(store.read(clone, _name(clone)))


def save(clone: Clone, snapshot: Snapshot) -> None:
    with suppress(OSError):  # where .git is read-only, it is made anew each time
        store.write(clone, _name(clone), snapshot.to_document())


def drop_all(clone: Clone) -> None:
    for name in store.names_in(clone, "snapshots"):
        store.remove(clone, f"snapshots/{name}")


def stamps_of(paths: list[str], unchanged_since_ns: int) -> dict[str, list[int] | None]:
    stamps = {path: _stamp(path) for path in paths}
    moved = any(stamp and stamp[0] >= unchanged_since_ns - _CLOCK_TICK_NS for stamp in stamps.values())
    return {} if moved else stamps


def _name(clone: Clone) -> str:
    return f"snapshots/{clone.worktree_name()}.json"


def _stamp(path: str) -> list[int] | None:
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return [status.st_ctime_ns, status.st_ino, status.st_size]
