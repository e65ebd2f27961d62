"""Watching, before and after a tool call, the commands that lessons require."""

from collections.abc import Iterator
from contextlib import suppress

from gitlessons.hosts.events import Event
from gitlessons.judge.judge import has_run_due
from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.shared import outcomes
from gitlessons.kinds.table import checks_of, needing
from gitlessons.model.actions import Action
from gitlessons.model.facts import Ran
from gitlessons.model.findings import Subject
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import by_clone
from gitlessons.state import allowances
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot


def _required(clone: Clone, snapshot: Snapshot, actions: list[Action], result: str) -> list[Ran]:
    checks = needing(snapshot.lessons, needs.RUNS)
    observed = outcomes.observed(actions, clone.root, result) if checks else []
    return [ran for ran in observed if _meets_any(ran, checks)]


def _meets_any(ran: Ran, checks: list[Check]) -> bool:
    return any(check.is_met_by(ran.run) for check in checks)


def before_call(event: Event, clone: Clone, snapshot: Snapshot, actions: list[Action]) -> None:
    """In `pytest && git commit`, git's hook runs before pytest's result is in, so we vouch for it.

    In `pytest && ruff format && git commit` that depends on what ruff does, so the files are noted
    as they are now.
    """
    required = _required(clone, snapshot, actions, "pending")
    doubtful = [ran for ran in required if outcomes.may_be_rewritten(ran.run, actions)]
    with suppress(OSError):
        if doubtful:
            # It starts git, which few calls need.
            from gitlessons.changes.repo_facts import note_runs

            note_runs(clone, doubtful, event.call)
        if has_run_due(snapshot.lessons, actions):
            vouched_for = list(_vouched_for(snapshot, doubtful))
            allowances.note_question(clone, vouched_for, event.session, event.call)


def _vouched_for(snapshot: Snapshot, doubtful: list[Ran]) -> Iterator[tuple[str, Subject]]:
    for lesson in snapshot.lessons:
        for check in checks_of(lesson):
            if not any(check.is_met_by(ran.run) for ran in doubtful):
                yield from ((lesson.id, subject) for subject in check.subjects_in_git_hooks())


def after_call(
    event: Event, actions: list[Action], home: list[Clone], snapshots: Snapshots
) -> None:
    if not event.result:
        return
    for clone, own in by_clone(actions, home).items():
        if required := _required(clone, snapshots.of(clone, own), own, event.result):
            from gitlessons.changes.repo_facts import note_runs

            note_runs(clone, required, event.call)
