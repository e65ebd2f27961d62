"""When each session's calls that can write were running.

A file's change time then shows whose change it is. Hooks only append to a session's log, which is
quick and needs no lock. Times are nanoseconds by the file system's clock, since that is the one
that stamps the files, and in a container or on a share it need not be ours.
"""

import os
import time
from contextlib import suppress

from gitlessons.model.record import TypedDict
from gitlessons.startup import quick_json
from gitlessons.state import sessions, store
from gitlessons.state.clone import Clone

SECOND = 1_000_000_000
_KIND = "writes"
_RECENT_BYTES = 200_000
LATEST_BYTES = 5_000  # a dozen calls
_HOOK_DELAY = 2 * SECOND  # at most, from the end of a call until its hook has noted that
# Another session that has noted nothing for this long has died with its client.
_SILENCE = 1800 * SECOND


class CallFields(TypedDict):
    id: str
    subject: str  # a digest
    written: list[str]
    removed: list[str]
    roots: list[str]  # the work trees in which it may change any file
    is_background: bool
    is_subagents: bool
    may_be_refused: bool  # until it returns, since the host would not tell


class Call:
    def __init__(self, start: int, fields: CallFields) -> None:
        self.start = self.noted_at = start
        self.end: int | None = None
        self.id = fields["id"]
        self.subject = fields["subject"]
        self.written = fields["written"]
        self.removed = fields["removed"]
        self.roots = fields["roots"]
        self.is_background = fields["is_background"]
        self.is_subagents = fields["is_subagents"]
        self.may_be_refused = fields["may_be_refused"]
        self.task = ""
        self.was_asked = False
        self.over_at = 0  # when another event showed that it was over, before its own report did

    def outlives_turn(self, tasks: list[str]) -> bool:
        """`tasks` are still running.

        Nothing tells when a command started with & ends, so it lasts to the next turn.
        """
        if self.task:
            return self.task in tasks
        return self.is_background or (self.is_subagents and bool(tasks))

    def began_to_run(self, returned_at: int, seconds: float) -> int:
        """The person may have worked on while a question stood."""
        if not self.was_asked:
            return self.noted_at
        return max(self.noted_at, returned_at - int(seconds * SECOND) - _HOOK_DELAY)

    def was_running(self, at: int) -> bool:
        return self.start <= at and (self.end is None or at < self.end)


class _History:
    """A log played back. Each public method is one kind of line.

    Where the host does not wait for a call's report, that may come after the end of its batch or
    turn, and then corrects what was presumed.
    """

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.running: list[Call] = []
        self._latest: dict[str, Call] = {}
        self._turn_over_at = 0

    def started(self, at: int, fields: CallFields) -> None:
        call = Call(at, fields)
        refused = [each for each in self.running if each.id == call.id and each.may_be_refused]
        for earlier in refused:
            self._abandon(earlier, at)
        self.calls.append(call)
        self.running.append(call)
        self._latest[call.id] = call

    def asked(self, at: int, subject: str) -> None:
        for call in self.running:
            call.was_asked |= call.subject == subject

    def returned(self, at: int, call_id: str, seconds: float) -> None:
        if latest := self._latest.get(call_id):
            latest.may_be_refused = False
            if latest.over_at and latest.was_asked:
                latest.start = min(latest.began_to_run(at, seconds), latest.over_at)
                latest.end, latest.over_at = latest.over_at, 0
            if latest.end and latest.roots:  # its batch's end was noted first
                latest.end = max(min(latest.end, at), latest.start)
        for call in self._in_foreground(call_id):
            call.start = call.began_to_run(at, seconds)
            self._end(call, at)

    def batch_ended(self, at: int, call_ids: list[str]) -> None:
        for call_id in call_ids:
            for unreported in self._in_foreground(call_id):
                self.returned(at, call_id, 0)
                unreported.over_at = at
            call = self._latest.get(call_id)
            # A hook of the project's may have formatted the file since.
            if call and self._has_run_this_turn(call) and not call.roots:
                call.end = at

    def declined(self, at: int, call_id: str) -> None:
        for call in self._in_foreground(call_id):
            self._end(call, call.start)

    def detached(self, at: int, call_id: str, task: str) -> None:
        if call := self._latest.get(call_id):
            call.is_background, call.task = True, task
            call.was_asked = call.may_be_refused = False
            if call.over_at > self._turn_over_at:
                call.start, call.end, call.over_at = call.noted_at, None, 0
                self.running.append(call)

    def ended_earlier(self, at: int, call_id: str, ended_at: int) -> None:
        self.returned(min(at, ended_at), call_id, 0)

    def exited(self, at: int, call_id: str) -> None:
        for call in [call for call in self.running if call.id == call_id]:
            self._end(call, at)

    def turn_ended(self, at: int, tasks: list[str]) -> None:
        self._turn_over_at = at
        for call in [call for call in self.running if not call.outlives_turn(tasks)]:
            self._abandon(call, at)

    def turn_began(self, at: int) -> None:
        self._turn_over_at = at
        for call in [call for call in self.running if not call.task]:
            self._abandon(call, at)

    def session_began(self, at: int) -> None:
        self._turn_over_at = at
        for call in list(self.running):
            self._abandon(call, at)

    def _in_foreground(self, call_id: str) -> list[Call]:
        return [call for call in self.running if call.id == call_id and not call.is_background]

    def _has_run_this_turn(self, call: Call) -> bool:
        return call.end is not None and call.end > max(call.start, self._turn_over_at)

    def _abandon(self, call: Call, at: int) -> None:
        """One that was put to the person and never came back did not run."""
        call.over_at = at
        self._end(call, call.start if call.was_asked or call.may_be_refused else at)

    def _end(self, call: Call, at: int) -> None:
        call.end = at
        self.running.remove(call)


def now(clone: Clone) -> int:
    path = clone.state(sessions.FOLDER, "clock")
    if not os.path.exists(path):
        store.append(clone, f"{sessions.FOLDER}/clock", "")
    os.utime(path)
    return os.stat(path).st_ctime_ns


def note(clone: Clone, session: str, what: str, *details: object, sent_by: int = 0) -> None:
    """`what` is a method of `_History`. `sent_by` is as in an event, if that came late."""
    delay = max(time.monotonic_ns() - sent_by - store.CLOCK_TICK_NS, 0) if sent_by else 0
    store.append(
        clone, sessions.log(session, _KIND), quick_json.dumps([what, now(clone) - delay, *details])
    )


def has_any(clone: Clone, session: str) -> bool:
    return os.path.exists(clone.state(sessions.log(session, _KIND)))


def of_session(clone: Clone, session: str, last_bytes: int = _RECENT_BYTES) -> list[Call]:
    history = _played(clone, sessions.log(session, _KIND), last_bytes)
    return [call for call in history.calls if not call.may_be_refused]


def of_others(clone: Clone, session: str, since: int) -> list[Call]:
    found = []
    for name in store.names_in(clone, sessions.FOLDER):
        log = f"{sessions.FOLDER}/{name}"
        if name.endswith(f".{_KIND}") and log != sessions.log(session, _KIND):
            with suppress(FileNotFoundError):
                found += _of_other(clone, log, since)
    return found


def _of_other(clone: Clone, log: str, since: int) -> list[Call]:
    alive_until = os.stat(clone.state(log)).st_mtime_ns + _SILENCE
    if alive_until < since:
        return []
    history = _played(clone, log)
    history.session_began(alive_until)
    return history.calls


def _played(clone: Clone, log: str, last_bytes: int = _RECENT_BYTES) -> _History:
    history = _History()
    for line in store.read_from(clone, log, -last_bytes).split(b"\n")[1:]:
        # A full disk may have cut a line short.
        with suppress(ValueError, TypeError, KeyError, AttributeError):
            what, *details = quick_json.loads(line)
            getattr(history, what)(*details)
    return history
