"""What an agent is told at the start of a session, after a compaction, and as a subagent."""

from gitlessons.model.lesson import LEVELS, Lesson
from gitlessons.model.text import counted, plain

_OPENING = "This repository has lessons: rules that a person approved. Follow them."
_CLOSING = (
    'If the person gives you a lasting rule, propose it with: git lessons propose "RULE". '
    "Only a person approves, allows or retires a lesson."
)
_MARKS = {"block": " [enforced]", "ask": " [needs the person's yes]", "remind": ""}
_RESERVE = 120  # for the line about what was left out


def brief(lessons: list[Lesson], limit: int) -> str:
    if not lessons:
        return ""
    # Reminders come first: this is all that holds them, while a check still fires if it is left out.
    ordered = sorted(lessons, key=lambda lesson: (bool(lesson.checks), -LEVELS.index(lesson.level)))
    lines, room = [], limit - len(_OPENING) - len(_CLOSING) - _RESERVE
    for line in map(_line, ordered):
        if _length(line) < room:
            lines.append(line)
            room -= _length(line) + 1
    if left_out := len(lessons) - len(lines):
        lines.append(f"{counted(left_out, 'more lesson')} did not fit here. Read them all with: git lessons list")
    return "\n".join([_OPENING, *lines, _CLOSING])


def _line(lesson: Lesson) -> str:
    instead = f" Instead: {lesson.instead}" if lesson.instead else ""
    return plain(f"- {lesson.rule}{_MARKS[lesson.level] if lesson.checks else ''} (lesson {lesson.id}){instead}")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # hosts written in JavaScript count this way
