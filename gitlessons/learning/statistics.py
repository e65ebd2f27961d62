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

# By each mark that ties a signal to a lesson, the signal's place in the list and its turn.
_Corrections = dict[str, list[tuple[int, int]]]


class Figures(TypedDict):
    applied: int
    caught: int
    broken: int
    turns: int
    corrections_before: float | None  # this and the next are per 100 turns
    escapes_since: float | None
    verdict: str
    dormant: bool


def count_turn(clone: Clone, lessons: list[Lesson]) -> int:
    """Returns its number."""
    with counts.editing(clone) as counted:
        return add_turn(clone, counted, lessons)


def add_turn(clone: Clone, counted: Counts, lessons: list[Lesson]) -> int:
    """The same, for a caller that is editing the counts.

    A lesson's baseline is fixed when it is first met, since the signals behind it expire.
    """
    new = [lesson for lesson in lessons if "before" not in counted.of(lesson.id)]
    corrections = _by_mark(signals.every(clone) if new else [])
    for lesson in new:
        counted.of(lesson.id)["before"] = _before(clone, lesson, counted, corrections)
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


def _by_mark(heard: list[Signal]) -> _Corrections:
    found: _Corrections = {}
    for place, signal in enumerate(heard):
        if signal["kind"] in signals.CORRECTIONS:
            marks = (signal["fingerprint"], signal.get("meaning"), signal.get("lesson"))
            for mark in filter(None, marks):
                found.setdefault(mark, []).append((place, signal["number"]))
    return found


def _marks(clone: Clone, lesson: Lesson) -> list[str]:
    wording = fingerprints.of_wording(clone, lesson.rule)
    return [lesson.id, wording, fingerprints.of_checks(clone, lesson.checks)]


def _before(clone: Clone, lesson: Lesson, counted: Counts, corrections: _Corrections) -> list[int]:
    """How often the person said it, and in how many turns."""
    since = counted.of(lesson.id)["since"]
    marks = _marks(clone, lesson) if corrections else []
    said = {each for mark in marks for each in corrections.get(mark, [])}
    times = sum(turn <= since for _, turn in said)
    first = min(counted.data.get("days", {}).values(), default=since)
    scanned = 0 if first else counted.data.get("scanned", 0)
    return [times, since - first + scanned]


def of_lesson(clone: Clone, lesson: Lesson, counted: Counts, heard: list[Signal]) -> Figures:
    tally = counted.of(lesson.id)
    times, turns_before = tally.get("before", [0, 0])
    if not times:
        times, turns_before = _before(clone, lesson, counted, _by_mark(heard))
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
