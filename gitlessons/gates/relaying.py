"""Making up for what a host tells twice, tells late or will not pass on."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress

from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.model.actions import Action, Write
from gitlessons.model.lesson import Document
from gitlessons.state import sessions, store
from gitlessons.state.clone import Clone

_MOST = 40
_RECENT_BYTES = 4000


def is_first_to_hear(clone: Clone, event: Event, time: object, entry: str) -> bool:
    """A host may run several of our entries, such as the project's and the person's, each once for an event."""
    key = str(zlib.crc32(ascii((event, time)).encode()))
    name = f"{sessions.FOLDER}/{sessions.key(event.session)}.heard"
    with suppress(OSError):
        end = store.append(clone, name, f"{key} {entry}")
        start = max(end - _RECENT_BYTES, 0)
        lines = store.read_from(clone, name, start)[: end - start].decode(errors="replace").split("\n")
        *earlier, own = (line for line in lines if line.startswith(f"{key} "))
        return all(earlier.count(other) <= earlier.count(own) for other in earlier)
    return True


def with_context_in_time(clone: Clone, event: Event, answer: Answer) -> Answer:
    """What the host would drop now waits for the next moment at which it takes context."""
    host = host_named(event.host)
    is_taken = event.moment in host.context_moments
    with suppress(OSError):
        if answer.context and not is_taken:
            from gitlessons.model.secrets import redacted

            with sessions.editing(clone, event.session) as record:
                record["context"] = [*record.get("context", []), redacted(answer.context)][-_MOST:]
        elif (
            is_taken
            and "before-tool" not in host.context_moments
            and sessions.read(clone, event.session).get("context")
        ):
            with sessions.editing(clone, event.session) as record:
                return answer._replace(context="\n".join(filter(None, [*record.pop("context", []), answer.context])))
    return answer if is_taken else answer._replace(context="")


def await_result(clone: Clone, event: Event, actions: list[Action]) -> None:
    """Codex writes a command's exit status to its transcript only after the hook for it has run."""
    with suppress(OSError), sessions.editing(clone, event.session) as record:
        is_change = any(isinstance(action, Write) and not action.captured for action in actions)
        awaited = [each | {"is_overtaken": each["is_overtaken"] or is_change} for each in record.get("awaited", [])]
        if event.tool == "Bash" and os.path.exists(event.transcript):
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
    from urllib.parse import unquote

    from gitlessons.hosts.transcripts import rows_in

    for row in rows_in(awaited["transcript"], rb'"CommandExecution"', awaited["start"]):
        with suppress(KeyError, TypeError, IndexError, AttributeError):
            item = row["payload"]["item"]
            if row["payload"]["type"] == "item_completed" and item["id"] == awaited["call"]:
                result = (
                    "background" if awaited["is_overtaken"] else "passed" if item.get("exit_code") == 0 else "failed"
                )
                is_declined = item["status"] == "declined"
                yield now._replace(
                    moment="declined" if is_declined else "after-tool",
                    directory=os.path.realpath(unquote(item["cwd"].removeprefix("file://"))),
                    call=item["id"],
                    tool="Bash",
                    input={"command": item["command"][-1]},
                    result=result,
                    declined=((item["id"], ""),) if is_declined else (),
                )
