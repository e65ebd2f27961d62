"""The `text` check: certain text must not be added to files."""

from collections import Counter
from collections.abc import Iterable, Iterator

from gitlessons.kinds.shared.banned import occurrences, offending_lines
from gitlessons.model.actions import Action, Write
from gitlessons.model.findings import Match
from gitlessons.model.globs import names, relative
from gitlessons.model.lesson import Document, Lesson, is_lessons_path

_SAME_LINE = 0.6  # how alike a removed and an added line must be to count as one line, edited
_COMPARED_LINES = 50  # bounds the comparisons, which would grow with the square of a rewritten file
_COMPARED_LENGTH = 1000


def applies(check: Document, path: str | None) -> bool:
    if path is None or is_lessons_path(path):  # a lesson has to quote what it bans
        return False
    return names(check, "in", path)


def checks_on(lessons: Iterable[Lesson], path: str) -> list[Document]:
    """The text checks that look at this file. Where there are none, nobody needs to read it."""
    every = (check for lesson in lessons for kind, check in lesson.each_check() if kind == "text")
    return [check for check in every if applies(check, path)]


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, Write) or action.after is None:
        return
    path = relative(action.path, root)
    if path is None or not applies(check, path):
        return
    lines = offending_lines(check, action.after)
    if not action.renamed_from or applies(check, relative(action.renamed_from, root)):
        added = [_added(check, lines, before) for before in action.before if lines]
        lines = {number: line for number, line in lines.items() if all(number in new for new in added)}
    for number, line in lines.items():
        found = occurrences(check, line)[0]
        what, subject = f"adds `{found}` to {path}", f"text:{path}:{line}"
        yield Match(what, subject, "Write it without that text.", path, 0 if action.partial else number)


def _added(check: Document, lines: dict[int, str], before: str) -> set[int]:
    """The numbers of the lines that are neither in `before`, wherever they stood, nor edits of one that is."""
    earlier = Counter(offending_lines(check, before).values())
    changed = {}
    for number, line in lines.items():
        if earlier[line]:
            earlier[line] -= 1
        else:
            changed[number] = line
    removed = list(earlier.elements())
    added = set()
    for number, line in changed.items():
        original = next((old for old in removed[:_COMPARED_LINES] if _is_edit(check, old, line)), None)
        if original is None:
            added.add(number)
        else:
            removed.remove(original)
    return added


def _is_edit(check: Document, old: str, new: str) -> bool:
    from difflib import SequenceMatcher  # needed only when an offending line was changed

    if Counter(occurrences(check, new)) - Counter(occurrences(check, old)):
        return False
    return SequenceMatcher(None, old[:_COMPARED_LENGTH], new[:_COMPARED_LENGTH], autojunk=False).ratio() >= _SAME_LINE
