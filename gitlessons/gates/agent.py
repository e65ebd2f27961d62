"""The agent hook: one payload in, at most one JSON answer out, and always exit status 0."""

import json
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gitlessons.gates import listening_to_calls, relaying
from gitlessons.gates.before_tool import before_tool
from gitlessons.gates.current import Current
from gitlessons.gates.machine import Machine
from gitlessons.gates.observing import after_call
from gitlessons.gates.owners import by_clone, home_of
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import TIMEOUT, Host, host_named, sender_of
from gitlessons.learning.session import Session
from gitlessons.model.actions import Action, Read, Tool
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.text import plain
from gitlessons.state import activity, passes, store, turns
from gitlessons.state.clone import Clone, enclosing

_DEADLINE = TIMEOUT - 5
_REBUILD_PATIENCE = 10
MAX_PAYLOAD = 25_000_000


def main(name: str, entry: str) -> None:
    """`entry` tells the settings entry that called us from any other of ours."""
    host = host_named(name)
    event = _unread(host)
    try:
        signal.signal(signal.SIGALRM, _give_up)
        signal.alarm(_DEADLINE)
        content = sys.stdin.buffer.read(MAX_PAYLOAD + 1)
        payload = json.loads(content) if len(content) <= MAX_PAYLOAD else _start_of(content)
        host = sender_of(payload, name)
        event = _unread(host)
        event = host.read_event(payload)
        if len(content) > MAX_PAYLOAD and event.moment != "after-tool":
            raise PayloadError(f"the hook's input is larger than {MAX_PAYLOAD:,} bytes")
        answer = _answer(event, payload.get("timestamp"), entry)
    except Exception as error:  # whatever went wrong, a crash would let the call through unchecked
        answer = _failure(event, error)
    signal.alarm(0)
    if output := host.render(event, answer):
        sys.stdout.write(json.dumps(output))


class PayloadError(Exception):
    pass


def _start_of(content: bytes) -> Document:
    """Enough of a payload that is too large to tell where it is from. The rest is read, or the host would fail."""
    while sys.stdin.buffer.read(1_000_000):
        pass
    fields = re.findall(rb'"(?:cwd|hook_event_name|session_id|timestamp)" *: *"(?:[^"\\]|\\.)*"', content[:10_000])
    return dict(json.loads(b"{%b}" % b",".join(reversed(fields))))


def _unread(host: Host) -> Event:
    """A payload that cannot be read may be a tool call's."""
    name = next(name for name, moment in host.moments.items() if moment == "before-tool")
    return Event(
        host.name, "before-tool", name, "", "", ".", False, "", "", {}, os.environ.get("CLAUDE_PROJECT_DIR", "")
    )


class DeadlineError(Exception):
    """Apart from our other errors, so that no handler on the way up can swallow it."""


def _give_up(*_: object) -> None:
    raise DeadlineError(f"checking took more than {_DEADLINE} seconds")


def _failure(event: Event, error: Exception) -> Answer:
    with suppress(OSError):
        if not isinstance(error, LessonsError) and not _home(event):
            return Answer()
    cause = str(error) if isinstance(error, (LessonsError, PayloadError)) else f"{type(error).__name__}: {error}"
    text = plain(f"git lessons could not check this: {cause}. To find out more, run: git lessons doctor")
    verdict = "block" if host_named(event.host).why_not_ask(event, []) else "ask"
    return Answer(verdict, text, notice=text) if event.moment == "before-tool" else Answer(notice=text)


def _home(event: Event) -> list[Clone]:
    """The repository that the agent is in or, if it has wandered out of any with lessons, the one it started in."""
    return home_of(event.directory, event.project)


def _discover(event: Event) -> None:
    """A new clone on an old branch, or with a sparse checkout, shows no sign of its lessons on disk."""
    from gitlessons.repo import history
    from gitlessons.repo.git import Git

    clone = next(enclosing(event.directory), None)
    with suppress(OSError, LessonsError):
        if clone and not clone.has_lessons() and history.has_policy_at_a_tip(Git(clone.root)):
            store.create(clone)


def _answer(event: Event, time: object, entry: str) -> Answer:
    if not event.moment or (event.moment == "declined" and not event.declined):
        return Answer()
    if event.moment == "session":
        _discover(event)
    home, current, host = _home(event), Current(_REBUILD_PATIENCE), host_named(event.host)
    keeper = home[0] if home and not activity.is_probe() else None
    if keeper and not relaying.is_first_to_hear(keeper, event, time, entry):
        return Answer()
    for late in relaying.late_events(keeper, event) if keeper and host.reports_results_late else ():
        _attend(late, home, current)
    answer, actions = _attend(event, home, current)
    if keeper and host.reports_results_late and event.moment == "before-tool" and not answer.verdict:
        relaying.await_result(keeper, event, actions)
    answer = answer.adding(notice="\n".join(plain(f"git lessons: {warning}") for warning in current.warnings))
    return relaying.with_context_in_time(keeper, event, answer) if keeper else answer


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
