"""Keyed fingerprints: they show that two things are the same and, outside this clone, no more."""

import os
from contextlib import suppress
from functools import cache

from gitlessons.model.content import CheckEntry
from gitlessons.model.digest import digest
from gitlessons.startup import quick_json
from gitlessons.state import store
from gitlessons.state.clone import Clone

_FILE = "fingerprint-key.json"
_MAX_BYTES = 1_000_000


@cache
def _key(clone: Clone) -> bytes:
    if stored := store.read(clone, _FILE):
        return bytes.fromhex(stored["key"])
    with store.editing(clone, _FILE) as data:
        return bytes.fromhex(data.setdefault("key", os.urandom(32).hex()))


def exact(clone: Clone, text: str) -> str:
    return digest(text.strip().encode(errors="replace"), _key(clone))


def of_wording(clone: Clone, sentence: str) -> str:
    from gitlessons.model.sameness import rule_key  # most hook calls hear no sentence

    return exact(clone, rule_key(sentence))


def of_checks(clone: Clone, checks: list[CheckEntry]) -> str:
    if not checks:
        return ""
    texts = sorted(quick_json.dumps(check, sort_keys=True) for check in checks)
    return exact(clone, str(texts))


def text_of(path: str) -> str | None:
    with suppress(OSError):
        if os.path.isfile(path) and os.path.getsize(path) <= _MAX_BYTES:
            with open(path, encoding="latin-1") as file:
                return file.read()
    return None


def of_file(clone: Clone, path: str) -> str:
    """Of a file in the work tree; "" if there is none."""
    text = text_of(os.path.join(clone.root, path))
    return "" if text is None else exact(clone, f"<{text}>")
