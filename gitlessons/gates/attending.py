"""What one event of an agent's leads to: the verdict first, and then learning from it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gitlessons.gates import listening_to_calls, relaying
from gitlessons.gates.before_tool import before_tool
from gitlessons.gates.current import Current
from gitlessons.gates.machine import Machine
from gitlessons.gates.owners import by_clone, home_of
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.learning.session import Session
from gitlessons.model.actions import Action, Read, Tool
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import plain
from gitlessons.state import activity, passes, store, turns
from gitlessons.state.clone import Clone, enclosing

_REBUILD_PATIENCE = 10


def _discover(event: Event) -> None:
    """A new clone on an old branch, or with a sparse checkout, shows no sign of its lessons on disk."""
    from gitlessons.repo import history
    from gitlessons.repo.git import Git

    clone = next(enclosing(event.directory), None)
    with suppress(OSError, LessonsError):
        if clone and not clone.has_lessons() and history.has_policy_at_a_tip(Git(clone.root)):
            store.create(clone)


def answer_to(event: Event, time: object, entry: str) -> Answer:
    if not event.moment or (event.moment == "declined" and not event.declined):
        return Answer()
    if event.moment == "session":
        _discover(event)
    home, current, host = home_of(event.directory, event.project), Current(_REBUILD_PATIENCE), host_named(event.host)
    keeper = home[0] if home and not activity.is_probe() else None
    if keeper and not relaying.is_first_to_hear(keeper, event, time, entry):
        return Answer()
    is_late = keeper and host.reports_results_late
    answer = _attend_late(event, home, current) if is_late else _attend(event, home, current)[0]
    answer = answer.adding(notice="\n".join(plain(f"git lessons: {warning}") for warning in current.warnings))
    return relaying.with_context_in_time(keeper, event, answer) if keeper else answer


def _attend_late(event: Event, home: list[Clone], current: Current) -> Answer:
    from gitlessons.gates import late_results

    for late in late_results.late_events(home[0], event):
        _attend(late, home, current)
    answer, actions = _attend(event, home, current)
    if event.moment == "before-tool" and not answer.verdict:
        late_results.await_result(home[0], event, actions)
    return answer


def _attend(event: Event, home: list[Clone], current: Current) -> tuple[Answer, list[Action]]:
    for clone in home:
        activity.note_run(clone, f"{event.host}-{event.moment}")
        with suppress(OSError):
            if event.moment not in ("asking", "declined"):
                passes.settle_questions(clone, event.session, event.call if event.moment == "after-tool" else None)
    session = Session(home[0], event.session) if home and not activity.is_probe() else None
    # A lesson that the person has just kept holds for this very call.
    if session and event.moment in ("prompt", "before-tool", "turn-end") and _has_unsettled(session, event):
        from gitlessons.learning import conversation

        with _learning(current):
            conversation.settle(session, is_last_chance=event.moment == "turn-end" or _is_next_turn(event, session))
    is_of_interest = event.tool and (home or event.moment == "before-tool")
    actions = host_named(event.host).actions(event, Machine(current)) if is_of_interest else []
    answer = _verdict(event, actions, home, current)
    if session:
        with _learning(current):
            answer = _listen(event, session, current, actions, answer)
    return answer, actions


def _has_unsettled(session: Session, event: Event) -> bool:
    return bool(session.get("answers") or (session.get("heard") and event.moment != "before-tool"))


def _listen(event: Event, session: Session, current: Current, actions: list[Action], answer: Answer) -> Answer:
    if event.moment in listening_to_calls.MOMENTS:
        lessons = [lesson for lesson in current.of(session.clone, actions).lessons if lesson.binds_on(event.host)]
        return listening_to_calls.listen(event, session, lessons, actions, answer)
    from gitlessons.gates import listening

    return listening.listen(event, session, current.of(session.clone), answer)


def _is_next_turn(event: Event, session: Session) -> bool:
    """After an interruption, no Stop comes."""
    return event.moment == "prompt" and event.turn != session.get("turn")


@contextmanager
def _learning(current: Current) -> Iterator[None]:
    """Whatever goes wrong here, the verdict stands. Where .git is read-only there is nowhere to learn."""
    try:
        yield
    except OSError:
        pass
    except Exception as error:
        current.warnings.append(f"could not learn from this: {error}")


def _verdict(event: Event, actions: list[Action], home: list[Clone], current: Current) -> Answer:
    if event.moment == "before-tool":
        return _before_tool(event, actions, home, current)
    if event.moment == "after-tool":
        from gitlessons.gates.observing import after_call

        after_call(event, actions, home, current)
    is_around_turn = event.moment in ("session", "subagent", "prompt", "turn-end")
    if not (home and is_around_turn):
        return Answer()
    from gitlessons.gates import turn  # it starts git, which the path before a tool avoids

    return turn.end(event, home, current) if event.moment == "turn-end" else turn.start(event, home, current)


def _before_tool(event: Event, actions: list[Action], home: list[Clone], current: Current) -> Answer:
    grouped = by_clone(actions, home)
    for clone, own in grouped.items():
        changes_it = not all(isinstance(action, (Read, Tool)) for action in own)
        if changes_it and clone.git_dir and not turns.has_begun(clone, event.session) and not activity.is_probe():
            from gitlessons.gates import turn  # once for each work tree that a turn strays into

            with suppress(OSError, LessonsError):  # the end of the turn says so if this is missing
                turn.begin(event, clone, current)
    return before_tool(event, actions, grouped, current)
