"""The agent hook: one payload in, at most one JSON answer out, and always exit status 0."""

import json
import os
import re
import sys
from contextlib import suppress

from gitlessons.gates.agent.dispatch import answer_to
from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import TIMEOUT, Host, host_named, sender_of
from gitlessons.hosts.table import PROJECT_VARIABLE
from gitlessons.model.errors import LessonsError, OtherOwnerError, in_words
from gitlessons.model.lesson import Document
from gitlessons.model.text import plain
from gitlessons.snapshot.locate import home_of
from gitlessons.system import posix

_DEADLINE = TIMEOUT - 5
_FIND_OUT = "To find out more, run: git lessons doctor"
MAX_PAYLOAD = 25_000_000


def main(name: str, entry: str) -> None:
    """`entry` tells the settings entry that called us from any other of ours."""
    host = host_named(name)
    event = _unread(host)
    try:
        posix.set_alarm(_DEADLINE, _give_up)
        content = sys.stdin.buffer.read(MAX_PAYLOAD + 1)
        payload = json.loads(content) if len(content) <= MAX_PAYLOAD else _start_of(content)
        host = sender_of(payload, name)
        event = _unread(host)
        event = host.read_event(payload)
        if len(content) > MAX_PAYLOAD and event.moment != "after-tool":
            raise PayloadError(f"the hook's input is larger than {MAX_PAYLOAD:,} bytes")
        answer = answer_to(event, payload.get("timestamp"), entry)
    except Exception as error:  # whatever went wrong, a crash would let the call through unchecked
        answer = _failure(event, error)
    posix.cancel_alarm()
    if output := host.render(event, answer):
        sys.stdout.write(json.dumps(output))


class PayloadError(Exception):
    pass


def _start_of(content: bytes) -> Document:
    """Enough of a payload that is too large to tell where it is from.

    The rest is read, or the host would fail.
    """
    while sys.stdin.buffer.read(1_000_000):
        pass
    fields = re.findall(
        rb'"(?:cwd|hook_event_name|session_id|timestamp)" *: *"(?:[^"\\]|\\.)*"', content[:10_000]
    )
    return dict(json.loads(b"{%b}" % b",".join(reversed(fields))))


def _unread(host: Host) -> Event:
    """A payload that cannot be read may be a tool call's."""
    project = os.environ.get(PROJECT_VARIABLE, "")
    return Event(host.name, "before-tool", host.tool_event, "", "", ".", False, "", "", {}, project)


class DeadlineError(Exception):
    """Apart from our other errors, so that no handler on the way up can swallow it."""


def _give_up() -> None:
    raise DeadlineError(f"checking took more than {_DEADLINE} seconds")


def _failure(event: Event, error: Exception) -> Answer:
    with suppress(OSError):
        if not isinstance(error, LessonsError) and not home_of(event.directory, event.project):
            return Answer()
    is_worded = isinstance(error, (LessonsError, PayloadError, DeadlineError, OSError))
    cause = error if is_worded else f"the hook's input is malformed, or {in_words(error)}"
    way_out = f"To mend that, {error.hint}" if isinstance(error, OtherOwnerError) else _FIND_OUT
    text = plain(f"git lessons could not check this: {cause}. {way_out}")
    if event.moment != "before-tool":
        return Answer(notice=text)
    cannot_ask = host_named(event.host).why_not_ask(event, [])
    return Answer("block" if cannot_ask else "ask", text, notice=text)
