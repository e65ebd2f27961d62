"""The learning side of the agent hook, around a turn. A failure here never changes the verdict."""

import os
import time
from functools import partial

from gitlessons.gates.agent import chat_allow
from gitlessons.gates.agent.learn_call import remind
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.judge import triggers
from gitlessons.learning import (
    conversation,
    fingerprints,
    given,
    habits,
    model_queue,
    notices,
    reminders,
    settling,
    signals,
    statistics,
    watching,
    worker_calls,
)
from gitlessons.learning.session import Call, Session
from gitlessons.model.lesson import INBOX, Lesson
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import counts, errands, outbox, sessions
from gitlessons.state.sessions import Where
from gitlessons.state.snapshot import Snapshot


def listen(event: Event, session: Session, snapshots: Snapshots, answer: Answer) -> Answer:
    if event.moment == "prompt" and not _is_a_machines(event, session):
        heard = chat_allow.hear(event, session)
        answer = answer.adding(heard.context, heard.notice)
    if event.moment == "turn-end" and not answer.verdict:
        chat_allow.note_question(event, session)
    if session.clone.external_state:
        return answer.adding(context=_only_remind(event, session, snapshots))
    if event.moment == "prompt":
        session.add_new("briefed", list(answer.briefed))
        return answer.adding(context=_prompt(event, session, snapshots))
    if event.moment == "session":
        _start_session(event, session, answer)
    if event.moment in ("declined", "interrupt"):
        answer = answer.adding(context=_declined(event, session, snapshots))
    if event.moment == "interrupt" or (event.moment == "turn-end" and not answer.verdict):
        session.add_new("went_against", list(answer.broken))
        session.note_broken(list(answer.broken))
        return answer.adding(notice=_end_turn(event, session, snapshots.settings(session.clone)))
    return answer


def _binding(
    event: Event, session: Session, snapshots: Snapshots, wanted: set[str] | None = None
) -> list[Lesson]:
    lessons = snapshots.filed_under(session.clone, wanted).lessons
    return [lesson for lesson in lessons if lesson.binds_on(event.host)]


def _reminders(event: Event, session: Session, snapshots: Snapshots) -> str:
    lessons = _binding(event, session, snapshots, {triggers.PROMPT})
    return remind(session, reminders.for_prompt(lessons, event.prompt))


def _only_remind(event: Event, session: Session, snapshots: Snapshots) -> str:
    """Nothing is learned in a place that has no lessons of its own."""
    if event.moment == "session":
        sessions.forget_old(session.clone)
    if event.moment != "prompt" or event.continues:
        return ""
    session.set(reminded=[])
    return _reminders(event, session, snapshots)


def _start_session(event: Event, session: Session, answer: Answer) -> None:
    session.set(briefed=list(answer.briefed), reminded=[])
    if not event.continues:
        sessions.forget_old(session.clone)
        signals.expire(session.clone)
        errands.resume(session.clone)
        watching.before_turn(session.clone, session.id)


def _is_a_machines(event: Event, session: Session) -> bool:
    """As far as is known before the transcript has the prompt."""
    if event.continues or event.is_made_by_machine:
        return True
    scheduled = session.get("scheduled", [])
    return bool(scheduled) and fingerprints.exact(session.clone, event.prompt) in scheduled


def _prompt(event: Event, session: Session, snapshots: Snapshots) -> str:
    if _is_a_machines(event, session):
        session.set(running=True)
        return ""
    if event.turn != session.get("turn") or not event.turn:
        _start_turn(event, session, snapshots)
    lessons = partial(_binding, event, session, snapshots)
    context = conversation.hear_prompt(session, event.prompt, lessons)
    return f"{context}\n{_reminders(event, session, snapshots)}".strip()


def _start_turn(event: Event, session: Session, snapshots: Snapshots) -> None:
    watching.before_turn(session.clone, session.id)
    number = _count_turn(event, session, snapshots)
    session.take("proposing_at", 0)
    session.set(
        turn=event.turn,
        number=number,
        began_at=time.time(),
        transcript=event.transcript,
        running=True,
        steps=[],
        before=[],
        reminded=[],
        broken=[],
        is_corrected=False,
        host=event.host,
        has_read=False,
        folders=[event.project, event.directory],
    )


def _count_turn(event: Event, session: Session, snapshots: Snapshots) -> int:
    """Returns its number."""
    snapshot, told = snapshots.settings(session.clone), set(session.get("briefed", []))
    briefed = list(dict.fromkeys(filter(told.__contains__, snapshot.ids.split())))
    with counts.editing(session.clone) as counted:
        # Lessons that an earlier turn has met have their baseline, and need not be decoded.
        in_force = f"{snapshot.digest} {event.host}"
        unmet = [] if counted.data.get("met") == in_force else _binding(event, session, snapshots)
        number = statistics.add_turn(session.clone, counted, unmet)
        counted.data["met"] = in_force
        where = Where(session=session.id, turn=event.turn, number=number)
        given.add(session.clone, counted, where, "brief", briefed, briefed)
    return number


def _declined(event: Event, session: Session, snapshots: Snapshots) -> str:
    """Returns what the model needs to know."""
    calls, context = session.calls(), ""
    lessons = partial(_binding, event, session, snapshots)
    for call_id, words in event.declined:
        call = next((each for each in reversed(calls) if call_id in ("", each["id"])), None)
        if call is None:
            fingerprint = fingerprints.exact(session.clone, call_id)
            call = Call(id=call_id, fingerprint=fingerprint, shapes=[], asked=[])
        session.set(is_corrected=True)
        session.note_answer(call["asked"], allowed=False)
        habits.note_decline(session.clone, call, session.where, session.get("steps", []))
        if words:
            said = fingerprints.exact(session.clone, words)
            session.append("said_in_refusal", said)
            context = conversation.hear_words(session, words, said, lessons) or context
    return context


def _end_turn(event: Event, session: Session, snapshot: Snapshot) -> str:
    """An interrupted turn shows nothing, so its notices wait for the next, in any session."""
    clone = session.clone
    host = host_named(event.adapter)
    if event.moment == "turn-end":
        _catch_up(session)
    steps = session.take("steps", [])
    scheduled = [fingerprints.exact(clone, prompt) for prompt in event.scheduled]
    scheduled = list(dict.fromkeys([*session.get("scheduled", []), *scheduled]))
    session.set(running=False, has_replied=True, scheduled=scheduled, credited=[], draft="")
    watching.after_turn(
        clone, dict(session.take("before", [])), session.where, host.memory_files(event)
    )
    habits.note_steps(clone, steps, session.where)
    if event.moment == "interrupt":
        outbox.release(clone, session.id)
        if errands.waiting(clone, session.id):
            errands.add(clone, "", "release", interrupted=session.id)
        return ""
    if not session.get("is_corrected"):
        _credit_procedures(session, steps)
    _offer_inbox(session)
    _see_to_jobs(session, snapshot)
    if not host.shows_notices:
        outbox.release(clone, session.id)
        return ""
    return notices.notices(session, event.reply, host.shows_who_typed)


def _catch_up(session: Session) -> None:
    """The worker has usually finished long before the turn does."""
    if not errands.finish(session.clone, session.id):
        session.tell("git lessons has not finished with what you said. Its card will come later.")
    settling.settle(Session(session.clone, session.id), is_last_chance=True)


def _credit_procedures(session: Session, steps: habits.Steps) -> None:
    credited, procedure = habits.credit_procedures(session.clone, steps, session.id)
    if not credited:
        return
    draft = ""
    if procedure:
        result = worker_calls.run(session.clone, "procedure", steps=procedure, session=session.id)
        draft = result["id"]
    session.set(credited=credited, draft=draft)


def _offer_inbox(session: Session) -> None:
    """A command in a sandbox could post no card."""
    inbox = os.path.join(session.clone.root, INBOX)
    names = os.listdir(inbox) if os.path.isdir(inbox) else []
    reported = [name.removesuffix(".yaml") for name in names if name.endswith(".yaml")]
    if reported:
        worker_calls.run(session.clone, "offer", session=session.id, ids=reported)


def _see_to_jobs(session: Session, snapshot: Snapshot) -> None:
    clone = session.clone
    if snapshot.model and model_queue.waiting(clone) and model_queue.left_today(clone) > 0:
        worker_calls.start(clone, "distil")
