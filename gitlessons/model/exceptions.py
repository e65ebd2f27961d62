"""Exceptions that are written down: a comment for one line, a trailer or an author for a commit."""

import re
from collections.abc import Iterator, Sequence

from gitlessons.model.lesson import AUTHOR, ONE_COMMIT, Lesson
from gitlessons.model.record import Record

TRAILER = "Lessons-Allow"
# How the code of a line in a report starts.
NEW_EXCEPTION, UNUSED_EXCEPTION = "exception/", "unused-exception/"
REASON_TO_FILL_IN = "<reason>"
_SHORTEST_PREFIX = 4
_LONGEST_REASON = 500
_NAME = r"[\w-]{1,80}"
_NAMES = rf"{_NAME}(?:[ \t]*,[ \t]*{_NAME}){{0,20}}"
# The dashes are what ESLint and other linters put before a reason.
_SEPARATOR = r"[ \t]*[:\u2013\u2014]|[ \t]+--?(?=\s)"
_NO_ENGLISH_WORD = r"(?=.*\d)[a-z][a-z\d]{7}|\w+-\w+-[\w-]+"  # most ids and names
# A squash merge lists the messages of its commits, indented or as bullets.
_TRAILER_START = rf"(?i)([ \t*-]{{0,12}}){TRAILER}[ \t]*:[ \t]*"


class Written(Record):
    """An exception to one lesson."""

    lesson: str  # as it was typed: an id, a name, or the start of one
    kind: str  # line, commit or author
    reason: str
    path: str = ""
    line: int = 0
    covers: tuple[int, ...] = ()  # line numbers
    code: str = ""  # what those lines hold, as no formatter would change it
    # Prettier moves a comment from after an opening bracket to the next line. That bracket's line.
    opener: int = 0
    commit: str = ""
    author: str = ""

    def lesson_among(self, lessons: Sequence[Lesson]) -> Lesson | None:
        typed = self.lesson.lower()
        its_id = typed.rpartition("-")[2]  # a name ends in it while another lesson starts alike
        found = [lesson for lesson in lessons if its_id == lesson.id or typed == lesson.name]
        if not found and len(typed) >= _SHORTEST_PREFIX:
            found = [
                each for each in lessons if each.id.startswith(typed) or each.name.startswith(typed)
            ]
        if len({lesson.id for lesson in found}) != 1:
            return None
        # While two versions are in force, both have to honour it.
        return min(found, key=lambda lesson: self.kind in lesson.exceptions)

    def fault(self, lessons: Sequence[Lesson]) -> str:
        """Why it does not count, or "" if it does."""
        lesson = self.lesson_among(lessons)
        if lesson is None:
            return "names no lesson that is in force"
        if self.kind != AUTHOR and self.kind not in lesson.exceptions:
            return f"is for a lesson that honours no exception for a {self.kind}"
        if self.reason == REASON_TO_FILL_IN or not any(map(str.isalnum, self.reason)):
            return "gives no reason"
        return ""


def names_and_reason(text: str) -> tuple[list[str], str]:
    """From `ID: reason` or `ID, ID: reason`. ID itself is how documents describe the form."""
    found = re.match(rf"({_NAMES})({_SEPARATOR})?(.*)", text)
    if not found or found[1] in ("ID", "NAME"):
        return [], ""
    names = [name.strip() for name in found[1].split(",")]
    reason = " ".join(found[3].split())[:_LONGEST_REASON]
    if not found[2] and reason.strip("*/") and not re.fullmatch(_NO_ENGLISH_WORD, names[0]):
        return [], ""  # a sentence: "Past lessons: allow 3 retries when..."
    return names, reason


def trailers_in(message: str) -> list[Written]:
    """Wherever they stand: after a forge's squash, they are no longer in the last paragraph."""
    if TRAILER.lower() not in message.lower():
        return []
    lines, found = message.split("\n"), []
    for at, line in enumerate(lines):
        if start := re.match(_TRAILER_START, line):
            folded = _folded(lines[at + 1 : at + 10], len(start[1]))
            names, reason = names_and_reason(" ".join([line[start.end() :], *folded]))
            found += [Written(name, ONE_COMMIT, reason) for name in names]
    return found


def _folded(lines: list[str], indent: int) -> Iterator[str]:
    for line in lines:
        if not line.strip() or len(line) - len(line.lstrip()) <= indent:
            return
        yield line


def for_author(name: str, email: str, lessons: Sequence[Lesson]) -> list[Written]:
    spellings = {name.casefold(), email.casefold(), f"{name} <{email}>".casefold()}
    binding = {
        lesson.id
        for lesson in lessons
        if spellings.isdisjoint(map(str.casefold, lesson.except_authors))
    }
    ids = dict.fromkeys(lesson.id for lesson in lessons if lesson.id not in binding)
    return [Written(id_, AUTHOR, f"the lesson excepts the author {name}") for id_ in ids]
