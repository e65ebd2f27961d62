"""Making up for what a host tells twice or will not pass on."""

from contextlib import suppress

from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import host_named
from gitlessons.model.digest import digest
from gitlessons.state import sessions, store
from gitlessons.state.clone import Clone

_MOST = 40
_RECENT_BYTES = 4000


def is_first_to_hear(clone: Clone, event: Event, time: object, entry: str) -> bool:
    """A host may run several of our entries, such as the project's and the person's, each once for an event."""
    key = digest(ascii((event, time)).encode())
    name = sessions.log(event.session, "heard")
    with suppress(OSError):
        end = store.append(clone, name, f"{key} {entry}")
        start = max(end - _RECENT_BYTES, 0)
        lines = store.read_from(clone, name, start)[: end - start].decode(errors="replace").split("\n")
        *earlier, own = (line for line in lines if line.startswith(f"{key} "))
        return all(earlier.count(other) <= earlier.count(own) for other in earlier)
    return True


def is_news(clone: Clone, event: Event, text: str) -> bool:
    """Whether this session has yet to be told `text`. Where that cannot be noted, it is told at each prompt."""
    mark, name = digest(ascii(text).encode()), sessions.log(event.session, "told")
    with suppress(OSError):
        if mark.encode() in store.read_from(clone, name):
            return False
        store.append(clone, name, mark)
        return True
    return event.moment in ("session", "prompt")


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
