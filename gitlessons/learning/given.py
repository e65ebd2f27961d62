"""Which lessons each turn was given: in the brief, or as a reminder."""

import json
import time
from contextlib import suppress

from gitlessons.model.lesson import Document
from gitlessons.state import counts, store
from gitlessons.state.clone import Clone

_FILE = "given.jsonl"  # appended to, so that a long history costs a hook nothing
_MAX_BYTES = 2_000_000


def record(
    clone: Clone, where: Document, how: str, lesson_ids: list[str], applied: list[str]
) -> None:
    """`applied` are those of `lesson_ids` that this turn had not been given already."""
    with counts.editing(clone) as counted:
        for lesson_id in applied:
            counted.add(lesson_id, "applied")
        if (
            store.append(clone, _FILE, json.dumps({**where, "at": time.time(), how: lesson_ids}))
            > _MAX_BYTES
        ):
            lines = _lines(clone)
            store.write_bytes(clone, _FILE, b"".join(lines[len(lines) // 2 :]))


def _lines(clone: Clone) -> list[bytes]:
    return store.read_from(clone, _FILE).splitlines(keepends=True)


def turns(clone: Clone) -> list[Document]:
    """Oldest first."""
    found: dict[int, Document] = {}
    for line in _lines(clone):
        with suppress(ValueError):  # a line that a crash cut short
            entry = json.loads(line)
            turn = found.setdefault(entry["number"], entry | {"brief": [], "reminded": []})
            turn |= {how: turn[how] + entry[how] for how in ("brief", "reminded") if how in entry}
    return list(found.values())
