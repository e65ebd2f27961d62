"""The one function that judges."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.table import checks_of, needing
from gitlessons.model.actions import Action, Run, Unseen, scripts_of
from gitlessons.model.facts import NO_FACTS, Facts, Work
from gitlessons.model.findings import Finding, Match, Subject
from gitlessons.model.lesson import Lesson

_FEW = 8


def judge(
    lessons: Iterable[Lesson],
    actions: Sequence[Action],
    root: str,
    agent: str | None,
    facts: Facts = NO_FACTS,
) -> list[Finding]:
    """What `actions` break in the work tree at `root`. With no `agent`, a person takes them."""
    work = Work(actions, root, facts)
    unseen = [action for action in actions if isinstance(action, Unseen)]
    is_indirect = any(map(_is_indirect, actions))
    checks = [(lesson, check) for lesson in lessons for check in checks_of(lesson)]
    share_of = _sharing(work, [check for _, check in checks], is_indirect)
    findings = {}
    for lesson, check in checks:
        for match in _matches(lesson, check, share_of(check), unseen, is_indirect):
            level = _level(lesson, match, agent)
            key = (lesson.id, level, match.subject, match.line)
            findings[key] = Finding(lesson, match, level)
    return list(findings.values())


def has_run_due(lessons: list[Lesson], actions: Sequence[Action]) -> bool:
    """Whether judging these actions takes the facts about what has run."""
    return any(
        check.falls_due_at(action) for check in needing(lessons, needs.RUNS) for action in actions
    )


def _sharing(work: Work, checks: list[Check], is_indirect: bool) -> Callable[[Check], Work]:
    """What a command writes is judged together with that command."""
    actions = work.actions
    is_little = len(actions) <= _FEW or len(checks) <= _FEW
    if is_little or is_indirect or any(isinstance(each, Run) for each in actions):
        return lambda _: work
    from gitlessons.judge.shares import Shares  # few tool calls get here

    return Shares(work, checks).of


def _is_indirect(action: Action) -> bool:
    return bool(scripts_of(action) or (isinstance(action, Run) and action.wrapper))


def _matches(
    lesson: Lesson, check: Check, work: Work, unseen: list[Unseen], is_indirect: bool
) -> Iterator[Match]:
    if is_indirect:
        from gitlessons.judge import indirect  # few calls start a script or a wrapper

        yield from indirect.matches(lesson, check, work)
    else:
        yield from check.matches(work)
    if check.can_hide_in_commands:
        for action in unseen:
            yield Match(
                f"could not be checked: {action.reason}",
                Subject("unseen", action.reason),
                certain=False,
            )


def _level(lesson: Lesson, match: Match, agent: str | None) -> str:
    if match.is_notice or not lesson.binds_on(agent):
        return "remind"
    return "ask" if lesson.level == "block" and not match.certain else lesson.level
