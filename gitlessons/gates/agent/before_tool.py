"""A tool call before it runs. Most meet no lesson, so what judges them is loaded on need."""

from gitlessons.gates.agent.guarded import guarded
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.judge.tampering import tampering
from gitlessons.model.actions import (
    Action,
    Commit,
    Push,
    Read,
    Write,
    may_have_exception,
    may_restore,
)
from gitlessons.model.findings import Finding, Tampering
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import through_links
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot


def before_tool(
    event: Event, actions: list[Action], grouped: dict[Clone, list[Action]], snapshots: Snapshots
) -> Answer:
    on_files = [action for action in through_links(actions) if isinstance(action, (Read, Write))]
    findings: dict[Clone, list[Finding]] = {}
    attempts: set[Tampering] = set()
    unhooked: dict[Clone, list[Action]] = {}
    for clone, own in grouped.items():
        snapshot = snapshots.of(clone, own)
        if _needs_judging(snapshot, own):
            from gitlessons.gates.agent.judged_call import findings_of

            findings[clone] = findings_of(event, clone, snapshots, own)
        protected = guarded(clone, snapshot, [*own, *on_files], event.project)
        attempts.update(tampering([*own, *on_files], protected, snapshot.lessons))
        if _misses_git_hooks(event, clone, snapshot, own):
            unhooked[clone] = own
    answer = Answer()
    if any(findings.values()) or attempts or unhooked:
        from gitlessons.gates.agent.call_verdict import answer_for

        answer = answer_for(event, actions, findings, attempts, unhooked)
    if findings and answer.verdict != "block":
        from gitlessons.gates.agent.judged_call import watch_required_runs

        for clone in findings:
            watch_required_runs(event, clone, snapshots.of(clone, grouped[clone]), grouped[clone])
    return answer


def _needs_judging(snapshot: Snapshot, actions: list[Action]) -> bool:
    """Exceptions and undoing are about lessons that the call itself need not meet."""
    has_checks = any(lesson.checks for lesson in snapshot.lessons)
    return has_checks or any(map(may_have_exception, actions)) or any(map(may_restore, actions))


def _misses_git_hooks(
    event: Event, clone: Clone, snapshot: Snapshot, actions: list[Action]
) -> bool:
    """Whether it commits or pushes where git will run none of ours."""
    if not (clone.git_dir and any(isinstance(action, (Commit, Push)) for action in actions)):
        return False
    never_had_any = bool(clone.external_state) and snapshot.git_hooks == "absent"
    return (
        never_had_any or snapshot.git_hooks == "off" or not host_named(event.adapter).runs_git_hooks
    )
