"""What an agent is told: reminders, and the brief.

That comes at the start of a session or a subagent, and after a compaction.
"""

from gitlessons.model.lesson import LEVELS, Lesson
from gitlessons.model.record import Record
from gitlessons.model.text import counted, plain, shorten
from gitlessons.state.clone import Clone
from gitlessons.state.counts import Counts
from gitlessons.state.verification import Verification

_OPENING = (
    "These lessons hold here: rules that a person approved. "
    "Follow them, and say so when one shaped a change."
)
_NEWEST_WINS = (
    "If the person now asks for something that contradicts a reminder, do as they ask, "
    'name the lesson, and propose the new rule with: git lessons propose "RULE".'
)
_CLOSING = (
    f"{_NEWEST_WINS} An enforced lesson gives way only to their own `git lessons allow`. "
    "A plain lasting rule that they type is heard and proposed for you. Propose any other with "
    'the lesson_propose tool, or with --quote "THEIR WORDS" after that command. '
    "Only a person approves, allows or retires a lesson."
)
_MARKS = {"block": "enforced", "ask": "needs the person's yes", "remind": "checked"}
_NAMES = 600  # characters for naming what was left out
_MOST_REMINDERS = 10


class Brief(Record):
    text: str
    lesson_ids: tuple[str, ...]
    notice: str  # for the person, if a reminder did not fit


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
        """Reminders first: only this holds them, while a check or a `when` fires all the same."""
        tally = counts.of(lesson.id)
        urgency = (lesson.id in failing, not lesson.checks, not (lesson.checks or lesson.when))
        return *urgency, tally["broken"], LEVELS.index(lesson.level), tally["caught"]

    room = limit - len(opening) - len(_CLOSING) - _NAMES - 200
    told, left_out = _fit(sorted(awake, key=weight, reverse=True), verification, room)
    lines = [opening, *(_line(lesson, verification) for lesson in told)]
    if left_out:
        lines.append(
            f"{counted(len(left_out), 'more lesson')} did not fit here: {_names(left_out)}. "
            "Read them with: git lessons list"
        )
    text = "\n".join([*lines, _CLOSING]) if awake else ""
    return Brief(text, tuple(lesson.id for lesson in told), _overflow_notice(left_out))


def _fit(
    lessons: list[Lesson], verification: Verification, room: int
) -> tuple[list[Lesson], list[Lesson]]:
    """Those whose lines fit in `room`, and the rest."""
    told, left_out = [], []
    for lesson in lessons:
        length = _length(_line(lesson, verification)) + 1
        if length <= room:
            told.append(lesson)
            room -= length
        else:
            left_out.append(lesson)
    return told, left_out


def _names(lessons: list[Lesson]) -> str:
    return shorten(", ".join(lesson.name for lesson in lessons), _NAMES)


def _overflow_notice(left_out: list[Lesson]) -> str:
    """A check holds whether or not the agent is told of it."""
    reminders = [lesson for lesson in left_out if not lesson.checks]
    if not reminders:
        return ""
    return plain(
        f"git lessons: {counted(len(left_out), 'lesson')} did not fit in what the agent is told. "
        f"Among them, with nothing else to hold them: {_names(reminders)}. "
        "To make room, shorten some with git lessons edit, or end some with git lessons retire"
    )


def reminder_text(lessons: list[Lesson], clone: Clone) -> str:
    verification = Verification(clone)
    lines = [_line(lesson, verification) for lesson in lessons[:_MOST_REMINDERS]]
    if not lines:
        return ""
    shortened = [shorten(line, 800) for line in lines]
    return "\n".join(["These lessons apply here:", *shortened, _NEWEST_WINS])


def _line(lesson: Lesson, verification: Verification) -> str:
    state = verification.state_of(lesson)
    state = f"FAILING: see git lessons test {lesson.id}" if state == "failing" else state
    instead = f" Instead: {lesson.instead}" if lesson.instead else ""
    return plain(f"- {lesson.rule} [{_mark(lesson)}] (lesson {lesson.id}, {state}){instead}")


def _mark(lesson: Lesson) -> str:
    if lesson.checks:
        return _MARKS[lesson.level]
    return "reminder" if lesson.level == "remind" else "reminder, often broken"


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # hosts written in JavaScript count this way
