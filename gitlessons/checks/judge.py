"""The one function that judges."""

from collections.abc import Iterable, Iterator, Sequence

from gitlessons.checks import command, message, path, push, text
from gitlessons.model.actions import Action, Unseen
from gitlessons.model.findings import Finding, Match
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Document, Lesson

_KINDS = {
    "command": command.matches,
    "message": message.matches,
    "path": path.matches,
    "push": push.matches,
    "text": text.matches,
}


def judge(lessons: Iterable[Lesson], actions: Sequence[Action], root: str, agent: str | None) -> list[Finding]:
    """What `actions` break in the work tree at `root`, when taken by `agent` or, with None, by a person."""
    findings = {}
    for lesson in lessons:
        for kind, check in lesson.each_check():
            for match in _matches(kind, check, actions, root):
                level = _level(lesson, match, agent)
                findings[lesson.id, level, match.subject, match.line] = Finding(lesson, match, level)
    return list(findings.values())


def _matches(kind: str, check: Document, actions: Sequence[Action], root: str) -> Iterator[Match]:
    for action in actions:
        if not isinstance(action, Unseen):
            yield from _KINDS[kind](check, action, root)
        elif not action.is_file or (kind == "text" and text.applies(check, relative(action.path, root))):
            yield Match(f"could not be checked: {action.reason}", f"unseen:{action.reason}", certain=False)


def _level(lesson: Lesson, match: Match, agent: str | None) -> str:
    if not lesson.binds_on(agent):
        return "remind"
    return "ask" if lesson.level == "block" and not match.certain else lesson.level
