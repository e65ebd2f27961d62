"""Whether a lesson works: the corrections before it, beside what has got past it since."""

import time

from gitlessons.learning import fingerprints, signals
from gitlessons.learning.signals import Signal
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import TypedDict
from gitlessons.state import counts
from gitlessons.state.clone import Clone
from gitlessons.state.counts import Counts

ENOUGH_TURNS = 50


class Figures(TypedDict):
    applied: int
    caught: int
    broken: int
    turns: int
    corrections_before: float | None  # this and the next are per 100 turns
    escapes_since: float | None
    verdict: str
    dormant: bool


class Corrections:
    """Those among the signals, ready to be counted for many lessons."""

    def __init__(self, clone: Clone, heard: list[Signal]) -> None:
        self._clone = clone
        found = [signal for signal in heard if signal["kind"] in signals.CORRECTIONS]
        self._turns = [signal["number"] for signal in found]
        self._first_turn = min(self._turns, default=float("inf"))
        self._places: dict[str, list[int]] = {}  # by each mark that ties a signal to a lesson
        for place, signal in enumerate(found):
            marks = (signal["fingerprint"], signal.get("meaning"), signal.get("lesson"))
            for mark in filter(None, marks):
                self._places.setdefault(mark, []).append(place)

    def count(self, lesson: Lesson, until_turn: int) -> int:
        if until_turn < self._first_turn:  # as for most lessons, since signals expire
            return 0
        places = {place for mark in self._marks(lesson) for place in self._places.get(mark, [])}
        return sum(self._turns[place] <= until_turn for place in places)

    def _marks(self, lesson: Lesson) -> list[str]:
        wording = fingerprints.of_wording(self._clone, lesson.rule)
        return [lesson.id, wording, fingerprints.of_checks(self._clone, lesson.checks)]


def count_turn(clone: Clone, lessons: list[Lesson]) -> int:
    """Returns its number."""
    with counts.editing(clone) as counted:
        return add_turn(clone, counted, lessons)


def add_turn(clone: Clone, counted: Counts, lessons: list[Lesson]) -> int:
    """The same, for a caller that is editing the counts.

    A lesson's baseline is fixed when it is first met, since the signals behind it expire.
    """
    new = [lesson for lesson in lessons if "before" not in counted.of(lesson.id)]
    corrections = Corrections(clone, signals.every(clone) if new else [])
    for lesson in new:
        counted.of(lesson.id)["before"] = _before(lesson, counted, corrections)
    if lessons:
        counted.share_unused()
    days = _recent_days(counted)
    counted.data["turns"] = counted.turns + 1
    counted.data["days"] = days
    return counted.turns


def _recent_days(counted: Counts) -> dict[str, int]:
    """The turns before each day whose signals are still kept, today included."""
    today = int(time.time() // 86400)
    oldest = (time.time() - signals.KEEP_SECONDS) // 86400
    days = {str(today): counted.turns} | counted.data.get("days", {})
    return {day: turns for day, turns in days.items() if int(day) >= oldest}


def _before(lesson: Lesson, counted: Counts, corrections: Corrections) -> list[int]:
    """How often the person said it, and in how many turns."""
    since = counted.of(lesson.id)["since"]
    times = corrections.count(lesson, until_turn=since)
    first = min(counted.data.get("days", {}).values(), default=since)
    scanned = 0 if first else counted.data.get("scanned", 0)
    return [times, since - first + scanned]


def of_lesson(lesson: Lesson, counted: Counts, corrections: Corrections) -> Figures:
    tally = counted.of(lesson.id)
    times, turns_before = tally.get("before", [0, 0])
    if not times:
        times, turns_before = _before(lesson, counted, corrections)
    turns = counted.turns - tally["since"]
    before = 100 * times / turns_before if times and turns_before > 0 else None
    after = 100 * tally["broken"] / turns if turns else None
    return Figures(
        applied=tally["applied"],
        caught=tally["caught"],
        broken=tally["broken"],
        turns=turns,
        corrections_before=before,
        escapes_since=after,
        verdict=_verdict(before, after, turns),
        dormant=counted.is_dormant(lesson),
    )


def _verdict(before: float | None, after: float | None, turns: int) -> str:
    if before is None or after is None or turns < ENOUGH_TURNS:
        return "still measuring"
    return "working" if after <= before / 2 else "not working"
