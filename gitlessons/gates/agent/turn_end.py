"""The end of an agent's turn: judging what the session did, and sending the turn back."""

import os
import time
from contextlib import suppress

from gitlessons.changes import repo_facts
from gitlessons.changes.actions import commit_actions
from gitlessons.changes.looks import Look
from gitlessons.changes.project_files import AfterATurn
from gitlessons.changes.readers import picked
from gitlessons.changes.turn_changes import TurnChanges
from gitlessons.gates.verdict import Verdict, explain, lesson_ids, way_out
from gitlessons.hosts.events import SENT_BACK, Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.hosts.presence import takes_answers
from gitlessons.judge.judge import judge
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.linting.by_model.consent import has_check
from gitlessons.linting.linters import Linters, Source
from gitlessons.model.actions import Action, Finish, Reply, may_have_exception
from gitlessons.model.errors import LessonsError
from gitlessons.model.facts import NO_FACTS, Facts, Work
from gitlessons.model.findings import Finding
from gitlessons.model.gates import TURN
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Lesson, is_lessons_path, is_sealed_path
from gitlessons.model.record import Record
from gitlessons.model.text import listing, plain
from gitlessons.repo.diffs import WORK_TREE
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import turns
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot
from gitlessons.state.turns import Turn
from gitlessons.state.verification import Verification

MAX_SEND_BACKS = 2
# What a person saves while one of the agent's commands is running cannot be told from that
# command's work.
_SENT_BACK = f"{SENT_BACK} If a change is not yours, leave it and tell the person."
_NOT_SEEN = "git lessons: this turn's changes were not checked, because its start was not seen"
_UNCLEAR = (
    "git lessons: nothing shows who made this change, "
    "so nobody is sent back. Git's hooks will judge it."
)
_TO_LET_IT_STAND = 'To let it stand, answer "allow once", or run:'
_NO_COPY = (
    "There is no copy of what it held. Do not try to put it back; tell the person what you changed."
)


class Judged(Record):
    turn: Turn
    verdict: Verdict
    notices: list[str]


def end(event: Event, home: list[Clone], snapshots: Snapshots) -> Answer:
    began = time.monotonic()
    begun = [turn for clone in home for turn in turns.of_session(clone, event.session)]
    notices = []
    if not begun:
        if any(snapshots.settings(clone).watches_files for clone in home):
            notices.append(_NOT_SEEN)
        begun = [_unseen_turn(event, clone, snapshots) for clone in home]
    sent_back = max(turn.sent_back for turn in begun)
    # Gemini CLI forgets that a turn was sent back as soon as the agent calls a tool.
    event = event._replace(continues=event.continues or sent_back > 0)
    reply = _new_part_of_reply(event, begun)
    judged = [
        _judged(turn, event, reply, snapshots, began)
        for turn in begun
        if os.path.isdir(turn.clone.root)
    ]
    held = [finding for each in judged for finding in each.verdict.held]
    told = [finding for each in judged for finding in each.verdict.told]
    for each in judged:
        each.verdict.record(refused=bool(held), is_first=not event.continues)
    goes_back = bool(held) and sent_back < MAX_SEND_BACKS
    was_saved = _save(judged, sent_back + goes_back, len(event.reply) if goes_back else 0)
    # With no count to go by, once is all that is sure to end.
    if goes_back and (was_saved or not event.continues):
        return Answer("block", f"{_SENT_BACK}\n\n{explain(held, way_out(event.host))}")
    notices += [notice for each in judged for notice in each.notices]
    notices += [explain(told), *(_failing_notice(clone, snapshots) for clone in home)]
    if held:
        way = _TO_LET_IT_STAND if takes_answers(event.host) else way_out(None)
        broken = explain(held, way)
        notices.append(f"git lessons: the turn ended with a lesson still broken.\n{broken}")
    return Answer(notice="\n".join(filter(None, notices)), broken=lesson_ids([*held, *told]))


def _unseen_turn(event: Event, clone: Clone, snapshots: Snapshots) -> Turn:
    """Only its reply can be judged."""
    turn = Turn(clone, event.session, {"id": event.turn})
    turn.lesson_ids = snapshots.settings(clone).ids
    turn.sent_back = MAX_SEND_BACKS if event.continues else 0
    return turn


def _new_part_of_reply(event: Event, begun: list[Turn]) -> str:
    if event.continues and host_named(event.adapter).joins_replies:
        return event.reply[max(turn.replied for turn in begun) :]
    return event.reply


def _save(judged: list[Judged], sent_back: int, replied: int) -> bool:
    try:
        for each in judged:
            each.turn.sent_back, each.turn.replied = sent_back, replied
            if each.turn.began_at or sent_back:
                each.turn.save()
    except OSError:
        return False
    return True


def _judged(turn: Turn, event: Event, reply: str, snapshots: Snapshots, began: float) -> Judged:
    clone = turn.clone
    ending: list[Action] = [Finish(clone.root, "turn"), Reply(clone.root, reply)]
    occasion = f"{event.session}/{turn.id}"
    if not turn.began_at:
        lessons = _binding(snapshots.about_changes(clone, []), turn, event.host).lessons
        findings = judge(lessons, ending, clone.root, event.host)
        return Judged(turn, Verdict.of(clone, findings, TURN, occasion, event.actor), [])
    changes = TurnChanges(turn, Look(turn, snapshots).at_end())
    findings, notices = _of_work(changes, snapshots, ending, event.host, began)
    verdict = Verdict.of(clone, findings, TURN, occasion, event.actor)
    told = [_with_repair_of_write(finding, "") for finding in verdict.told]
    held = _with_undo(verdict.held, turn, changes)
    return Judged(turn, verdict._replace(held=held, told=told), notices)


def _binding(snapshot: Snapshot, turn: Turn, agent: str) -> Snapshot:
    """For a lesson that arrived in mid-turn, nothing was noted of the files as they were before."""
    known = set(turn.lesson_ids.split())
    lessons = [each for each in snapshot.lessons if each.id in known and each.binds_on(agent)]
    return snapshot._replace(lessons=lessons)


def _of_work(
    changes: TurnChanges, snapshots: Snapshots, ending: list[Action], agent: str, began: float
) -> tuple[list[Finding], list[str]]:
    turn, clone, made = changes.turn, changes.turn.clone, changes.commits()
    concerned = snapshots.of(clone) if made else snapshots.about_changes(clone, turn.files)
    snapshot = _binding(concerned, turn, agent)
    lessons = snapshot.lessons
    sure, unsure = changes.sure_and_unsure()
    paths, changed = changes.done_to(sure, snapshot)
    own = _aged(clone, snapshot, changed)
    files = AfterATurn(clone.root, [*paths, *unsure])
    facts = _facts(clone, snapshot, paths, changes)._replace(files=files)
    linters = Linters.at_gate(clone)
    if own:
        facts = linters.add_reports(facts, lessons, own, Source(WORK_TREE, changes.latest_base))
    # The changes come after the finish, since the facts have already weighed them against the runs.
    actions = [*ending, *own, *_committed(clone, lessons, made)]
    findings = judge(lessons, actions, clone.root, agent, facts)
    unread: list[str] = []
    if own and any(has_check(lesson.checks) for lesson in lessons):
        from gitlessons.gates.agent.model_checks import findings_in  # few projects have one

        work = Work(own, clone.root, facts)
        found, unread = findings_in(turn, work, lessons, snapshots.of(clone).lessons, agent, began)
        findings += found
    if any(map(may_have_exception, own)) or (made and _honour_trailers(lessons)):
        from gitlessons.gates.agent.turn_exceptions import with_exceptions

        every = _binding(snapshots.of(clone), turn, agent).lessons  # an exception may name any
        findings = with_exceptions(changes, every, findings, files)
    doubtful = _aged(clone, snapshot, changes.done_to(unsure, snapshot).actions)
    unclear = judge(lessons, doubtful, clone.root, agent, Facts(files=files)) if doubtful else []
    # The brief has told of the linters that may not run.
    failures = [f"git lessons: {failure.notice}" for failure in linters.failures]
    return findings, [_unsigned_notice(paths), _unclear_notice(unclear), *failures, *unread]


def _honour_trailers(lessons: list[Lesson]) -> bool:
    return any(lesson.exceptions or lesson.except_authors for lesson in lessons)


def _aged(clone: Clone, snapshot: Snapshot, actions: list[Action]) -> list[Action]:
    """Lessons do not judge their own folder."""
    actions = [action for action in actions if not is_lessons_path(_path_of(action, clone))]
    about_age = needing(snapshot.lessons, needs.AGES) if actions else []
    paths = (_path_of(action, clone) for action in actions)
    protected = picked(paths, about_age, lambda check, path: check.protects(path))
    if not protected:
        return actions
    asked = [action for action in actions if _path_of(action, clone) in protected]
    aged = iter(repo_facts.with_ages(clone, asked, snapshot.default_ref))
    return [next(aged) if _path_of(action, clone) in protected else action for action in actions]


def _path_of(action: Action, clone: Clone) -> str:
    return relative(action.path, clone.root) or ""


def _facts(clone: Clone, snapshot: Snapshot, own: list[str], changes: TurnChanges) -> Facts:
    """Only the session's own changes call for a run, and only they make one stale."""
    if not needing(snapshot.lessons, *needs.OF_EVERY_FILE):
        return NO_FACTS
    handed_over = [path for path in (*own, *changes.taken_over()) if not is_lessons_path(path)]
    if not handed_over:
        return NO_FACTS
    facts = repo_facts.facts_of(clone, snapshot.default_ref, now=changes.now)
    runs = [ran._replace(changed=set(ran.changed).intersection(own)) for ran in facts.runs or ()]
    return facts._replace(handed_over=handed_over, runs=runs)


def _committed(clone: Clone, lessons: list[Lesson], made: list[str]) -> list[Action]:
    return commit_actions(clone, ["--no-walk", *made], lessons) if made else []


def _with_undo(held: list[Finding], turn: Turn, changes: TurnChanges) -> list[Finding]:
    paths = sorted({finding.match.path for finding in held if _is_write(finding)})
    if not paths:
        return held
    from gitlessons.changes import undoing  # few turns are sent back
    from gitlessons.gates.agent import undo_writes

    held = [_with_repair_of_write(finding, _NO_COPY) for finding in held]
    with suppress(OSError, LessonsError):
        if undo := undoing.prepare(turn, paths, changes.latest_base):
            turn.undo = undo.id
            return undo_writes.with_advice(held, undo)
    return held


def _is_write(finding: Finding) -> bool:
    return finding.match.subject.verb in ("write", "delete")


def _with_repair_of_write(finding: Finding, repair: str) -> Finding:
    return finding.with_repair(repair) if _is_write(finding) else finding


def _unclear_notice(findings: list[Finding]) -> str:
    if not findings:
        return ""
    without_repairs = [finding.with_repair("") for finding in findings]
    return f"{_UNCLEAR}\n{explain(without_repairs)}"


def _failing_notice(clone: Clone, snapshots: Snapshots) -> str:
    """It goes by the last run. A hook never runs a case."""
    verification = Verification(clone)
    if not verification.has_any_failure():
        return ""
    failing = [
        lesson.name
        for lesson in snapshots.of(clone).lessons
        if verification.state_of(lesson) == "failing"
    ]
    if not failing:
        return ""
    names = f"{listing(failing, 'and')} {'is' if len(failing) == 1 else 'are'}"
    return plain(f"git lessons: {names} failing. To try again: git lessons test")


def _unsigned_notice(changed: list[str]) -> str:
    """A script can write what the check before the tool never saw."""
    path = next(filter(is_sealed_path, changed), None)
    if path is None:
        return ""
    return plain(
        f"git lessons: {path} changed during this turn. "
        "Only signed changes count; see any others with: git lessons"
    )
