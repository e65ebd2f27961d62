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
    """For one event a host may run several of our entries, as the project's and the person's."""
    key = digest(ascii((event, time)).encode())
    name = sessions.log(event.session, "heard")
    with suppress(OSError):
        end = store.append(clone, name, f"{key} {entry}")
        start = max(end - _RECENT_BYTES, 0)
        recent = store.read_from(clone, name, start)[: end - start]
        lines = recent.decode(errors="replace").split("\n")
        *earlier, own = (line for line in lines if line.startswith(f"{key} "))
        return all(earlier.count(other) <= earlier.count(own) for other in earlier)
    return True


def recent_entries(clone: Clone, session: str) -> set[str]:
    """Those through which the session's latest events came."""
    with suppress(OSError):
        recent = store.read_from(clone, sessions.log(session, "heard"), -_RECENT_BYTES)
        lines = recent.decode(errors="replace").split("\n")[1:]
        return {line.partition(" ")[2] for line in lines}
    return set()


def is_news(clone: Clone, event: Event, text: str) -> bool:
    """Whether this session has yet to be told `text`.

    Where that cannot be noted, it is told at each prompt. What a hook says in the background
    reaches only the model, so the person has yet to hear it.
    """
    is_unseen = event.moment in host_named(event.adapter).background_moments
    mark, name = digest(ascii(text).encode()), sessions.log(event.session, "told")
    with suppress(OSError):
        line = f"unseen:{mark}" if is_unseen else mark
        if {mark.encode(), line.encode()} & set(store.read_from(clone, name).split()):
            return False
        store.append(clone, name, line)
        return True
    return event.moment in ("session", "prompt")


def with_context_in_time(clone: Clone, event: Event, answer: Answer) -> Answer:
    """What the host would drop now waits for the next moment at which it takes context."""
    host = host_named(event.adapter)
    if event.moment not in host.context_moments:
        if answer.context:
            _hold_back(clone, event.session, answer.context)
        return answer._replace(context="")
    if "before-tool" in host.context_moments:
        return answer
    held_back = _take_held_back(clone, event.session)
    return answer._replace(context="\n".join(filter(None, [*held_back, answer.context])))


def _hold_back(clone: Clone, session: str, context: str) -> None:
    from gitlessons.model.secrets import redacted

    with suppress(OSError), sessions.editing(clone, session) as record:
        record["context"] = [*record.get("context", []), redacted(context)][-_MOST:]


def _take_held_back(clone: Clone, session: str) -> list[str]:
    with suppress(OSError):
        if sessions.read(clone, session).get("context"):
            with sessions.editing(clone, session) as record:
                return list(record.pop("context", []))
    return []
