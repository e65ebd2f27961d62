"""What comparing has worked out already.

Entries go by a digest, so no rule's text is kept, and all may be deleted.
"""

import hashlib
import json
from contextlib import suppress

from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.state.erasure import COMPARISONS

LIMITS = {"verdicts": 5000, "vectors": 1000, "clues": 12_000}


def key(*texts: str) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:32]


def recall(clone: Clone | None, name: str) -> dict[str, object]:
    with suppress(OSError):
        return store.read(clone, f"{COMPARISONS}/{name}.json") if clone else {}
    return {}


def keep(clone: Clone | None, name: str, entries: dict[str, object]) -> None:
    """The oldest go first.

    A state folder is not made for this, since it would switch the hooks on.
    """
    if clone and entries and clone.has_lessons():
        older = [item for item in recall(clone, name).items() if item[0] not in entries]
        newest = [*older, *entries.items()][-LIMITS[name] :]
        with suppress(OSError):
            store.write(clone, f"{COMPARISONS}/{name}.json", dict(newest))
