"""What each lesson has refused lately, whatever became of it, for `status` and the page."""

import time

from gitlessons.model.record import TypedDict
from gitlessons.state import store
from gitlessons.state.clone import Clone

FOLDER = "refused-lately"
_KEEP_SECONDS = 30 * 86400
_MOST = 20  # for each lesson
_MOST_PARTS = 10  # of one refusal: a commit may break a lesson in thousands of files


class Entry(TypedDict):
    at: float
    agent: str | None
    what: list[str]


def note(clone: Clone, lesson_id: str, new: Entry) -> None:
    """A retry takes the place of the attempt before it."""
    new["what"] = new["what"][:_MOST_PARTS]
    others = [entry for entry in recent(clone, lesson_id) if entry["what"] != new["what"]]
    forget(clone, lesson_id)  # ext4 flushes a file that takes another's place
    store.write(clone, _name(lesson_id), {"entries": [new, *others][:_MOST]})


def recent(clone: Clone, lesson_id: str) -> list[Entry]:
    """The newest first."""
    entries: list[Entry] = store.read(clone, _name(lesson_id)).get("entries", [])
    return [entry for entry in entries if entry["at"] > time.time() - _KEEP_SECONDS]


def lessons(clone: Clone) -> set[str]:
    """The ids of those that may have any."""
    return {name.removesuffix(".json") for name in store.names_in(clone, FOLDER)}


def forget(clone: Clone, lesson_id: str) -> None:
    store.remove(clone, _name(lesson_id))


def _name(lesson_id: str) -> str:
    return f"{FOLDER}/{lesson_id}.json"
