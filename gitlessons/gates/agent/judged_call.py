"""Judging a tool call against the lessons that it may concern."""

from gitlessons.hosts.events import Event
from gitlessons.judge.judge import has_run_due, judge
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.model.actions import Action, may_have_exception, may_restore
from gitlessons.model.facts import NO_FACTS
from gitlessons.model.findings import Finding
from gitlessons.snapshot.load import Snapshots
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot


def findings_of(
    event: Event, clone: Clone, snapshots: Snapshots, actions: list[Action]
) -> list[Finding]:
    findings = _findings(event, clone, snapshots, actions)
    if any(map(may_have_exception, actions)):
        from gitlessons.gates.agent.call_exceptions import with_exceptions

        return with_exceptions(clone, snapshots.of(clone).lessons, actions, findings)
    return findings


def judge_call(
    clone: Clone, snapshot: Snapshot, actions: list[Action], agent: str | None, session: str = ""
) -> list[Finding]:
    """Most calls are judged by themselves.

    Git is asked only where the verdict depends on what came before.
    """
    facts = NO_FACTS
    if needing(snapshot.lessons, needs.WHOLE_FILES):
        from gitlessons.gates.agent.planned_files import with_whole_files

        actions, facts = with_whole_files(clone, snapshot.lessons, actions)
    findings = judge(snapshot.lessons, actions, clone.root, agent, facts)
    if needing([finding.lesson for finding in findings], needs.WHOLE_FILES):
        from gitlessons.changes.turn_origins import with_other_starts

        if (traced := with_other_starts(clone, session, actions, facts.files)) != actions:
            actions = traced
            findings = judge(snapshot.lessons, actions, clone.root, agent, facts)
    about_age = needing([finding.lesson for finding in findings], needs.AGES)
    if not clone.git_dir or not (about_age or has_run_due(snapshot.lessons, actions)):
        return findings
    from gitlessons.changes import repo_facts

    aged = repo_facts.with_ages(clone, actions, snapshot.default_ref) if about_age else actions
    idle = repo_facts.idle(clone, actions)
    facts = repo_facts.facts_of(clone, snapshot.default_ref)._replace(idle=idle, files=facts.files)
    return judge(snapshot.lessons, aged, clone.root, agent, facts)


def _findings(
    event: Event, clone: Clone, snapshots: Snapshots, actions: list[Action]
) -> list[Finding]:
    """A turn that was sent back for changing a file must be able to change it back."""
    findings = judge_call(clone, snapshots.of(clone, actions), actions, event.host, event.session)
    if not (findings or any(map(may_restore, actions))):
        return []
    from gitlessons.state import turns

    turn = turns.read(clone, event.session)
    if not (turn and turn.undo):
        return findings
    from gitlessons.gates.agent import undo_writes
    from gitlessons.state import undos

    undo = undos.read(clone, turn.undo)
    if undo is None:
        return findings
    if restores := undo_writes.wrong_restores(undo, actions):
        actions = [*actions, *restores]
        findings = judge_call(
            clone, snapshots.of(clone, actions), actions, event.host, event.session
        )
    return undo_writes.with_advice(
        undo_writes.without_undoing(findings, clone, undo, actions), undo
    )


def watch_required_runs(
    event: Event, clone: Clone, snapshot: Snapshot, actions: list[Action]
) -> None:
    if needing(snapshot.lessons, needs.RUNS):
        from gitlessons.gates.agent.required_runs import before_call

        before_call(event, clone, snapshot, actions)
