"""Each session's current turn, in every work tree that it has touched."""

import io
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from gitlessons.model.lesson import FORMAT
from gitlessons.model.record import Any, Record, TypedDict
from gitlessons.startup import quick_json
from gitlessons.state import copies, sessions, store
from gitlessons.state.clone import Clone

_FOLDER = "turns"
_ENDING = ".turn"
_KEEP_SECONDS = 7 * 86400


class FileState(Record):
    stamp: int  # tells, without reading the file, that it is still the same
    name: str  # of its content, and of any copy; "" for a file that no lesson watches
    lines: str = ""  # those that a text check may find fault with
    sifted_for: str = ""  # the digest of the lessons for which `lines` can stand in for the file


class OwnChange(Record):
    before: FileState | None  # None where the file was as committed
    after: str  # the name of the content that the session left
    is_sure: bool  # no other session's call could have made it


_StoredFileState = tuple[int, str, str, str]


class StoredTurn(TypedDict, total=False):
    id: str
    lesson_ids: str  # of those in force as it began, with spaces between them
    watches_files: bool
    watches_every_file: bool
    began_at: int
    first_head: str
    moves: int  # the length of HEAD's reflog as it began
    stashes: list[str]
    merged: list[str]
    first_names: dict[str, str]  # of what was uncommitted then
    looked_at: int
    head: str  # at the last look, as `files` are
    files: dict[str, _StoredFileState]
    own: dict[str, tuple[_StoredFileState | None, str, bool]]
    # For what the session changed in earlier turns, the names of what it left and of what it
    # found; "" is HEAD's.
    earlier: dict[str, list[str]]
    sent_back: int
    replied: int  # characters of the reply that have been judged
    undo: str  # the id of what the last send-back offered


class Turn:
    def __init__(self, clone: Clone, session: str, stored: StoredTurn) -> None:
        self.clone, self.session = clone, session
        self.id = stored.get("id", "")
        self.lesson_ids = stored.get("lesson_ids", "")
        self.watches_files = stored.get("watches_files", False)
        self.watches_every_file = stored.get("watches_every_file", False)
        self.began_at = stored.get("began_at", 0)
        self.first_head = stored.get("first_head", "")
        self.moves = stored.get("moves", 0)
        self.stashes = stored.get("stashes", [])
        self.merged = stored.get("merged", [])
        self.first_names = stored.get("first_names", {})
        self.looked_at = stored.get("looked_at", 0)
        self.head = stored.get("head", "")
        self.files = {path: FileState(*state) for path, state in stored.get("files", {}).items()}
        self.own = {path: _own_change(*change) for path, change in stored.get("own", {}).items()}
        self.earlier = stored.get("earlier", {})
        self.sent_back = stored.get("sent_back", 0)
        self.replied = stored.get("replied", 0)
        self.undo = stored.get("undo", "")

    def save(self) -> None:
        content = io.BytesIO()  # it may be of many thousands of files
        for part in quick_json.parts_of({"format": FORMAT, "data": vars(self)}):
            content.write(part.encode())
        store.write_bytes(self.clone, _name(self.clone, self.session), content.getvalue())

    def changes_so_far(self) -> dict[str, list[str]]:
        """The next turn's `earlier`."""
        found = dict(self.earlier)
        for path, own in self.own.items():
            before = own.before.name if own.before else ""
            left, first = found.get(path, ["", ""])
            found[path] = [own.after, first if left == before else before]
        return found

    def uncommitted_before(self, paths: Iterable[str]) -> dict[str, FileState]:
        """What the session found, for those of its own changes that began as uncommitted files."""
        befores = {path: self.own[path].before for path in paths}
        return {path: before for path, before in befores.items() if before}

    def copies_in_use(self) -> set[str]:
        befores = (change.before for change in self.own.values())
        return {state.name for state in (*self.files.values(), *befores) if state}


def _own_change(before: _StoredFileState | None, after: str, is_sure: bool) -> OwnChange:
    return OwnChange(FileState(*before) if before else None, after, is_sure)


def has_begun(clone: Clone, session: str) -> bool:
    return os.path.exists(clone.state(_name(clone, session)))


def read(clone: Clone, session: str) -> Turn | None:
    return _read(clone, _name(clone, session))


def _read(clone: Clone, name: str) -> Turn | None:
    stored: Any = store.read(clone, name)
    return Turn(Clone(*stored["clone"]), stored["session"], stored) if stored else None


@contextmanager
def editing(clone: Clone, session: str) -> Iterator[Turn | None]:
    """The hooks of parallel calls share the record."""
    with store.locked(clone, _FOLDER):
        turn = read(clone, session)
        yield turn
        if turn:
            turn.save()


def note_merged(clone: Clone, session: str | None, commits: list[str]) -> None:
    if session and commits:
        with editing(clone, session) as turn:
            if turn:
                turn.merged += commits


def of_session(clone: Clone, session: str) -> list[Turn]:
    return _every(clone, lambda name: name.startswith(_prefix(session)))


def _every(clone: Clone, is_wanted: Callable[[str], bool]) -> list[Turn]:
    names = (name for name in store.names_in(clone, _FOLDER) if name.endswith(_ENDING))
    found = (_read(clone, f"{_FOLDER}/{name}") for name in filter(is_wanted, names))
    return list(filter(None, found))


def forget(clone: Clone, session: str) -> None:
    """This session's records, and any that another left behind long ago."""
    for name in store.names_in(clone, _FOLDER):
        path = clone.state(_FOLDER, name)
        is_own = name.startswith(_prefix(session))
        with suppress(FileNotFoundError):
            if is_own or os.path.getmtime(path) < time.time() - _KEEP_SECONDS:
                os.remove(path)


def drop_unused_copies(own: Turn) -> None:
    clone = own.clone
    if kept := copies.names(clone):
        others = _every(clone, lambda name: f"{_FOLDER}/{name}" != _name(clone, own.session))
        in_use = {name for turn in (own, *others) for name in turn.copies_in_use()}
        copies.drop(clone, set(kept) - in_use)


def _prefix(session: str) -> str:
    return f"{sessions.key(session)}."


def _name(clone: Clone, session: str) -> str:
    return f"{_FOLDER}/{_prefix(session)}{clone.worktree_name()}{_ENDING}"
