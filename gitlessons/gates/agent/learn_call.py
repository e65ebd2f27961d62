"""The learning side of the agent hook, around a tool call. A failure here never changes the verdict."""

from gitlessons.hosts.events import Answer, Event
from gitlessons.learning import fingerprints, provenance_calls, reminders
from gitlessons.learning.session import Session
from gitlessons.learning.shapes import EDIT, shapes_of
from gitlessons.model.actions import UNKNOWN, Action, Write
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Lesson

MOMENTS = ("before-tool", "asking", "after-tool")
_MOST_FILES = 50  # of one call


def listen(
    event: Event, session: Session, lessons: list[Lesson], actions: list[Action], answer: Answer
) -> Answer:
    """Nothing is learned in a place that has no lessons of its own."""
    if not session.clone.external_state and event.moment == "after-tool":
        _after_tool(event, session, actions)
    elif not session.clone.external_state:
        _before_tool(event, session, actions, answer)
    matching = (
        reminders.for_actions(lessons, actions, session.clone.root)
        if event.moment == "before-tool"
        else []
    )
    return answer.adding(context=remind(session, matching))


def remind(session: Session, lessons: list[Lesson]) -> str:
    """A check speaks for itself when it is broken."""
    if not (new := session.remind_of([lesson.id for lesson in lessons if not lesson.checks])):
        return ""
    from gitlessons.gates.agent.brief import reminder_text

    return reminder_text([lesson for lesson in lessons if lesson.id in new], session.clone)


def _before_tool(event: Event, session: Session, actions: list[Action], answer: Answer) -> None:
    clone = session.clone
    call = {
        "id": event.call,
        "fingerprint": fingerprints.exact(clone, event.subject),
        "shapes": shapes_of(actions) if answer.verdict != "block" else [],
    }
    if (
        event.moment == "asking"
    ):  # of several calls at once, this is the one that the person is asked about
        same = [each for each in session.calls() if each["fingerprint"] == call["fingerprint"]]
        session.note_call(same[-1] if same else call | {"asked": []})
        return
    seen = provenance_calls.noted(actions, is_refused=answer.verdict == "block")
    session.note_call(call | {"asked": list(answer.asked)}, running=True, **seen)
    if scheduled := event.scheduled:
        session.append("scheduled", *(fingerprints.exact(clone, prompt) for prompt in scheduled))
    writes = (
        relative(each.path, clone.root)
        for each in actions[:_MOST_FILES]
        if isinstance(each, Write) and not each.tree
    )
    known = dict(session.get("before", []))
    if new := [
        path
        for path in writes
        if path and UNKNOWN not in path and path not in known and answer.verdict != "block"
    ]:
        session.append("before", *([path, fingerprints.of_file(clone, path)] for path in new))
    session.add_new("went_against", [*answer.broken, *answer.asked])
    session.note_broken(list(answer.broken))


def _after_tool(event: Event, session: Session, actions: list[Action]) -> None:
    shapes = shapes_of(actions)
    if event.result in ("passed", "failed"):  # of a line that failed, nothing shows how far it got
        steps = [
            [shape, event.result == "passed"]
            for shape in (shapes if event.result == "passed" else shapes[-1:])
        ]
    else:
        steps = []
    edits = (
        [[EDIT, True]]
        if any(isinstance(each, Write) and not each.captured for each in actions)
        else []
    )
    if steps or edits:
        session.append("steps", *edits, *steps)
    if event.was_changed_by_person:
        from gitlessons.learning import signals

        signals.record(
            session.clone,
            "draft-edited",
            fingerprints.exact(session.clone, str(event.input.get("file_path"))),
            session.where,
        )
    for call in (call for call in session.calls() if call["id"] == event.call and call["asked"]):
        session.note_answer(call["asked"], allowed=True)
        break
