"""Watching, before and after a tool call, the commands that lessons require."""

from contextlib import suppress

from gitlessons.hosts.events import Event
from gitlessons.kinds import run
from gitlessons.kinds.shared import outcomes
from gitlessons.model.actions import Action
from gitlessons.model.facts import Ran
from gitlessons.model.lesson import Document
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import by_clone
from gitlessons.state import allowances
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot


def _checks(snapshot: Snapshot) -> list[tuple[str, Document]]:
    """Each `run` check, with its lesson's id."""
    return [(lesson.id, check) for lesson in snapshot.lessons for kind, check in lesson.each_check() if kind == "run"]


def meets_run_check(snapshot: Snapshot, actions: list[Action]) -> bool:
    return any(run.moment_of(check, action) for _, check in _checks(snapshot) for action in actions)


def _required(clone: Clone, snapshot: Snapshot, actions: list[Action], result: str) -> list[Ran]:
    checks = _checks(snapshot)
    observed = outcomes.observed(actions, clone.root, result) if checks else []
    return [ran for ran in observed if any(run.is_required(check, ran.run) for _, check in checks)]


def before_call(event: Event, clone: Clone, snapshot: Snapshot, actions: list[Action]) -> None:
    """In `pytest && git commit`, git's hook runs before the result of pytest is reported, so we vouch for it.

    In `pytest && ruff format && git commit` that depends on what ruff does, so the files are noted as they are now.
    """
    required = _required(clone, snapshot, actions, "pending")
    doubtful = [ran for ran in required if outcomes.may_be_rewritten(ran.run, actions)]
    sure = [
        (id_, check) for id_, check in _checks(snapshot) if not any(run.is_required(check, r.run) for r in doubtful)
    ]
    with suppress(OSError):
        if doubtful:
            from gitlessons.changes.repo_facts import note_runs  # it starts git, which few calls need

            note_runs(clone, doubtful, event.call)
        if meets_run_check(snapshot, actions):
            subjects = [(id_, run.subject(check, moment)) for id_, check in sure for moment in ("commit", "push")]
            allowances.note_question(clone, subjects, event.session, event.call)


def after_call(event: Event, actions: list[Action], home: list[Clone], snapshots: Snapshots) -> None:
    for clone, own in by_clone(actions, home).items() if event.result else ():
        if required := _required(clone, snapshots.of(clone, own), own, event.result):
            from gitlessons.changes.repo_facts import note_runs

            note_runs(clone, required, event.call)
