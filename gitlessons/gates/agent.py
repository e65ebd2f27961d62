"""The agent hook: one payload in, at most one JSON answer out, and always exit status 0."""

import json
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from gitlessons.gates.before_tool import before_tool
from gitlessons.gates.brief import brief
from gitlessons.gates.current import Current
from gitlessons.gates.machine import Machine
from gitlessons.gates.observing import after_call
from gitlessons.gates.owners import by_clone, enforced
from gitlessons.hosts import claude
from gitlessons.hosts.events import Answer, Event
from gitlessons.model.actions import Read, Tool
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import plain
from gitlessons.state import activity, passes, store, turns
from gitlessons.state.clone import Clone, enclosing

# A host lets the call through when a hook times out, so ours has to give up first and ask.
HOST_TIMEOUT = 30
_DEADLINE = 25
_REBUILD_PATIENCE = 10


def main() -> int:
    event = Event("before-tool", "PreToolUse", "", "", ".", False, "", "", {})
    try:
        signal.signal(signal.SIGALRM, _give_up)
        signal.alarm(_DEADLINE)
        event = claude.read_event(json.load(sys.stdin.buffer))
        answer = _answer(event)
    except Exception as error:  # whatever went wrong, a crash would let the call through unchecked
        answer = _failure(event, error)
    signal.alarm(0)
    if output := claude.render(event, answer):
        json.dump(output, sys.stdout)
    return 0


class DeadlineError(Exception):
    """Apart from our other errors, so that no handler on the way up can swallow it."""


def _give_up(*_: object) -> NoReturn:
    raise DeadlineError(f"checking took more than {_DEADLINE} seconds")


def _failure(event: Event, error: Exception) -> Answer:
    with suppress(OSError):
        if not isinstance(error, LessonsError) and not _home(event):
            return Answer()
    cause = str(error) if isinstance(error, LessonsError) else f"{type(error).__name__}: {error}"
    text = plain(f"git lessons could not check this: {cause}. To find out more, run: git lessons doctor")
    return Answer("ask", text, notice=text) if event.moment == "before-tool" else Answer(notice=text)


def _home(event: Event) -> list[Clone]:
    """The repository that the agent is in or, if it has wandered out of any with lessons, the one it started in."""
    places = (os.path.realpath(place) for place in (event.directory, claude.project_directory()) if place)
    return next((clones for place in places if (clones := enforced(list(enclosing(place))))), [])


def _discover(event: Event) -> None:
    """A new clone on an old branch, or with a sparse checkout, shows no sign of its lessons on disk."""
    from gitlessons.repo import history
    from gitlessons.repo.git import Git

    clone = next(enclosing(event.directory), None)
    with suppress(OSError, LessonsError):
        if clone and not clone.has_lessons() and history.has_policy_at_a_tip(Git(clone.root)):
            store.create(clone)


def _answer(event: Event) -> Answer:
    if event.moment == "session":
        _discover(event)
    home, current = _home(event), Current(_REBUILD_PATIENCE)
    for clone in home if event.moment else []:
        activity.note_run(clone, f"{claude.NAME}-{event.moment}")
        with suppress(OSError):
            passes.settle_questions(clone, event.session, event.call if event.moment == "after-tool" else None)
    if event.moment == "before-tool":
        answer = _before_tool(event, home, current)
    elif event.moment == "after-tool":
        after_call(event, home, current)
        answer = Answer()
    else:
        answer = _around_turn(event, home, current) if home and event.moment else Answer()
    notices = [answer.notice, *(plain(f"git lessons: {warning}") for warning in current.warnings)]
    return answer._replace(notice="\n".join(filter(None, notices)))


def _before_tool(event: Event, home: list[Clone], current: Current) -> Answer:
    actions = claude.actions(event, Machine(current))
    grouped = by_clone(actions, home)
    for clone, own in grouped.items():
        changes_it = not all(isinstance(action, (Read, Tool)) for action in own)
        if changes_it and not turns.has_begun(clone, event.session) and activity.PROBE not in os.environ:
            from gitlessons.gates import turn  # once for each work tree that a turn strays into

            with suppress(OSError, LessonsError):  # the end of the turn says so if this is missing
                turn.begin(event, clone, current)
    return before_tool(event, actions, grouped, current)


def _around_turn(event: Event, home: list[Clone], current: Current) -> Answer:
    from gitlessons.gates import turn  # it starts git, which the path before a tool avoids

    if event.moment == "turn-end":
        return turn.end(event, home, current, claude.NAME)
    for clone in home if event.moment != "subagent" else []:
        with suppress(OSError, LessonsError):
            turn.next_turn(event, clone, current)
    if event.moment == "prompt":
        return Answer()
    snapshots = [current.of(clone) for clone in home]
    lessons = [lesson for snapshot in snapshots for lesson in snapshot.lessons if lesson.binds_on(claude.NAME)]
    notices = [plain(f"git lessons: {notice}") for snapshot in snapshots for notice in snapshot.notices]
    return Answer(context=brief(lessons, claude.CONTEXT_LIMIT), notice="\n".join(notices))
