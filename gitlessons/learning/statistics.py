"""Whether a lesson works: the corrections before it, beside what has got past it since."""

import time

from gitlessons.learning import fingerprints, signals
from gitlessons.model.lesson import Document, Lesson
from gitlessons.state import counts
from gitlessons.state.clone import Clone
from gitlessons.state.counts import Counts

ENOUGH_TURNS = 50


def count_turn(clone: Clone, lessons: list[Lesson]) -> int:
    """Returns its number. A lesson's baseline is fixed when it is first met, since the signals behind it expire."""
    with counts.editing(clone) as counted:
        new = [lesson for lesson in lessons if "before" not in counted.of(lesson.id)]
        heard = signals.every(clone) if new else []
        for lesson in new:
            counted.of(lesson.id)["before"] = _before(clone, lesson, counted, heard)
        today, oldest = int(time.time() // 86400), (time.time() - signals.KEEP_SECONDS) // 86400
        days = {str(today): counted.turns} | counted.data.get(
            "days", {}
        )  # the turns before each day
        counted.data |= {
            "turns": counted.turns + 1,
            "days": {d: n for d, n in days.items() if int(d) >= oldest},
        }
        return counted.turns


def _before(clone: Clone, lesson: Lesson, counted: Counts, heard: list[Document]) -> list[int]:
    """How often the person said it, and in how many turns."""
    since = counted.of(lesson.id)["since"]
    marks = {
        lesson.id,
        fingerprints.of_wording(clone, lesson.rule),
        fingerprints.of_checks(clone, lesson.checks),
    }
    marks.discard("")
    said = (
        each for each in heard if each["kind"] in signals.CORRECTIONS and each["number"] <= since
    )
    times = sum(
        bool(marks & {each["fingerprint"], each.get("meaning"), each.get("lesson")})
        for each in said
    )
    first = min(counted.data.get("days", {}).values(), default=since)
    return [times, since - first + (counted.data.get("scanned", 0) if not first else 0)]


def of_lesson(clone: Clone, lesson: Lesson, counted: Counts) -> Document:
    record = counted.of(lesson.id)
    times, turns_before = (
        record["before"]
        if record.get("before", [0])[0]
        else _before(clone, lesson, counted, signals.every(clone))
    )
    turns = counted.turns - record["since"]
    before = 100 * times / turns_before if times and turns_before > 0 else None
    after = 100 * record["broken"] / turns if turns else None
    if before is None or after is None or turns < ENOUGH_TURNS:
        verdict = "still measuring"
    else:
        verdict = "working" if after <= before / 2 else "not working"
    totals = {key: record[key] for key in ("applied", "caught", "broken")}
    figures = {
        "turns": turns,
        "corrections_before": before,
        "escapes_since": after,
        "verdict": verdict,
    }
    return totals | figures | {"dormant": counted.is_dormant(lesson)}
