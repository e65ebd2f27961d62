"""What each lesson last refused each session, so that `allow` can permit just that."""

import time

from gitlessons.model.actor import Actor
from gitlessons.model.findings import Finding
from gitlessons.model.record import Record
from gitlessons.model.secrets import redacted, redacted_apart
from gitlessons.state import sessions, store
from gitlessons.state.clone import Clone

_FOLDER = "refused"
_KEEP_SECONDS = 86400


class Refusal(Record):
    at: float
    matches: dict[str, str]  # each subject, in words
    agent: str | None = None
    session: str = ""


def note(clone: Clone, findings: list[Finding], actor: Actor) -> None:
    for lesson_id in {finding.lesson.id for finding in findings}:
        own = [finding.match for finding in findings if finding.lesson.id == lesson_id]
        matches = {redacted_apart(match.subject.key): redacted(match.what) for match in own}
        forget(clone, lesson_id, actor.session)  # ext4 flushes a file that takes another's place
        refusal = Refusal(time.time(), matches, *actor)
        store.write(clone, _name(lesson_id, actor.session), refusal._asdict())


def waiting(clone: Clone, lesson_id: str) -> list[Refusal]:
    """The newest first."""
    found = []
    for name in _names(clone, lesson_id):
        stored = store.read(clone, name)
        if stored and stored["at"] > time.time() - _KEEP_SECONDS:
            agent, session = stored.get("agent"), stored.get("session", "")
            found.append(Refusal(stored["at"], stored["matches"], agent, session))
        else:
            store.remove(clone, name)
    return sorted(found, key=lambda refusal: -refusal.at)


def forget(clone: Clone, lesson_id: str, session: str) -> None:
    store.remove(clone, _name(lesson_id, session))


def forget_all(clone: Clone, lesson_id: str) -> None:
    for name in _names(clone, lesson_id):
        store.remove(clone, name)


def _names(clone: Clone, lesson_id: str) -> list[str]:
    names = store.names_in(clone, _FOLDER)
    return [
        f"{_FOLDER}/{name}"
        for name in names
        if name.startswith(f"{lesson_id}.") and name.endswith(".json")
    ]


def _name(lesson_id: str, session: str) -> str:
    if session:
        return f"{_FOLDER}/{lesson_id}.{sessions.key(session)}.json"
    return f"{_FOLDER}/{lesson_id}.json"
