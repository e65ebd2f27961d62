"""How often each lesson was applied, caught something and was broken in this clone."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from gitlessons.model.lesson import Document, Lesson
from gitlessons.state import activity, store
from gitlessons.state.clone import Clone

FILE = "counts.json"
# A line for each catch and break. A hook only appends to it, and FILE says how much of it the totals have taken in.
LOG = "counts.log"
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
        new = {
            "applied": 0,
            "caught": 0,
            "broken": 0,
            "since": self.turns,
            "stirred": [time.time(), self.turns],
        }
        record: Document = self.data.setdefault("lessons", {}).setdefault(lesson_id, new)
        return record

    def add(self, lesson_id: str, what: str, at: float = 0) -> None:
        self.of(lesson_id)[what] += 1
        if what != "applied":
            self.of(lesson_id)["stirred"] = [at, self.turns]

    def is_dormant(self, lesson: Lesson) -> bool:
        """A reminder never is. Nothing else holds it, and one that is obeyed shows no sign of use."""
        at, turn = self.of(lesson.id)["stirred"]
        return bool(
            lesson.checks
            and time.time() - at >= DORMANT_SECONDS
            and self.turns - turn >= DORMANT_TURNS
        )

    def add_answer(self, lesson_id: str, allowed: bool) -> None:
        """What the person said when an `ask` lesson put an action to them."""
        record = self.of(lesson_id)
        record["allowed_in_a_row"] = record.get("allowed_in_a_row", 0) + 1 if allowed else 0


def read(clone: Clone) -> Counts:
    return _up_to_date(clone, store.read(clone, FILE))


@contextmanager
def editing(clone: Clone) -> Iterator[Counts]:
    with store.editing(clone, FILE) as data:
        yield _up_to_date(clone, data)


def _up_to_date(clone: Clone, data: Document) -> Counts:
    """A log with another first line is a new one."""
    counts, start, new, first = Counts(data), 0, b"", ""
    with suppress(FileNotFoundError), open(clone.state(LOG), "rb") as log:
        first = (log.readline() + log.readline()).decode(errors="replace").strip()
        start = (
            min(data.get("logged", 0), log.seek(0, os.SEEK_END)) if first == data.get("log") else 0
        )
        log.seek(start)
        new = log.read()
    for at, what, lesson_id in _events(new):
        counts.add(lesson_id, what, at)
    data |= {"log": first, "logged": start + len(new)}
    return counts


def _events(log: bytes) -> Iterator[tuple[int, str, str]]:
    for line in log.decode(errors="replace").split("\n"):
        match line.split():
            case [at, _, "caught" | "broken" as what, *ids, "."] if at.isdecimal():
                yield from ((int(at), what, lesson_id) for lesson_id in ids)


def note(clone: Clone, what: str, lesson_ids: Iterable[str]) -> None:
    """`what` is caught or broken."""
    if (ids := sorted(set(lesson_ids))) and not activity.is_probe():
        with suppress(OSError):  # bookkeeping never changes a verdict
            store.append(clone, LOG, f"{int(time.time())} {os.getpid()} {what} {' '.join(ids)} .")


def days(clone: Clone) -> dict[str, dict[str, dict[str, int]]]:
    """By lesson and day in UTC, how often it caught something and was broken."""
    found: dict[str, dict[str, dict[str, int]]] = {}
    for at, what, lesson_id in _events(store.read_from(clone, LOG)):
        day = found.setdefault(lesson_id, {}).setdefault(
            time.strftime("%Y-%m-%d", time.gmtime(at)), {}
        )
        day[what] = day.get(what, 0) + 1
    return found
