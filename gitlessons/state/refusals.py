"""What each lesson last refused, so that `allow` can permit just that."""

import time

from gitlessons.model.findings import Finding
from gitlessons.model.secrets import redacted
from gitlessons.state import store
from gitlessons.state.clone import Clone

_KEEP_SECONDS = 86400


def note(clone: Clone, findings: list[Finding]) -> None:
    for lesson_id in {finding.lesson.id for finding in findings}:
        matches = {redacted(f.match.subject): redacted(f.match.what) for f in findings if f.lesson.id == lesson_id}
        forget(clone, lesson_id)  # ext4 flushes a file that takes another's place
        store.write(clone, _name(lesson_id), {"at": time.time(), "matches": matches})


def last(clone: Clone, lesson_id: str) -> dict[str, str]:
    """Each subject, in words."""
    refusal = store.read(clone, _name(lesson_id))
    return refusal["matches"] if refusal and refusal["at"] > time.time() - _KEEP_SECONDS else {}


def forget(clone: Clone, lesson_id: str) -> None:
    store.remove(clone, _name(lesson_id))


def _name(lesson_id: str) -> str:
    return f"refused/{lesson_id}.json"
