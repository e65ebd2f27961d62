"""Noting, from a session's events, when its calls that can write start and end."""

import os

from gitlessons.hosts.events import Event
from gitlessons.hosts.host import host_named
from gitlessons.model.actions import Action, Run
from gitlessons.model.digest import digest
from gitlessons.shell.reach import Reach
from gitlessons.state import write_calls
from gitlessons.state.clone import Clone

_MOST_PATHS = 100  # past this, a call counts as one that may write anywhere


def note_start(
    clone: Clone, event: Event, actions: list[Action], reach: Reach, roots: list[str]
) -> None:
    """`roots` are the work trees that the call happens in."""
    is_anywhere = reach.is_anywhere or len(reach.written) + len(reach.removed) > _MOST_PATHS
    fields = {
        "id": _id_of(event),
        "subject": _subject_of(event),
        "written": [os.path.realpath(path) for path in reach.written[:_MOST_PATHS]],
        "removed": [_in_real_folder(path) for path in reach.removed[:_MOST_PATHS]],
        "roots": roots if is_anywhere else [],
        "is_background": any(isinstance(action, Run) and action.background for action in actions),
        "is_subagents": event.is_made_by_machine,
        "may_be_refused": host_named(event.adapter).hides_refusals,
    }
    write_calls.note(clone, event.session, "started", fields)


def note_question(clone: Clone, event: Event) -> None:
    write_calls.note(clone, event.session, "asked", _subject_of(event))


def running_like(clone: Clone, event: Event) -> list[str]:
    """The ids of the calls that an event which has none may be about."""
    subject = _subject_of(event)
    calls = write_calls.of_session(clone, event.session)
    return [call.id for call in calls if call.end is None and call.subject == subject]


def note_progress(clone: Clone, event: Event) -> None:
    """For any event but the one before a tool call, and the start of a turn."""
    if not write_calls.has_any(clone, event.session):
        return
    if event.moment == "asking":
        note_question(clone, event)
    for line in _lines_for(event):
        write_calls.note(clone, event.session, *line, sent_by=event.sent_by)


def _lines_for(event: Event) -> list[tuple[str, *tuple[object, ...]]]:
    if event.moment == "after-tool":
        return [_end_of_call(event)]
    if event.moment == "declined":
        return [
            *(("declined", call_id) for call_id, _ in event.declined),
            ("batch_ended", event.finished),
        ]
    if event.moment == "prompt":
        return [("exited", call_id) for call_id in event.finished]
    if event.moment == "turn-end":
        return [("turn_ended", event.tasks)]
    if event.moment == "interrupt":
        return [("turn_began",)]
    if event.moment == "session" and not event.continues:
        return [("session_began",)]
    return []


def _end_of_call(event: Event) -> tuple[str, *tuple[object, ...]]:
    if event.ended_at:
        return "ended_earlier", _id_of(event), event.ended_at
    if event.result == "background":
        return "detached", _id_of(event), event.task
    return "returned", _id_of(event), event.seconds


def _id_of(event: Event) -> str:
    """Gemini CLI and Copilot CLI give a call none."""
    return event.call or _subject_of(event)


def _subject_of(event: Event) -> str:
    return digest(ascii(event.subject).encode())


def _in_real_folder(path: str) -> str:
    """Removing a link leaves what it points to alone."""
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)
