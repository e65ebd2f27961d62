"""What one event of an agent's leads to: the verdict first, and then learning from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from gitlessons.changes.real_world import RealWorld
from gitlessons.gates.agent import delivery, learn_call, reports
from gitlessons.gates.agent.before_tool import before_tool
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.hosts.tools import is_unknown
from gitlessons.learning.session import Session
from gitlessons.model.actions import Action, Push, Run, Tool, Write
from gitlessons.model.errors import LessonsError, OtherOwnerError, in_words
from gitlessons.model.text import plain
from gitlessons.shell.reach import reach_of
from gitlessons.shell.world import World
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import by_clone, home_of
from gitlessons.state import activity, store
from gitlessons.state.clone import Clone, enclosing

_REBUILD_PATIENCE = 10


def _discover(event: Event) -> None:
    """A new clone on an old branch, or with a sparse checkout, shows no lessons on disk."""
    from gitlessons.repo import history
    from gitlessons.repo.git import Git

    clone = next(enclosing(event.directory), None)
    with suppress(OSError, LessonsError):
        if clone and not clone.has_lessons() and history.has_policy_at_a_tip(Git(clone.root)):
            store.create(clone)


def answer_to(event: Event, time: object, entry: str) -> Answer:
    if not event.moment:
        return Answer()
    if event.moment == "declined" and not event.declined:
        # A batch of calls has ended, and that is all.
        home = home_of(event.directory, event.project)
        _note_progress(event, home)
        for clone in home:
            reports.note_batch(clone, event)
        return Answer()
    if event.moment == "session":
        _discover(event)
    home = home_of(event.directory, event.project)
    snapshots = Snapshots(_REBUILD_PATIENCE)
    keeper = home[0] if home and not activity.is_probe() else None
    if keeper and not delivery.is_first_to_hear(keeper, event, time, entry):
        return Answer()
    try:
        if keeper and host_named(event.adapter).reports_results_late:
            answer = _handle_with_late_results(event, home, snapshots)
        elif keeper and host_named(event.adapter).background_moments:
            answer = reports.in_order(event, home, lambda each: _handle(each, home, snapshots))
        else:
            answer, _ = _handle(event, home, snapshots)
    except OtherOwnerError as error:
        if event.moment == "before-tool" and not _only_reads(event):
            raise
        answer = Answer()
        snapshots.warnings = [f"no lesson is checked, because {in_words(error)}"]
    answer = _with_warnings(answer, event, keeper, snapshots.warnings)
    return delivery.with_context_in_time(keeper, event, answer) if keeper else answer


def _only_reads(event: Event) -> bool:
    actions = host_named(event.adapter).actions(event, World(event.directory))
    pushes = any(isinstance(action, Push) for action in actions)
    return not reach_of(actions).can_write and not pushes


def _with_warnings(
    answer: Answer, event: Event, keeper: Clone | None, warnings: list[str]
) -> Answer:
    """Each is given once a session.

    Where the host shows the person nothing, the agent has to pass it on.
    """
    new = [
        warning for warning in warnings if not keeper or delivery.is_news(keeper, event, warning)
    ]
    text = "\n".join(plain(f"git lessons: {warning}") for warning in new)
    if text and not host_named(event.adapter).shows_notices:
        return answer.adding(context=f"Tell the person this. {text}")
    return answer.adding(notice=text)


def _handle_with_late_results(event: Event, home: list[Clone], snapshots: Snapshots) -> Answer:
    from gitlessons.gates.agent import late_results

    told = [_handle(late, home, snapshots)[0] for late in late_results.late_events(home[0], event)]
    answer, actions = _handle(event, home, snapshots)
    if event.moment == "before-tool" and not answer.verdict:
        late_results.await_result(home[0], event, actions)
    if event.moment in ("before-tool", "after-tool"):
        for each in told:
            answer = answer.adding(context=each.context)
    return answer


def _note_progress(event: Event, home: list[Clone]) -> None:
    if event.moment == "before-tool":
        return
    from gitlessons.gates.agent import call_times

    for clone in home:
        with suppress(OSError):
            call_times.note_progress(clone, event)


def _handle(event: Event, home: list[Clone], snapshots: Snapshots) -> tuple[Answer, list[Action]]:
    _note_progress(event, home)
    for clone in home:
        activity.note_run(clone, f"{event.host}-{event.moment}")
        if event.client:
            activity.note_run(clone, event.client)
        with suppress(OSError):
            _settle_questions(event, clone)
    session = Session(home[0], event.session) if home and not activity.is_probe() else None
    # A lesson that the person has just kept holds for this very call.
    if session and _has_unsettled(session, event):
        from gitlessons.learning import settling

        with _learning(snapshots):
            is_last_chance = event.moment == "turn-end" or _is_next_turn(event, session)
            settling.settle(session, is_last_chance=is_last_chance)
    allowed = _settle_allowing(event, session, snapshots) if session else Answer()
    is_of_interest = event.tool and (home or event.moment == "before-tool")
    actions = (
        host_named(event.adapter).actions(event, RealWorld(snapshots)) if is_of_interest else []
    )
    if session and event.moment == "before-tool" and is_unknown(event.tool):
        _note_unknown_tool(session.clone, event, actions)

    def learning_from(verdict: Answer) -> Answer:
        answer = verdict.adding(notice=allowed.notice)
        if session:
            with _learning(snapshots):
                answer = _listen(event, session, snapshots, actions, answer)
        return answer

    if event.moment == "before-tool":
        return _before_tool(event, actions, home, snapshots, learning_from), actions
    return learning_from(_verdict(event, actions, home, snapshots)), actions


def _settle_questions(event: Event, clone: Clone) -> None:
    is_too_soon = event.moment in ("asking", "declined") or event.is_ahead_of_report
    if is_too_soon or not store.exists(clone, store.ALLOWANCES):
        return
    from gitlessons.state import allowances

    ran = event.call if event.moment == "after-tool" else None
    allowances.settle_questions(clone, event.session, ran)


def _note_unknown_tool(clone: Clone, event: Event, actions: list[Action]) -> None:
    """For doctor, if it looks like a shell or a write."""
    from gitlessons.hosts.mcp.unknown import is_named_for_changes
    from gitlessons.state import unknown_tools

    if Tool(event.directory, event.tool) not in actions:
        return  # its adapter has read it as another tool
    was_judged = any(isinstance(action, (Run, Write)) for action in actions)
    if was_judged or is_named_for_changes(event.tool):
        unknown_tools.note(clone, unknown_tools.UnknownTool(event.adapter, event.tool, was_judged))


def _settle_allowing(event: Event, session: Session, snapshots: Snapshots) -> Answer:
    """What the person has just allowed is allowed for this very call."""
    if session.get("allowing") and event.moment in ("prompt", "before-tool", "turn-end"):
        from gitlessons.gates.agent import chat_allow

        with _learning(snapshots):
            return chat_allow.settle(event, session.clone, snapshots)
    return Answer()


def _has_unsettled(session: Session, event: Event) -> bool:
    if event.moment not in ("prompt", "before-tool", "turn-end"):
        return False
    return bool(session.get("answers") or (session.get("heard") and event.moment != "before-tool"))


def _listen(
    event: Event, session: Session, snapshots: Snapshots, actions: list[Action], answer: Answer
) -> Answer:
    if event.moment in learn_call.MOMENTS:
        in_force = snapshots.of(session.clone, actions).lessons
        lessons = [lesson for lesson in in_force if lesson.binds_on(event.host)]
        return learn_call.listen(event, session, lessons, actions, answer)
    from gitlessons.gates.agent import learn_turn

    return learn_turn.listen(event, session, snapshots, answer)


def _is_next_turn(event: Event, session: Session) -> bool:
    """After an interruption, no Stop comes."""
    return event.moment == "prompt" and event.turn != session.get("turn")


@contextmanager
def _learning(snapshots: Snapshots) -> Iterator[None]:
    """Whatever goes wrong here, the verdict stands.

    Where .git is read-only there is nowhere to learn.
    """
    try:
        yield
    except OSError:
        pass
    except Exception as error:
        snapshots.warnings.append(f"could not learn from this: {error}")


def _verdict(
    event: Event, actions: list[Action], home: list[Clone], snapshots: Snapshots
) -> Answer:
    if event.moment == "after-tool":
        from gitlessons.gates.agent.required_runs import after_call

        return Answer(context=after_call(event, actions, home, snapshots))
    is_around_turn = event.moment in ("session", "subagent", "prompt", "turn-end")
    if not (home and is_around_turn):
        return Answer()
    if event.moment == "turn-end":
        from gitlessons.gates.agent import turn_end

        return turn_end.end(event, home, snapshots)
    # It starts git, which the path before a tool avoids.
    from gitlessons.gates.agent import turn_start

    return turn_start.start(event, home, snapshots)


def _before_tool(
    event: Event,
    actions: list[Action],
    home: list[Clone],
    snapshots: Snapshots,
    learning_from: Callable[[Answer], Answer],
) -> Answer:
    grouped = by_clone(actions, home)
    reports.wait(event, [clone for clone in grouped if clone not in home])
    _note_visits(event, list(grouped), home)
    reach = reach_of(actions)
    if activity.is_probe() or not reach.may_change_files:
        return learning_from(before_tool(event, actions, grouped, snapshots))
    from gitlessons.gates.agent.before_write import BeforeWrite

    with BeforeWrite(event, reach, list(grouped)) as write:
        answer = learning_from(before_tool(event, actions, grouped, snapshots))
        if answer.verdict != "block":
            write.go_ahead(actions, home, snapshots, is_asked=answer.verdict == "ask")
    return answer


def _note_visits(event: Event, clones: list[Clone], home: list[Clone]) -> None:
    """An answer in chat has to find what was refused in other repositories."""
    others = [clone.root for clone in clones if clone not in home[:1]]
    if home and others and not activity.is_probe():
        with suppress(OSError):
            Session(home[0], event.session).add_new("visited", others)
