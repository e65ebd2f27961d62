"""Codex writes a command's exit status to its transcript only after the hook for it has run."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from gitlessons.hosts.events import Event
from gitlessons.model.actions import Action, Write
from gitlessons.model.lesson import Document
from gitlessons.state import sessions
from gitlessons.state.clone import Clone

_MOST = 40
_MILLISECOND = 1_000_000


def await_result(clone: Clone, event: Event, actions: list[Action]) -> None:
    with suppress(OSError), sessions.editing(clone, event.session) as record:
        is_change = any(isinstance(action, Write) and not action.captured for action in actions)
        awaited = [each | {"is_overtaken": each["is_overtaken"] or is_change} for each in record.get("awaited", [])]
        if (event.tool == "Bash" or event.tool.startswith("mcp__")) and os.path.exists(event.transcript):
            start = os.path.getsize(event.transcript)
            awaited.append({"call": event.call, "transcript": event.transcript, "start": start, "is_overtaken": False})
        record["awaited"] = awaited[-_MOST:]


def late_events(clone: Clone, event: Event) -> list[Event]:
    """The commands that have ended since the last hook call."""
    if not sessions.read(clone, event.session).get("awaited"):
        return []
    with suppress(OSError), sessions.editing(clone, event.session) as record:
        ended = [late for each in record.get("awaited", []) for late in _ended(each, event)]
        calls = [late.call for late in ended]
        is_over = event.moment == "prompt" and not event.is_made_by_machine
        record["awaited"] = [each for each in record.get("awaited", []) if each["call"] not in calls and not is_over]
        return ended
    return []


def _ended(awaited: Document, now: Event) -> Iterator[Event]:
    from gitlessons.hosts.transcripts import rows_in

    for row in rows_in(awaited["transcript"], rb'"(?:CommandExecution|McpToolCall)"', awaited["start"]):
        with suppress(KeyError, TypeError, IndexError, AttributeError):
            payload = row["payload"]
            if payload["type"] == "item_completed" and payload["item"]["id"] == awaited["call"]:
                yield _as_event(payload, awaited["is_overtaken"], now)


def _as_event(payload: Document, is_overtaken: bool, now: Event) -> Event:
    from urllib.parse import unquote

    item = payload["item"]
    is_declined = item["status"] == "declined"
    event = now._replace(
        moment="declined" if is_declined else "after-tool",
        call=item["id"],
        tool="",
        declined=((item["id"], ""),) if is_declined else (),
        ended_at=int(payload.get("completed_at_ms", time.time() * 1000) + 1) * _MILLISECOND,  # it is rounded down
    )
    if item["type"] != "CommandExecution":
        return event
    result = "passed" if item.get("exit_code") == 0 else "failed"
    return event._replace(
        directory=os.path.realpath(unquote(item["cwd"].removeprefix("file://"))),
        tool="Bash",
        input={"command": item["command"][-1]},
        result="background" if is_overtaken else result,
    )
