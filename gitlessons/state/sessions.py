"""What each agent session is in the middle of. Nothing here is the text of a prompt."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gitlessons.model.lesson import Document
from gitlessons.model.record import TypedDict
from gitlessons.state import store
from gitlessons.state.clone import Clone

FOLDER = "sessions"
_KEEP_SECONDS = 7 * 86400
_SILENCE = 1800  # a turn that has shown no sign of life for this long has died with its client


class Where(TypedDict):
    """The turn in which something happened."""

    session: str
    turn: str  # the host's id for it
    number: int  # among the turns of this clone


def key(session: str) -> str:
    return "".join(map(_fit_for_file_name, session[:100]))


def _fit_for_file_name(letter: str) -> str:
    return letter if letter == "-" or (letter.isalnum() and letter.isascii()) else "_"


def log(session: str, kind: str) -> str:
    return f"{FOLDER}/{key(session)}.{kind}"


def keep_log(clone: Clone, session: str, kind: str) -> None:
    """One that seldom changes would be forgotten while its session goes on."""
    with suppress(OSError):
        os.utime(clone.state(log(session, kind)))


def is_quiet(record: Document) -> bool:
    """Whether it is time for a sign of life."""
    return bool(record.get("seen_at", 0) < time.time() - _SILENCE / 30)


def read(clone: Clone, session: str) -> Document:
    return store.read(clone, f"{FOLDER}/{key(session)}.json")


@contextmanager
def editing(clone: Clone, session: str) -> Iterator[Document]:
    with store.locked(clone, FOLDER):
        record = read(clone, session)
        yield record
        store.write(clone, f"{FOLDER}/{key(session)}.json", record | {"seen_at": time.time()})


def running(clone: Clone) -> dict[str, Document]:
    """The sessions that are in the middle of a turn, by key."""
    found = {}
    for file in store.names_in(clone, FOLDER):
        if not file.endswith(".json"):
            continue
        name = file.removesuffix(".json")
        record = read(clone, name)
        if record.get("running") and record["seen_at"] > time.time() - _SILENCE:
            found[name] = record
    return found


def is_any_turn_running(clone: Clone) -> bool:
    return bool(running(clone))


def forget_old(clone: Clone) -> None:
    for name in store.names_in(clone, FOLDER):
        path = clone.state(FOLDER, name)
        with suppress(FileNotFoundError):
            if os.path.getmtime(path) < time.time() - _KEEP_SECONDS:
                os.remove(path)
