"""Which lessons each turn was given: in the brief, or as a reminder."""

import json
import os
import time
from contextlib import suppress

from gitlessons.model.lesson import Document
from gitlessons.state import counts, store
from gitlessons.state.clone import Clone

_FILE = "given.jsonl"  # appended to, so that a long history costs a hook nothing
_MAX_BYTES = 2_000_000


def record(clone: Clone, where: Document, how: str, lesson_ids: list[str], applied: list[str]) -> None:
    """`applied` are those of `lesson_ids` that this turn had not been given already."""
    with counts.editing(clone) as counted:
        for lesson_id in applied:
            counted.add(lesson_id, "applied")
        with open(clone.state(_FILE), "a") as file:
            file.write("\n" + json.dumps({**where, "at": time.time(), how: lesson_ids}))
        if os.path.getsize(clone.state(_FILE)) > _MAX_BYTES:
            lines = _lines(clone)
            store.write_bytes(clone, _FILE, b"".join(lines[len(lines) // 2 :]))


def _lines(clone: Clone) -> list[bytes]:
    with suppress(FileNotFoundError), open(clone.state(_FILE), "rb") as file:
        return file.readlines()
    return []


def turns(clone: Clone) -> list[Document]:
    """Oldest first."""
    found: dict[int, Document] = {}
    for line in _lines(clone):
        with suppress(ValueError):  # a line that a crash cut short
            entry = json.loads(line)
            turn = found.setdefault(entry["number"], entry | {"brief": [], "reminded": []})
            turn |= {how: turn[how] + entry[how] for how in ("brief", "reminded") if how in entry}
    return list(found.values())
