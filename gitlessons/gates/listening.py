"""The learning side of the agent hook. It follows the verdict, and a failure here never changes that."""

import json
import os

from gitlessons.gates.brief import reminder_text
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.learning import (
    conversation,
    errands,
    fingerprints,
    given,
    habits,
    jobs,
    reminders,
    signals,
    statistics,
    watching,
    witness,
)
from gitlessons.learning.session import Session
from gitlessons.learning.shapes import shapes_of
from gitlessons.model.actions import UNKNOWN, Action, Write
from gitlessons.model.globs import relative
from gitlessons.model.lesson import INBOX, Lesson
from gitlessons.model.text import counted
from gitlessons.state import outbox, sessions
from gitlessons.state.snapshot import Snapshot
from gitlessons.state.verification import Verification

_MOST_FILES = 50  # of one call


def listen(event: Event, session: Session, snapshot: Snapshot, actions: list[Action], answer: Answer) -> Answer:
    lessons = [lesson for lesson in snapshot.lessons if lesson.binds_on(event.host)]
    if session.clone.shelter:
        return answer._replace(context=_joined(answer.context, _only_remind(event, session, lessons, actions)))
    context, notice = "", ""
    if event.moment == "session":
        _start_session(event, session, answer)
    elif event.moment == "prompt":
        context = _prompt(event, session, lessons)
    elif event.moment in ("before-tool", "asking"):
        context = _before_tool(event, session, lessons, actions, answer)
    elif event.moment == "after-tool":
        _after_tool(event, session, actions)
    elif event.moment in ("declined", "interrupt"):
        _declined(event, session)
    if event.moment == "interrupt" or (event.moment == "turn-end" and not answer.verdict):
        session.note_broken(list(answer.broken))
        notice = _end_turn(event, session, snapshot)
    return answer._replace(context=_joined(answer.context, context), notice=_joined(answer.notice, notice))


def _joined(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def _only_remind(event: Event, session: Session, lessons: list[Lesson], actions: list[Action]) -> str:
    """Nothing is learned in a place that has no lessons of its own."""
    if event.moment == "session":
        sessions.forget_old(session.clone)
    if event.moment == "prompt" and not event.continues:
        session.set(reminded=[])
        return _remind(session, reminders.for_prompt(lessons, event.prompt))
    is_call = event.moment == "before-tool"
    return _remind(session, reminders.for_actions(lessons, actions, session.clone.root)) if is_call else ""


def _start_session(event: Event, session: Session, answer: Answer) -> None:
    session.set(briefed=list(answer.briefed), reminded=[])
    if not event.continues:
        sessions.forget_old(session.clone)
        signals.expire(session.clone)
        watching.before_turn(session.clone, session.id)


def _prompt(event: Event, session: Session, lessons: list[Lesson]) -> str:
    is_scheduled = fingerprints.exact(session.clone, event.prompt) in session.get("scheduled", [])
    if event.continues or event.is_made_by_machine or is_scheduled:
        session.set(running=True)
        return ""
    if event.turn != session.get("turn") or not event.turn:
        _start_turn(event, session, lessons)
    context = conversation.hear_prompt(session, event.prompt)
    return _joined(context, _remind(session, reminders.for_prompt(lessons, event.prompt)))


def _start_turn(event: Event, session: Session, lessons: list[Lesson]) -> None:
    watching.before_turn(session.clone, session.id)
    number = statistics.count_turn(session.clone, lessons)
    fresh: dict[str, object] = {"steps": [], "before": [], "reminded": [], "broken": [], "is_corrected": False}
    fresh |= {"host": event.host, "has_read": False}
    session.take("proposing_at", 0)
    session.set(turn=event.turn, number=number, transcript=event.transcript, running=True, **fresh)
    briefed = [lesson.id for lesson in lessons if lesson.id in session.get("briefed", [])]
    given.record(session.clone, session.where, "brief", briefed, briefed)


def _remind(session: Session, lessons: list[Lesson]) -> str:
    """A check speaks for itself when it is broken."""
    new = session.remind_of([lesson.id for lesson in lessons if not lesson.checks])
    return reminder_text([lesson for lesson in lessons if lesson.id in new], Verification(session.clone)) if new else ""


def _before_tool(event: Event, session: Session, lessons: list[Lesson], actions: list[Action], answer: Answer) -> str:
    clone = session.clone
    content = event.input.get("command") or event.input.get("file_path") or json.dumps(event.input, sort_keys=True)
    call = {
        "id": event.call,
        "fingerprint": fingerprints.exact(clone, f"{event.tool} {content}"),
        "shapes": shapes_of(actions) if answer.verdict != "block" else [],
    }
    if event.moment == "asking":  # of several calls at once, this is the one that the person is asked about
        same = [each for each in session.get("calls", []) if each["fingerprint"] == call["fingerprint"]]
        session.append("calls", same[-1] if same else call | {"asked": []})
        return ""
    calls = [*session.get("calls", [])[-9:], call | {"asked": list(answer.asked)}]
    session.set(calls=calls, running=True, **witness.noted(actions, is_refused=answer.verdict == "block"))
    if scheduled := event.scheduled:
        session.append("scheduled", *(fingerprints.exact(clone, prompt) for prompt in scheduled))
    writes = (
        relative(each.path, clone.root) for each in actions[:_MOST_FILES] if isinstance(each, Write) and not each.tree
    )
    known = dict(session.get("before", []))
    if new := [
        path for path in writes if path and UNKNOWN not in path and path not in known and answer.verdict != "block"
    ]:
        session.append("before", *([path, watching.state_of(clone, path)] for path in new))
    session.note_broken(list(answer.broken))
    return _remind(session, reminders.for_actions(lessons, actions, clone.root))


def _after_tool(event: Event, session: Session, actions: list[Action]) -> None:
    shapes = shapes_of(actions)
    if event.result in ("passed", "failed"):  # of a line that failed, nothing shows how far it got
        steps = [[shape, event.result == "passed"] for shape in (shapes if event.result == "passed" else shapes[-1:])]
    else:
        steps = []
    edits = [[habits.EDIT, True]] if any(isinstance(each, Write) and not each.captured for each in actions) else []
    if steps or edits:
        session.append("steps", *edits, *steps)
    if event.was_changed_by_person:
        signals.record(
            session.clone,
            "draft-edited",
            fingerprints.exact(session.clone, str(event.input.get("file_path"))),
            session.where,
        )
    for call in (call for call in session.get("calls", []) if call["id"] == event.call and call["asked"]):
        session.note_answer(call["asked"], allowed=True)
        break


def _declined(event: Event, session: Session) -> None:
    calls = session.get("calls", [])
    for call_id, words in event.declined:
        call = next((each for each in reversed(calls) if call_id in ("", each["id"])), None)
        call = call or {"fingerprint": fingerprints.exact(session.clone, call_id), "shapes": [], "asked": []}
        session.set(is_corrected=True)
        session.note_answer(call["asked"], allowed=False)
        habits.note_decline(session.clone, call, session.where, session.get("steps", []))
        if words:
            conversation.hear_words(session, words, fingerprints.exact(session.clone, words))


def _end_turn(event: Event, session: Session, snapshot: Snapshot) -> str:
    """An interrupted turn shows the person nothing, so its letters wait for the next, in any session."""
    clone, steps, host = session.clone, session.take("steps", []), host_named(event.host)
    scheduled = [fingerprints.exact(clone, prompt) for prompt in event.scheduled]
    session.set(
        running=False, scheduled=list(dict.fromkeys([*session.get("scheduled", []), *scheduled])), credited=[], draft=""
    )
    watching.after_turn(clone, dict(session.take("before", [])), session.where, host.memory_files(event))
    habits.note_steps(clone, steps, session.where)
    if event.moment == "interrupt":
        outbox.release(clone, session.id)
        return ""
    credited, procedure = (
        ([], []) if session.get("is_corrected") else habits.credit_procedures(clone, steps, session.id)
    )
    if credited:
        draft = errands.run(clone, "procedure", steps=procedure, session=session.id)["id"] if procedure else ""
        session.set(credited=credited, draft=draft)
    _see_to_jobs(session, snapshot)
    if os.path.isdir(inbox := os.path.join(clone.root, INBOX)):
        errands.run(clone, "offer", ids=[name.removesuffix(".yaml") for name in os.listdir(inbox)], session=session.id)
    if not host.shows_notices:
        outbox.release(clone, session.id)
        return ""
    return conversation.letters(session, event.reply, host.shows_who_typed)


def _see_to_jobs(session: Session, snapshot: Snapshot) -> None:
    waiting = len(jobs.waiting(session.clone))
    if waiting and snapshot.model and jobs.left_today(session.clone) > 0:
        errands.start(session.clone, "distil")
    elif waiting and not snapshot.model and jobs.is_time_to_mention(session.clone):
        session.tell(f"git lessons: {counted(waiting, 'correction')} waiting for a model. See: git lessons signals")
