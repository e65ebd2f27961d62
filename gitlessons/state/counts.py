"""How often each lesson was applied, caught something and was broken in this clone."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from gitlessons.model.lesson import Document
from gitlessons.state import activity, store
from gitlessons.state.clone import Clone

FILE = "counts.json"
DORMANT_SECONDS = 60 * 86400
DORMANT_TURNS = 200
ANSWERS = 5


class Counts:
    def __init__(self, data: Document) -> None:
        self.data = data

    @property
    def turns(self) -> int:
        return int(self.data.get("turns", 0))

    def knows(self, lesson_id: str) -> bool:
        return lesson_id in self.data.get("lessons", {})

    def of(self, lesson_id: str) -> Document:
        """`since` is the turn before it came into force, and `stirred` the time and turn of its last sign of use."""
        new = {"applied": 0, "caught": 0, "broken": 0, "since": self.turns, "stirred": [time.time(), self.turns]}
        record: Document = self.data.setdefault("lessons", {}).setdefault(lesson_id, new)
        return record

    def add(self, lesson_id: str, what: str) -> None:
        self.of(lesson_id)[what] += 1
        if what != "applied":
            self.of(lesson_id)["stirred"] = [time.time(), self.turns]

    def is_dormant(self, lesson_id: str) -> bool:
        at, turn = self.of(lesson_id)["stirred"]
        return bool(time.time() - at >= DORMANT_SECONDS and self.turns - turn >= DORMANT_TURNS)

    def add_answer(self, lesson_id: str, allowed: bool) -> None:
        """What the person said when an `ask` lesson put an action to them."""
        record = self.of(lesson_id)
        record["allowed_in_a_row"] = record.get("allowed_in_a_row", 0) + 1 if allowed else 0


def read(clone: Clone) -> Counts:
    return Counts(store.read(clone, FILE))


@contextmanager
def editing(clone: Clone) -> Iterator[Counts]:
    with store.editing(clone, FILE) as data:
        yield Counts(data)


def note_caught(clone: Clone, lesson_ids: Iterable[str]) -> None:
    if (ids := set(lesson_ids)) and not activity.is_probe():
        with suppress(OSError), editing(clone) as counts:  # bookkeeping never changes a verdict
            for lesson_id in ids:
                counts.add(lesson_id, "caught")
