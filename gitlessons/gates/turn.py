"""The start and the end of an agent's turn."""

import os
from contextlib import suppress

from gitlessons.checks.judge import judge
from gitlessons.gates import progress
from gitlessons.gates.brief import brief
from gitlessons.gates.changes import commit_actions
from gitlessons.gates.current import Current
from gitlessons.gates.turn_changes import ABOUT_FILES, baseline, changed_since, commits_made
from gitlessons.gates.verdict import Verdict, explain, lesson_ids, way_out
from gitlessons.hosts.events import SENT_BACK, Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.model.actions import Action, Finish, Reply
from gitlessons.model.errors import LessonsError
from gitlessons.model.facts import NO_FACTS
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import FOLDER, Document, is_sealed_path
from gitlessons.model.text import listing, plain
from gitlessons.repo.diffs import standing_still
from gitlessons.state import counts, turns
from gitlessons.state.clone import Clone
from gitlessons.state.verification import Verification

MAX_SEND_BACKS = 2
# The files show what changed during the turn, not who changed it.
_SENT_BACK = f"{SENT_BACK} If a change is not yours, leave it and tell the person."


def begin(event: Event, clone: Clone, current: Current) -> None:
    turns.save(clone, event.session, _start(event, clone, current))


def _start(event: Event, clone: Clone, current: Current) -> Document:
    lessons = current.of(clone).lessons
    found = baseline(clone, lessons) if clone.git_dir else {"lessons": [lesson.id for lesson in lessons]}
    return found | {"clone": clone, "turn": event.turn, "sent_back": 0}


def start(event: Event, home: list[Clone], current: Current) -> Answer:
    """Of a session, a subagent or a turn. The first two get the brief."""
    for clone in home if event.moment != "subagent" else []:
        with suppress(OSError, LessonsError):
            _next_turn(event, clone, current)
    if event.moment == "prompt":
        return Answer()
    snapshots = [current.of(clone) for clone in home]
    lessons = [lesson for snapshot in snapshots for lesson in snapshot.lessons if lesson.binds_on(event.host)]
    notices = [plain(f"git lessons: {notice}") for snapshot in snapshots for notice in snapshot.notices]
    told = brief(lessons, counts.read(home[0]), Verification(home[0]), host_named(event.host).context_limit)
    return Answer(context=told.text, notice="\n".join(notices), briefed=told.lesson_ids)


def _next_turn(event: Event, clone: Clone, current: Current) -> None:
    """A prompt typed in mid-turn, a compaction and a background task's report all continue the turn."""
    records = turns.of_session(clone, event.session)
    if not records or not (event.continues or any(event.turn == record["turn"] != "" for record in records)):
        turns.forget(clone, event.session)
        begin(event, clone, current)


@standing_still()
def end(event: Event, home: list[Clone], current: Current) -> Answer:
    records = [record for clone in home for record in turns.of_session(clone, event.session)]
    unchecked = ""
    if not records:
        if any(lesson.has_check(*ABOUT_FILES) for clone in home for lesson in current.of(clone).lessons):
            unchecked = "git lessons: this turn's changes were not checked, because its start was not seen"
        sent_back = MAX_SEND_BACKS if event.continues else 0
        records = [_start(event, clone, current) | {"sent_back": sent_back} for clone in home]
    replied = max(record.get("replied", 0) for record in records)
    # Gemini CLI forgets that a turn was sent back as soon as the agent calls a tool.
    event = event._replace(continues=event.continues or any(record["sent_back"] for record in records))
    judged = [_judged(record, event, current, replied) for record in records if os.path.isdir(record["clone"][0])]
    held = [finding for verdict, _ in judged for finding in verdict.held]
    for verdict, _ in judged:
        verdict.record(refused=bool(held), is_first=not event.continues)
    told = [finding for verdict, _ in judged for finding in verdict.told]
    notices = [
        unchecked,
        *(notice for _, notice in judged),
        explain(told),
        *(_failing_notice(clone, current) for clone in home),
    ]
    if held and _may_send_back(event, records, held):
        reason = f"{_SENT_BACK}\n\n{explain(held, way_out(event.host))}"
        return Answer("block", reason)
    if held:
        notices.append(f"git lessons: the turn ended with a lesson still broken.\n{explain(held, way_out(None))}")
    return Answer(notice="\n".join(filter(None, notices)), broken=lesson_ids([*held, *told]))


def _judged(record: Document, event: Event, current: Current, replied: int) -> tuple[Verdict, str]:
    clone, agent = Clone(*record["clone"]), event.host
    snapshot = current.of(clone)
    # For a lesson that arrived in mid-turn the baseline cannot tell the agent's changes from the person's.
    lessons = [lesson for lesson in snapshot.lessons if lesson.id in record["lessons"] and lesson.binds_on(agent)]
    changed = changed_since(clone, record, lessons) if clone.git_dir else []
    folder = os.path.join(clone.root, FOLDER, "")
    ours = [action for action in changed if action.path.startswith(folder)]
    changed = [action for action in changed if not action.path.startswith(folder)]
    facts = NO_FACTS
    if changed and any(lesson.has_check("run", "together") for lesson in lessons):
        paths = [os.path.relpath(action.path, clone.root) for action in changed]
        facts = progress.facts_of(clone, snapshot.default_ref)._replace(handed_over=paths)
    if changed and any("only" in check for lesson in lessons for _, check in lesson.each_check()):
        changed = progress.with_ages(clone, changed, snapshot.default_ref)
    judges_commits = clone.git_dir and any(lesson.has_check("message", "path") for lesson in lessons)
    made = commits_made(clone, record) if judges_commits else []
    committed = commit_actions(clone, ["--no-walk", *made], lessons) if made else []
    reply = event.reply[replied:] if event.continues and host_named(agent).joins_replies else event.reply
    # The changes come after the finish, since the facts have already weighed them against the runs.
    actions = [Finish(clone.root, "turn"), Reply(clone.root, reply), *changed, *committed]
    findings = judge(lessons, actions, clone.root, agent, facts)
    return Verdict.of(clone, findings, "turn", f"{event.session}/{record['turn']}"), _unsigned_notice(clone, ours)


def _failing_notice(clone: Clone, current: Current) -> str:
    """It goes by the last run. A hook never runs a case."""
    verification = Verification(clone)
    failing = [lesson.name for lesson in current.of(clone).lessons if verification.state_of(lesson) == "failing"]
    if not failing:
        return ""
    names = f"{listing(failing, 'and')} {'is' if len(failing) == 1 else 'are'}"
    return plain(f"git lessons: {names} failing. To try again: git lessons test")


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
    sent = {
        "sent_back": record["sent_back"] + 1,
        "replied": len(event.reply),
        "to_undo": [f.match.subject for f in held if f.match.subject.startswith("write:")],
    }
    try:
        turns.save(Clone(*record["clone"]), event.session, record | sent)
    except OSError:  # with no count to go by, once is all that is sure to end
        return not event.continues
    return True
