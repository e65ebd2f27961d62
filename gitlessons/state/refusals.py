"""What each lesson last refused each session, so that `allow` can permit just that."""

import time
from contextlib import suppress

from gitlessons.model.actor import Actor
from gitlessons.model.findings import Finding
from gitlessons.model.record import Record
from gitlessons.model.secrets import redacted, redacted_apart
from gitlessons.model.text import listing
from gitlessons.state import personal, sessions, store
from gitlessons.state.clone import Clone

FOLDER = "refused"
_KEEP_SECONDS = 86400
_SHOWN = 5


class Refusal(Record):
    at: float
    matches: dict[str, str]  # each subject, in words
    agent: str | None = None
    session: str = ""
    name: str = ""  # the lesson's, as is the next
    level: str = ""
    follows: float = 0  # when it last refused that session another action

    @property
    def what(self) -> str:
        parts = list(dict.fromkeys(self.matches.values()))
        if len(parts) > _SHOWN + 1:
            parts[_SHOWN:] = [f"does {len(parts) - _SHOWN} more such things"]
        return f"an action that {listing(parts, 'and')}"


def note(clone: Clone, findings: list[Finding], actor: Actor) -> None:
    """The refusals of one action all have the same time."""
    from gitlessons.state import refusal_history  # most calls are not refused

    now = time.time()
    for lesson_id, lesson in {finding.lesson.id: finding.lesson for finding in findings}.items():
        own = [finding.match for finding in findings if finding.lesson.id == lesson_id]
        matches = {redacted_apart(match.subject.key): redacted(match.what) for match in own}
        follows = 0.0
        if earlier := _read(clone, _name(lesson_id, actor.session)):
            follows = earlier.at if matches.keys().isdisjoint(earlier.matches) else earlier.follows
        forget(clone, lesson_id, actor.session)  # ext4 flushes a file that takes another's place
        refusal = Refusal(now, matches, *actor, lesson.name, lesson.level, follows)
        store.write(clone, _name(lesson_id, actor.session), refusal._asdict())
        what = list(dict.fromkeys(matches.values()))
        refusal_history.note(clone, lesson_id, {"at": now, "agent": actor.agent, "what": what})
    if any(finding.lesson.source == personal.SOURCE for finding in findings):
        _note_trace(clone)


def _note_trace(clone: Clone) -> None:
    from gitlessons.state import traces

    with suppress(OSError):  # a sandbox may keep the person's folder read-only
        if own := personal.repository():
            traces.note(own, clone)


def waiting(clone: Clone, lesson_id: str) -> list[Refusal]:
    """The newest first."""
    found = (_read(clone, name) for name in _names(clone, lesson_id))
    return sorted(filter(None, found), key=lambda refusal: -refusal.at)


def of_session(clone: Clone, session: str) -> dict[str, Refusal]:
    """By the lesson's id."""
    ending = f".{sessions.key(session)}.json"
    found = {}
    for name in store.names_in(clone, FOLDER):
        if name.endswith(ending) and (refusal := _read(clone, f"{FOLDER}/{name}")):
            found[name.removesuffix(ending)] = refusal
    return found


def _read(clone: Clone, name: str) -> Refusal | None:
    """One that is too old is erased."""
    stored = store.read(clone, name)
    if stored and stored["at"] > time.time() - _KEEP_SECONDS:
        return Refusal(**{field: stored[field] for field in Refusal._fields if field in stored})
    store.remove(clone, name)
    return None


def forget(clone: Clone, lesson_id: str, session: str) -> None:
    store.remove(clone, _name(lesson_id, session))


def forget_all(clone: Clone, lesson_id: str) -> None:
    from gitlessons.state import refusal_history

    refusal_history.forget(clone, lesson_id)
    for name in _names(clone, lesson_id):
        store.remove(clone, name)


def _names(clone: Clone, lesson_id: str) -> list[str]:
    names = store.names_in(clone, FOLDER)
    return [
        f"{FOLDER}/{name}"
        for name in names
        if name.startswith(f"{lesson_id}.") and name.endswith(".json")
    ]


def _name(lesson_id: str, session: str) -> str:
    if session:
        return f"{FOLDER}/{lesson_id}.{sessions.key(session)}.json"
    return f"{FOLDER}/{lesson_id}.json"
