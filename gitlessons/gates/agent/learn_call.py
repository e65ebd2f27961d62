"""The learning side of the agent hook, around a tool call. No failure here changes the verdict."""

from gitlessons.hosts.events import Answer, Event
from gitlessons.learning import fingerprints, provenance_calls
from gitlessons.learning.session import Call, Session
from gitlessons.model.actions import UNKNOWN, Action, Run, Write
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
    matching = []
    if event.moment == "before-tool" and any(lesson.when for lesson in lessons):
        from gitlessons.learning import reminders

        matching = reminders.for_actions(lessons, actions, session.clone.root)
    return answer.adding(context=remind(session, matching))


def remind(session: Session, lessons: list[Lesson]) -> str:
    """A check speaks for itself when it is broken."""
    if not (new := session.remind_of([lesson.id for lesson in lessons if not lesson.checks])):
        return ""
    from gitlessons.gates.agent.brief import reminder_text

    return reminder_text([lesson for lesson in lessons if lesson.id in new], session.clone)


def _before_tool(event: Event, session: Session, actions: list[Action], answer: Answer) -> None:
    clone = session.clone
    is_refused = answer.verdict == "block"
    fingerprint = fingerprints.exact(clone, event.subject)
    shapes = [] if is_refused else _shapes_of(actions)
    call = Call(id=event.call, fingerprint=fingerprint, shapes=shapes, asked=[])
    if event.moment == "asking":
        # Of several calls at once, this is the one that the person is asked about.
        same = [each for each in session.calls() if each["fingerprint"] == fingerprint]
        session.note_call(same[-1] if same else call)
        return
    call["asked"] = list(answer.asked)
    session.note_call(call, running=True, **provenance_calls.noted(actions, is_refused))
    if scheduled := event.scheduled:
        session.append("scheduled", *(fingerprints.exact(clone, prompt) for prompt in scheduled))
    if not is_refused:
        _note_first_writes(session, actions)
    session.add_new("went_against", [*answer.broken, *answer.asked])
    session.note_broken(list(answer.broken))


def _shapes_of(actions: list[Action]) -> list[str]:
    if not any(isinstance(action, Run) for action in actions):
        return []
    from gitlessons.learning.shapes import shapes_of

    return shapes_of(actions)


def _note_first_writes(session: Session, actions: list[Action]) -> None:
    """The state of each file before this turn changes it, to tell if the person puts it back."""
    clone = session.clone
    writes = [each for each in actions[:_MOST_FILES] if isinstance(each, Write) and not each.tree]
    paths = [relative(write.path, clone.root) for write in writes]
    known = dict(session.get("before", []))
    if new := [path for path in paths if path and UNKNOWN not in path and path not in known]:
        session.append("before", *([path, fingerprints.of_file(clone, path)] for path in new))


def _after_tool(event: Event, session: Session, actions: list[Action]) -> None:
    from gitlessons.state import refusals

    if steps := _steps(event.result, actions):
        session.append("steps", *steps)
    if event.was_changed_by_person:
        from gitlessons.learning import signals

        fingerprint = fingerprints.exact(session.clone, str(event.input.get("file_path")))
        signals.record(session.clone, "draft-edited", fingerprint, session.where)
    for call in session.calls():
        if call["id"] == event.call and call["asked"]:
            session.note_answer(call["asked"], allowed=True)
            for lesson_id in call["asked"]:  # it has run, so nothing waits to be allowed
                refusals.forget(session.clone, lesson_id, session.id)
            break


def _steps(result: str, actions: list[Action]) -> list[tuple[str, bool]]:
    from gitlessons.learning.shapes import EDIT, shapes_of

    shapes = shapes_of(actions)
    steps = []
    if any(isinstance(each, Write) and not each.captured for each in actions):
        steps.append((EDIT, True))
    if result == "passed":
        steps += [(shape, True) for shape in shapes]
    elif result == "failed" and shapes:  # nothing shows how far the line got
        steps.append((shapes[-1], False))
    return steps
