"""Which lessons each turn was given: in the brief, or as a reminder."""

import time
from contextlib import suppress

from gitlessons.startup import quick_json
from gitlessons.state import counts, store
from gitlessons.state.clone import Clone
from gitlessons.state.counts import Counts
from gitlessons.state.sessions import Where

_FILE = "given.jsonl"  # appended to, so that a long history costs a hook nothing
_MAX_BYTES = 2_000_000


class Turn(Where):
    at: float
    brief: list[str]  # this and the next are ids of lessons
    reminded: list[str]


def record(clone: Clone, where: Where, how: str, lesson_ids: list[str], applied: list[str]) -> None:
    """`applied` are those of `lesson_ids` that this turn had not been given already."""
    with counts.editing(clone) as counted:
        add(clone, counted, where, how, lesson_ids, applied)


def add(
    clone: Clone, counted: Counts, where: Where, how: str, lesson_ids: list[str], applied: list[str]
) -> None:
    """The same, for a caller that is editing the counts."""
    for lesson_id in applied:
        counted.add(lesson_id, "applied")
    line = quick_json.dumps({**where, "at": time.time(), how: lesson_ids})
    if store.append(clone, _FILE, line) > _MAX_BYTES:
        lines = _lines(clone)
        store.write_bytes(clone, _FILE, b"".join(lines[len(lines) // 2 :]))


def _lines(clone: Clone) -> list[bytes]:
    return store.read_from(clone, _FILE).splitlines(keepends=True)


def turns(clone: Clone) -> list[Turn]:
    """Oldest first."""
    found: dict[int, Turn] = {}
    for line in _lines(clone):
        with suppress(ValueError):  # a line that a crash cut short
            entry = quick_json.loads(line)
            turn = found.setdefault(entry["number"], entry | {"brief": [], "reminded": []})
            turn["brief"] += entry.get("brief", [])
            turn["reminded"] += entry.get("reminded", [])
    return list(found.values())
