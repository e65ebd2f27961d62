"""The one function that judges."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from gitlessons.model.actions import Action, Unseen
from gitlessons.model.facts import NO_FACTS, Facts
from gitlessons.model.findings import Finding, Match
from gitlessons.model.lesson import Document, Lesson
from gitlessons.model.record import Any

_OF_A_SEQUENCE = ("run", "together")
_BEYOND_COMMANDS = ("reply", "together", "tool")  # a command that cannot be read hides nothing from these


def judge(
    lessons: Iterable[Lesson], actions: Sequence[Action], root: str, agent: str | None, facts: Facts = NO_FACTS
) -> list[Finding]:
    """What `actions` break in the work tree at `root`, when taken by `agent` or, with None, by a person."""
    findings = {}
    for lesson in lessons:
        for kind, check in lesson.each_check():
            for match in _matches(kind, check, actions, root, facts):
                level = _level(lesson, match, agent)
                findings[lesson.id, level, match.subject, match.line] = Finding(lesson, match, level)
    return list(findings.values())


@cache
def _module(kind: str) -> Any:
    """Each kind of check is the module of that name. A tool call needs one or two."""
    return __import__(f"gitlessons.kinds.{kind}", fromlist=["matches"])


def _matches(kind: str, check: Document, actions: Sequence[Action], root: str, facts: Facts) -> Iterator[Match]:
    if kind in _OF_A_SEQUENCE:
        yield from _module(kind).matches(check, actions, root, facts)
    for action in actions:
        if not isinstance(action, Unseen):
            yield from _module(kind).matches(check, action, root) if kind not in _OF_A_SEQUENCE else ()
        elif kind not in _BEYOND_COMMANDS:
            yield Match(f"could not be checked: {action.reason}", f"unseen:{action.reason}", certain=False)


def _level(lesson: Lesson, match: Match, agent: str | None) -> str:
    if not lesson.binds_on(agent):
        return "remind"
    return "ask" if lesson.level == "block" and not match.certain else lesson.level
