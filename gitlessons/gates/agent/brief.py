"""What an agent is told: the brief at the start of a session, after a compaction and as a subagent; and reminders."""

from gitlessons.model.lesson import LEVELS, Lesson
from gitlessons.model.record import Record
from gitlessons.model.text import counted, plain, shorten
from gitlessons.state.clone import Clone
from gitlessons.state.counts import Counts
from gitlessons.state.verification import Verification

_OPENING = "These lessons hold here: rules that a person approved. Follow them, and say so when one shaped a change."
_NEWEST_WINS = (
    "If the person now asks for something that contradicts a reminder, do as they ask, name the lesson, and propose "
    'the new rule with: git lessons propose "RULE".'
)
_CLOSING = (
    f"{_NEWEST_WINS} An enforced lesson gives way only to their own `git lessons allow`. "
    "A plain lasting rule that they type is heard and proposed for you. Propose any other with the lesson_propose "
    'tool, or with --quote "THEIR WORDS" after that command. Only a person approves, allows or retires a lesson.'
)
_MARKS = {"block": "enforced", "ask": "needs the person's yes", "remind": "checked"}
_NAMES = 600  # characters for naming what was left out
_MOST_REMINDERS = 10


class Brief(Record):
    text: str
    lesson_ids: tuple[str, ...]
    notice: str  # for the person, if some lessons did not fit


def brief(
    lessons: list[Lesson],
    counts: Counts,
    verification: Verification,
    limit: int,
    opening: str = _OPENING,
) -> Brief:
    failing = {lesson.id for lesson in lessons if verification.state_of(lesson) == "failing"}
    awake = [lesson for lesson in lessons if lesson.id in failing or not counts.is_dormant(lesson)]

    def weight(lesson: Lesson) -> tuple[int, ...]:
        """Reminders come first: this is all that holds them, while a check or a `when` fires all the same."""
        record = counts.of(lesson.id)
        urgency = (lesson.id in failing, not lesson.checks, not (lesson.checks or lesson.when))
        return *urgency, record["broken"], LEVELS.index(lesson.level), record["caught"]

    told: list[Lesson] = []
    left_out: list[Lesson] = []
    room = limit - len(opening) - len(_CLOSING) - _NAMES - 200
    for lesson in sorted(awake, key=weight, reverse=True):
        length = _length(_line(lesson, verification)) + 1
        (told if length <= room else left_out).append(lesson)
        room -= length if length <= room else 0
    names = shorten(", ".join(lesson.name for lesson in left_out), _NAMES)
    notes = [
        f"{counted(len(left_out), 'more lesson')} did not fit here: {names}. Read them with: git lessons list"
    ]
    lines = [
        opening,
        *(_line(lesson, verification) for lesson in told),
        *(notes if left_out else []),
        _CLOSING,
    ]
    return Brief(
        "\n".join(lines) if awake else "",
        tuple(lesson.id for lesson in told),
        _overflow_notice(left_out),
    )


def _overflow_notice(left_out: list[Lesson]) -> str:
    if not left_out:
        return ""
    reminders = [lesson for lesson in left_out if not lesson.checks]
    names = shorten(", ".join(lesson.name for lesson in reminders), _NAMES)
    effect = (
        f"Among them, with nothing else to hold them: {names}"
        if reminders
        else "Their checks still hold"
    )
    return plain(
        f"git lessons: {counted(len(left_out), 'lesson')} did not fit in what the agent is told. {effect}. "
        "To make room, shorten some with git lessons edit, or end some with git lessons retire"
    )


def reminder_text(lessons: list[Lesson], clone: Clone) -> str:
    verification = Verification(clone)
    lines = [_line(lesson, verification) for lesson in lessons[:_MOST_REMINDERS]]
    return (
        "\n".join(
            ["These lessons apply here:", *(shorten(line, 800) for line in lines), _NEWEST_WINS]
        )
        if lines
        else ""
    )


def _line(lesson: Lesson, verification: Verification) -> str:
    state = verification.state_of(lesson)
    state = f"FAILING: see git lessons test {lesson.id}" if state == "failing" else state
    mark = (
        _MARKS[lesson.level]
        if lesson.checks
        else "reminder"
        if lesson.level == "remind"
        else "reminder, often broken"
    )
    instead = f" Instead: {lesson.instead}" if lesson.instead else ""
    return plain(f"- {lesson.rule} [{mark}] (lesson {lesson.id}, {state}){instead}")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # hosts written in JavaScript count this way
