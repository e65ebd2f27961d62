"""Judging an agent's tool call before it runs."""

import os
from collections.abc import Iterator
from contextlib import suppress

from gitlessons.checks import run
from gitlessons.checks.judge import judge
from gitlessons.checks.tampering import Guarded, Tampering, tampering
from gitlessons.gates.current import Current
from gitlessons.gates.verdict import Verdict, explain, way_out
from gitlessons.hosts import claude
from gitlessons.hosts.events import Answer, Event
from gitlessons.model.actions import UNKNOWN, Action, Commit, Message, NewBranch, Push, Read, Tool, Track, Write
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import FOLDER, PROPOSED, README, stricter
from gitlessons.model.text import plain
from gitlessons.state import passes, turns
from gitlessons.state.clone import Clone, enclosing, user_folder
from gitlessons.state.snapshot import Snapshot

_HOOK_MANAGERS = (".husky", ".lefthook-local", "lefthook-local.yml", ".lefthook-local.yml")
_OF_ONE_REPOSITORY = (Commit, Message, NewBranch, Push, Track)


def by_clone(actions: list[Action], home: list[Clone]) -> dict[Clone, list[Action]]:
    """An action answers to the repository that it happens in or, outside any, to the session's."""
    grouped: dict[Clone, list[Action]] = {clone: [] for clone in home}
    for action in _through_links(actions):
        clones = list(enclosing(action.path))
        # A submodule's files are the outer repository's too, but its branches and commits are its own.
        owners = enforced(clones[:1] if isinstance(action, _OF_ONE_REPOSITORY) else clones) if clones else home
        owners = (owners or home) if isinstance(action, Tool) else owners
        for clone in owners:
            grouped.setdefault(clone, []).append(action)
    return grouped


def enforced(clones: list[Clone]) -> list[Clone]:
    """Of two work trees of one clone, one inside the other, the inner one."""
    innermost = {clone.common: clone for clone in reversed(clones)}
    return [clone for clone in reversed(innermost.values()) if clone.is_enforced()]


def _through_links(actions: list[Action]) -> Iterator[Action]:
    for action in actions:
        path = action.path.replace(UNKNOWN, "*")
        folder, name = os.path.split(path)
        # Removing or staging a link leaves what it points to alone.
        is_about_link = isinstance(action, Track) or (isinstance(action, Write) and action.removes)
        real = os.path.join(os.path.realpath(folder), name) if is_about_link else os.path.realpath(path)
        yield action._replace(path=real)
        if real != path and isinstance(action, (Read, Write)):
            yield action._replace(path=path)


def before_tool(event: Event, actions: list[Action], grouped: dict[Clone, list[Action]], current: Current) -> Answer:
    on_files = [action for action in _through_links(actions) if isinstance(action, (Read, Write))]
    verdicts: list[Verdict] = []
    attempts: set[Tampering] = set()
    for clone, own in grouped.items():
        snapshot = current.of(clone)
        findings = judge_call(clone, snapshot, own, claude.NAME)
        verdicts.append(Verdict.of(clone, _not_undoing(findings, clone, event.session), "tool"))
        attempts.update(tampering([*own, *on_files], guarded(clone, snapshot), snapshot.lessons))
    held = [finding for verdict in verdicts for finding in verdict.held]
    level = stricter("remind", *(each.level for each in held), *(each.level for each in attempts))
    reasons = [f"git lessons: {plain(attempt.reason)}" for attempt in sorted(attempts)]
    cannot_ask = level == "ask" and not claude.can_ask(event, actions)
    if cannot_ask:
        level, reasons = "block", [*reasons, claude.CANNOT_ASK]
    for verdict in verdicts:
        _record(verdict, level, event)
    for clone, own in grouped.items() if level != "block" else ():
        _vouch(clone, current.of(clone), own, event)
    way = "This needs a person's yes, given here or with:" if level == "ask" else way_out(claude.NAME)
    reason = "\n\n".join(filter(None, [explain(held, way), *reasons]))
    told = [finding for verdict in verdicts for finding in verdict.told if finding.lesson.binds_on(claude.NAME)]
    return Answer("" if level == "remind" else level, reason, explain(told), notice=reason if cannot_ask else "")


def judge_call(clone: Clone, snapshot: Snapshot, actions: list[Action], agent: str | None) -> list[Finding]:
    """Most calls are judged by themselves. Git is asked only where the verdict depends on what came before."""
    findings = judge(snapshot.lessons, actions, clone.root, agent)
    about_age = any("existing" in check.get("only", ()) for f in findings for _, check in f.lesson.each_check())
    if not about_age and not _meets_run_check(snapshot, actions):
        return findings
    from gitlessons.gates import progress

    aged = progress.with_ages(clone, actions, snapshot.default_ref) if about_age else actions
    return judge(snapshot.lessons, aged, clone.root, agent, progress.facts_of(clone, snapshot.default_ref))


def _meets_run_check(snapshot: Snapshot, actions: list[Action]) -> bool:
    checks = (check for lesson in snapshot.lessons for kind, check in lesson.each_check() if kind == "run")
    return any(run.moment_of(check, action) for check in checks for action in actions)


def _vouch(clone: Clone, snapshot: Snapshot, actions: list[Action], event: Event) -> None:
    """In `pytest && git commit`, git's hook runs before the result of pytest is reported to us."""
    if _meets_run_check(snapshot, actions):
        from gitlessons.gates.progress import vouchers

        with suppress(OSError):
            passes.note_question(clone, vouchers(snapshot.lessons), event.session, event.call)


def _not_undoing(findings: list[Finding], clone: Clone, session: str) -> list[Finding]:
    """A turn that was sent back for changing a file must be able to change it back. Its end judges the result."""
    records = turns.of_session(clone, session) if findings else []
    to_undo = {subject for record in records for subject in record.get("to_undo", []) if subject.startswith("write:")}
    return [finding for finding in findings if finding.match.subject not in to_undo]


def _record(verdict: Verdict, level: str, event: Event) -> None:
    verdict.record(refused=level != "remind")
    if level == "ask":
        verdict.record(refused=False)
        with suppress(OSError):
            asked = [(finding.lesson.id, finding.match.subject) for finding in verdict.held]
            passes.note_question(verdict.clone, asked, event.session, event.call)


def guarded(clone: Clone, snapshot: Snapshot) -> Guarded:
    projects = {clone.root, claude.project_directory() or clone.root}
    settings = [os.path.join(p, name) for p in projects for name in (claude.PROJECT_SETTINGS, claude.LOCAL_SETTINGS)]
    git_settings = [os.path.join(clone.common, "config"), os.path.expanduser("~/.gitconfig")]
    places = {
        "sealed lessons": [os.path.join(clone.root, FOLDER)],
        "this clone's record of lessons": [clone.state()],
        "git hooks": [os.path.join(clone.common, "hooks"), *(os.path.join(clone.root, n) for n in _HOOK_MANAGERS)],
        "the settings that load the lessons hooks": [*settings, claude.user_settings(), *git_settings],
        "the approval key": [user_folder(), *snapshot.keys],
    }
    paths = {os.path.realpath(path): what for what, group in places.items() for path in group}
    free = [os.path.join(clone.root, name) for name in (PROPOSED, README)]
    return Guarded(paths | snapshot.guarded, snapshot.keys, free, snapshot.any_case)
