"""Telling the person what went with a damaged or deleted state file.

Signed lessons come back from history.
"""

import os
import shlex
from contextlib import suppress

from gitlessons.state import store
from gitlessons.state.clone import Clone

_EVERYTHING = "state"
_HELD = {
    _EVERYTHING: (
        "private proposals, lessons kept in chat, local tightenings, "
        "unpublished decisions and counts"
    ),
    "cases.json": "the last runs of the cases",
    "counts.json": "the counts of turns",
    "decided.json": "decisions that are on no checked-out branch",
    "kept.json": "the lessons kept in chat, which are proposals again",
    "passes.json": "what `allow` had permitted",
    "seen.json": "the pinned founding, and versions that the default branch no longer has",
    "signals.json": "the signals",
    "tightened.json": "local tightenings",
}


def note_missing(clone: Clone, name: str) -> None:
    """A file that should be there is not. If nothing else is left, the whole folder was deleted."""
    if clone.has_foreign_state():
        return
    is_alone = store.names_in(clone, store.WRITTEN) or store.names_in(clone, "proposals")
    store.write_bytes(clone, (name if is_alone else _EVERYTHING) + store.DAMAGED, b"")


def notices(clone: Clone) -> list[str]:
    _mark_deleted_files(clone)
    found = [_foreign_state_notice(clone)] if clone.has_foreign_state() else []
    return [*found, *map(_loss_notice, store.damaged(clone))]


def _mark_deleted_files(clone: Clone) -> None:
    for name in store.names_in(clone, store.WRITTEN):
        if not os.path.exists(clone.state(name)):
            with suppress(OSError):
                store.append(clone, name + store.DAMAGED, "")
                store.remove(clone, f"{store.WRITTEN}/{name}")


def _foreign_state_notice(clone: Clone) -> str:
    folder = shlex.quote(os.path.join(clone.common, "lessons"))
    return (
        "another user owns this clone's private state, "
        "so what they kept or tightened does not hold for you. "
        f"If it is yours, take it over: sudo chown -R $(id -u) {folder}"
    )


def _loss_notice(path: str) -> str:
    name = os.path.basename(path).removesuffix(store.DAMAGED)
    if name == _EVERYTHING:
        what = "this clone's private state was deleted"
    else:
        what = f"{name} was damaged or deleted"
    lost = f", and with it went {_HELD[name]}" if name in _HELD else ""
    return f"{what}{lost}. To end this notice, delete {path}"
