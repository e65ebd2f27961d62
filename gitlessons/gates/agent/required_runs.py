"""Watching, before and after a tool call, the commands that lessons require."""

from collections.abc import Iterator
from contextlib import suppress

from gitlessons.gates.agent import reports
from gitlessons.hosts.events import Event
from gitlessons.judge.judge import has_run_due
from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.table import checks_of, needing
from gitlessons.model.actions import Action, Commit, Push, Run, Write
from gitlessons.model.facts import Ran
from gitlessons.model.findings import Subject
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import by_clone
from gitlessons.state import allowances, runs
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot


def _required(clone: Clone, snapshot: Snapshot, actions: list[Action], event: Event) -> list[Ran]:
    checks = needing(snapshot.lessons, needs.RUNS)
    if not any(_meets_any(action, checks) for action in actions if isinstance(action, Run)):
        return []
    from gitlessons.kinds.shared.outcomes import observed  # few calls run what a lesson requires

    result, command = event.result or "pending", str(event.input.get("command"))
    found = observed(actions, clone.root, result, command, event.output)
    return [ran for ran in found if _meets_any(ran.run, checks)]


def _meets_any(run: Run, checks: list[Check]) -> bool:
    return any(check.is_met_by(run) for check in checks)


def before_call(event: Event, clone: Clone, snapshot: Snapshot, actions: list[Action]) -> None:
    """In `pytest && git commit`, git's hook runs before pytest's result is in, so we vouch for it.

    In `pytest && ruff format && git commit` that depends on what ruff does, so the files are noted
    as they are now.
    """
    required = _required(clone, snapshot, actions, event)
    doubtful = _watched(event, clone, actions, required) if required else []
    is_due = has_run_due(snapshot.lessons, actions)
    if required:
        does_more = any(isinstance(action, (Write, Commit, Push)) for action in actions)
        reports.expect(clone, event, is_repeatable=not (does_more or doubtful or is_due))
    if is_due:
        with suppress(OSError):
            vouched_for = list(_vouched_for(snapshot, doubtful))
            allowances.note_question(clone, vouched_for, event.session, event.call)


def _watched(event: Event, clone: Clone, actions: list[Action], required: list[Ran]) -> list[Ran]:
    """Notes the files where they will be needed. Returns the runs that the line may spoil."""
    from gitlessons.kinds.shared.rewriting import Rewriting  # few calls run what is required

    rewriting = Rewriting(actions, [ran.run for ran in required], clone.root)
    doubtful = [ran for ran in required if rewriting.may_spoil(ran.run)]
    if doubtful or (rewriting.is_all_required() and _has_run_others(clone, required)):
        from gitlessons.changes import repo_facts  # it starts git

        with suppress(OSError):
            if doubtful:
                repo_facts.note_runs(clone, doubtful, event.call)
            else:
                repo_facts.note_start(clone, event.call)
    return doubtful


def _has_run_others(clone: Clone, required: list[Ran]) -> bool:
    own = {(ran.run.program, *ran.run.args) for ran in required}
    return any((each["program"], *each["args"]) not in own for each in runs.recorded(clone))


def _vouched_for(snapshot: Snapshot, doubtful: list[Ran]) -> Iterator[tuple[str, Subject]]:
    for lesson in snapshot.lessons:
        for check in checks_of(lesson):
            if not any(check.is_met_by(ran.run) for ran in doubtful):
                yield from ((lesson.id, subject) for subject in check.subjects_in_git_hooks())


def after_call(event: Event, actions: list[Action], home: list[Clone], snapshots: Snapshots) -> str:
    """What the agent should know now, and not only once its commit is refused."""
    if not event.result:
        return ""
    remarks: list[str] = []
    for clone, own in by_clone(actions, home).items():
        with reports.hearing(event, [] if clone in home else [clone]) as heard:
            remarks += _note_result(heard, clone, snapshots.of(clone, own), own)
    return "\n".join(dict.fromkeys(remarks))


def _note_result(
    event: Event, clone: Clone, snapshot: Snapshot, actions: list[Action]
) -> list[str]:
    required = _required(clone, snapshot, actions, event) if event.result else []
    if not required:
        return []
    from gitlessons.changes.repo_facts import note_runs
    from gitlessons.gates.agent.uncounted_runs import remarks_on

    note_runs(clone, required, event.call)
    return list(remarks_on(required, snapshot.lessons, event))
