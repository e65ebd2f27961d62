"""The agent hook: one payload in, at most one JSON answer out, and always exit status 0."""

import os
import sys
from contextlib import suppress

from gitlessons.gates.agent.dispatch import answer_to
from gitlessons.hosts.events import EDITOR, Answer, Event, is_from_editor
from gitlessons.hosts.host import TIMEOUT, Host, host_named, sender_of
from gitlessons.hosts.table import PROJECT_VARIABLE
from gitlessons.hosts.tools import is_unknown
from gitlessons.model.errors import LessonsError, OtherOwnerError, in_words
from gitlessons.model.lesson import Document
from gitlessons.model.text import plain
from gitlessons.snapshot.locate import home_of
from gitlessons.startup import quick_json
from gitlessons.startup.on_use import re
from gitlessons.system import posix

_DEADLINE = TIMEOUT - 5
_FIND_OUT = "To find out more, run: git lessons doctor"
_OLD_ENTRY = (
    "git lessons: the hook got no input, so nothing was checked. "
    "To bring its entry up to date, run: git lessons install"
)
MAX_PAYLOAD = 25_000_000


def main(name: str, entry: str) -> None:
    """`entry` tells the settings entry that called us from any other of ours."""
    host = host_named(name)
    event = _unread(host)
    try:
        posix.set_alarm(_DEADLINE, _give_up)
        content = sys.stdin.buffer.read(MAX_PAYLOAD + 1)
        if not content and "CURSOR_VERSION" in os.environ:
            _say_the_entry_is_old()
            return
        payload = quick_json.loads(content) if len(content) <= MAX_PAYLOAD else _start_of(content)
        host = sender_of(payload, name)
        if host.is_default and is_from_editor(payload):
            host = host_named(EDITOR)
        event = _unread(host)
        event = _with_result(host.read_event(payload), payload)
        if event.moment in host.background_moments:
            event = event._replace(sent_by=posix.started_by())
        if len(content) > MAX_PAYLOAD and event.moment != "after-tool":
            raise PayloadError(f"the hook's input is larger than {MAX_PAYLOAD:,} bytes")
        answer = answer_to(event, payload.get("timestamp"), entry)
    except Exception as error:  # whatever went wrong, a crash would let the call through unchecked
        answer = _failure(event, error)
    posix.cancel_alarm()
    if output := host_named(event.adapter).render(event, answer):
        sys.stdout.write(quick_json.dumps(output))


def _say_the_entry_is_old() -> None:
    """The payload is appended to the entry's text, and an old entry does not pass that on.

    Nothing says which event this is, so a refusal would stop every call.
    """
    posix.cancel_alarm()
    sys.stderr.write(f"{_OLD_ENTRY}\n")
    sys.stdout.write(
        quick_json.dumps({"additional_context": f"Tell the person this, once. {_OLD_ENTRY}"})
    )


def _with_result(event: Event, payload: Document) -> Event:
    """A test run in a shell that we do not know counts, if its answer gives an exit status."""
    if event.moment != "after-tool" or event.result or not is_unknown(event.tool):
        return event
    from gitlessons.hosts.mcp.results import output_in, result_in

    result = result_in(payload)
    return event._replace(result=result, output=output_in(payload)) if result else event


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
    return dict(quick_json.loads(b"{%b}" % b",".join(reversed(fields))))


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
    cannot_ask = host_named(event.adapter).why_not_ask(event, [])
    return Answer("block" if cannot_ask else "ask", text, notice=text)
