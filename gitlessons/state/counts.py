"""How often each lesson was applied, caught something, was allowed and broken in this clone."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Any, TypedDict
from gitlessons.state import activity, store
from gitlessons.state.clone import Clone

FILE = "counts.json"
# A line for each catch, allow and break. A hook only appends to it, and FILE says how much of it
# the totals have taken in.
LOG = "counts.log"
DORMANT_SECONDS = 60 * 86400
DORMANT_TURNS = 200
ANSWERS = 5


class Tally(TypedDict, total=False):
    """Of one lesson. Only the last four may be missing."""

    applied: int
    caught: int
    broken: int
    since: int  # the turn before it came into force
    stirred: list[float]  # the time and the turn of its last sign of use
    before: list[int]  # how often the person said it before it was a lesson, and in how many turns
    allowed: int  # how often a person let a refused action through
    allowed_in_a_row: int
    demotion_offered: bool


class Totals(TypedDict, total=False):
    """What FILE holds."""

    lessons: dict[str, Tally]
    # Most lessons of a large set are never used, and a prompt should not read a tally for each.
    unused: dict[str, Tally]  # by the ids that share it, with spaces; `lessons` comes first
    turns: int
    days: dict[str, int]  # the turns before each day
    scanned: int  # prompts of past sessions
    met: str  # names the lessons of the latest turn, which all have their `before`
    log: str  # the first line of LOG
    logged: int  # how many of its bytes are counted


class Counts:
    def __init__(self, data: Totals) -> None:
        self.data = data

    @property
    def turns(self) -> int:
        return self.data.get("turns", 0)

    def of(self, lesson_id: str) -> Tally:
        tallies = self.data.setdefault("lessons", {})
        if lesson_id not in tallies:
            now: list[float] = [int(time.time()), self.turns]
            new = Tally(applied=0, caught=0, broken=0, since=self.turns, stirred=now)
            tallies[lesson_id] = self._unused.get(lesson_id, new).copy()
        return tallies[lesson_id]

    @cached_property
    def _unused(self) -> dict[str, Tally]:
        shared = self.data.get("unused", {})
        return {lesson_id: tally for ids, tally in shared.items() for lesson_id in ids.split()}

    def _every(self) -> dict[str, Tally]:
        return self._unused | self.data.get("lessons", {})

    def share_unused(self) -> None:
        every, used = self._every(), {}
        alike: dict[str, list[str]] = {}
        for lesson_id, tally in every.items():
            if tally["applied"] or tally["caught"] or tally["broken"]:
                used[lesson_id] = tally
            else:
                alike.setdefault(repr(tally), []).append(lesson_id)
        self.data["lessons"], self._unused = used, every
        self.data["unused"] = {" ".join(ids): every[ids[0]] for ids in alike.values()}

    def add(self, lesson_id: str, what: str, at: float = 0) -> None:
        tally = self.of(lesson_id)
        if what == "applied":
            tally["applied"] += 1
            return
        if what == "caught":
            tally["caught"] += 1
        elif what == "allowed":
            tally["allowed"] = tally.get("allowed", 0) + 1
        else:
            tally["broken"] += 1
        tally["stirred"] = [at, self.turns]

    def is_dormant(self, lesson: Lesson) -> bool:
        """A reminder never is: nothing else holds it, and obeying it leaves no sign of use."""
        return self._is_idle(lesson.id) and bool(lesson.checks)

    def idle(self) -> list[str]:
        """The ids of those that have long shown no sign of use."""
        return list(filter(self._is_idle, self._every()))

    def _is_idle(self, lesson_id: str) -> bool:
        at, turn = self.of(lesson_id)["stirred"]
        return time.time() - at >= DORMANT_SECONDS and self.turns - turn >= DORMANT_TURNS

    def add_answer(self, lesson_id: str, allowed: bool) -> None:
        """What the person said when an `ask` lesson put an action to them."""
        tally = self.of(lesson_id)
        tally["allowed_in_a_row"] = tally.get("allowed_in_a_row", 0) + 1 if allowed else 0
        if allowed:
            self.add(lesson_id, "allowed", time.time())


def read(clone: Clone) -> Counts:
    return _up_to_date(clone, store.read(clone, FILE))


@contextmanager
def editing(clone: Clone) -> Iterator[Counts]:
    with store.editing(clone, FILE) as data:
        yield _up_to_date(clone, data)


def _up_to_date(clone: Clone, stored: Any) -> Counts:
    """`stored` is FILE as it was read. A log with another first line is a new one."""
    data: Totals = stored
    counts = Counts(data)
    start, new, first = 0, b"", ""
    with suppress(FileNotFoundError), open(clone.state(LOG), "rb") as log:
        first = (log.readline() + log.readline()).decode(errors="replace").strip()
        if first == data.get("log"):
            start = min(data.get("logged", 0), log.seek(0, os.SEEK_END))
        log.seek(start)
        new = log.read()
    for at, what, lesson_id in _events(new):
        counts.add(lesson_id, what, at)
    data["log"] = first
    data["logged"] = start + len(new)
    return counts


def _events(log: bytes) -> Iterator[tuple[int, str, str]]:
    for line in log.decode(errors="replace").split("\n"):
        match line.split():
            case [at, _, "caught" | "allowed" | "broken" as what, *ids, "."] if at.isdecimal():
                yield from ((int(at), what, lesson_id) for lesson_id in ids)


def note(clone: Clone, what: str, lesson_ids: Iterable[str]) -> None:
    """`what` is caught, allowed or broken."""
    if (ids := sorted(set(lesson_ids))) and not activity.is_probe():
        with suppress(OSError):  # bookkeeping never changes a verdict
            store.append(clone, LOG, f"{int(time.time())} {os.getpid()} {what} {' '.join(ids)} .")


def since(clone: Clone, moments: dict[str, float]) -> dict[tuple[str, str], int]:
    """By lesson and what happened, how often that was from the lesson's moment on."""
    found: dict[tuple[str, str], int] = {}
    for at, what, lesson_id in _events(store.read_from(clone, LOG)):
        if at >= moments.get(lesson_id, 0):
            found[lesson_id, what] = found.get((lesson_id, what), 0) + 1
    return found


def days(clone: Clone) -> dict[str, dict[str, dict[str, int]]]:
    """By lesson and day in UTC, how often it caught something and was broken."""
    found: dict[str, dict[str, dict[str, int]]] = {}
    for at, what, lesson_id in _events(store.read_from(clone, LOG)):
        if what == "allowed":
            continue
        date = time.strftime("%Y-%m-%d", time.gmtime(at))
        day = found.setdefault(lesson_id, {}).setdefault(date, {})
        day[what] = day.get(what, 0) + 1
    return found
