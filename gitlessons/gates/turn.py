"""The start and the end of an agent's turn."""

import os

from gitlessons.checks.judge import judge
from gitlessons.gates.current import Current
from gitlessons.gates.turn_changes import baseline, changed_since
from gitlessons.gates.verdict import Verdict, explain, way_out
from gitlessons.hosts.events import Answer, Event
from gitlessons.model.actions import Action
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import FOLDER, Document, is_sealed_path
from gitlessons.model.text import plain
from gitlessons.state import turns
from gitlessons.state.clone import Clone

MAX_SEND_BACKS = 2


def begin(event: Event, clone: Clone, current: Current) -> None:
    record = baseline(clone, current.of(clone).lessons) | {"clone": clone, "turn": event.turn, "sent_back": 0}
    turns.save(clone, event.session, record)


def next_turn(event: Event, clone: Clone, current: Current) -> None:
    """A prompt typed in mid-turn, a compaction and a background task's report all continue the turn."""
    records = turns.of_session(clone, event.session)
    if not records or not (event.continues or any(event.turn == record["turn"] != "" for record in records)):
        turns.forget(clone, event.session)
        begin(event, clone, current)


def end(event: Event, home: list[Clone], current: Current, agent: str) -> Answer:
    records = [record for clone in home for record in turns.of_session(clone, event.session)]
    if not records and any(lesson.has_check("path", "text") for c in home for lesson in current.of(c).lessons):
        return Answer(notice="git lessons: this turn's changes were not checked, because its start was not seen")
    judged = [_judged(record, event, current, agent) for record in records if os.path.isdir(record["clone"][0])]
    held = [finding for verdict, _ in judged for finding in verdict.held]
    for verdict, _ in judged:
        verdict.record(refused=bool(held))
    notices = [*(notice for _, notice in judged), explain([f for verdict, _ in judged for f in verdict.told])]
    if held and _may_send_back(event, records, held):
        reason = f"Your changes in this turn break a lesson. Put them right.\n\n{explain(held, way_out(agent))}"
        return Answer("block", reason)
    if held:
        notices.append(f"git lessons: the turn ended with a lesson still broken.\n{explain(held, way_out(None))}")
    return Answer(notice="\n".join(filter(None, notices)))


def _judged(record: Document, event: Event, current: Current, agent: str) -> tuple[Verdict, str]:
    clone = Clone(*record["clone"])
    # For a lesson that arrived in mid-turn the baseline cannot tell the agent's changes from the person's.
    lessons = [
        lesson for lesson in current.of(clone).lessons if lesson.id in record["lessons"] and lesson.binds_on(agent)
    ]
    actions = changed_since(clone, record, lessons)
    ours = [action for action in actions if action.path.startswith(os.path.join(clone.root, FOLDER, ""))]
    findings = judge(lessons, [action for action in actions if action not in ours], clone.root, agent)
    return Verdict.of(clone, findings, "turn", f"{event.session}/{record['turn']}"), _unsigned_notice(clone, ours)


def _unsigned_notice(clone: Clone, actions: list[Action]) -> str:
    """A script can write what the check before the tool never saw."""
    paths = [path for action in actions if is_sealed_path(path := os.path.relpath(action.path, clone.root))]
    if not paths:
        return ""
    return plain(
        f"git lessons: {paths[0]} changed during this turn. Only signed changes count; see any others with: git lessons"
    )


def _may_send_back(event: Event, records: list[Document], held: list[Finding]) -> bool:
    record = max(records, key=lambda record: record["sent_back"])
    if record["sent_back"] >= MAX_SEND_BACKS:
        return False
    progress = {"sent_back": record["sent_back"] + 1, "to_undo": [finding.match.subject for finding in held]}
    try:
        turns.save(Clone(*record["clone"]), event.session, record | progress)
    except OSError:  # with no count to go by, once is all that is sure to end
        return not event.continues
    return True
