"""Which way a change of level goes."""

from collections.abc import Callable
from typing import Literal

from gitlessons.decisions import steps
from gitlessons.decisions.workspace import Item
from gitlessons.model.lesson import LEVELS, stricter


def is_lower(new: str, old: str) -> bool:
    return stricter(new, old) != new


def _only_lowers_here(item: Item, new: str) -> bool:
    """Whether this takes back part of a tightening that nobody has signed."""
    state = steps.in_force(item)
    return LEVELS.index(state.sealed_level) <= LEVELS.index(new) < LEVELS.index(state.level)


Way = Literal["proposal", "kept", "unchanged", "tighten here", "lower here", "sign"]


def way_to_level(item: Item, new: str, can_sign: Callable[[], bool]) -> Way:
    if item.kept:
        return "kept"
    if not item.is_active:
        return "proposal"
    if new == item.level:
        return "unchanged"
    if not is_lower(new, item.level) and not can_sign():
        return "tighten here"
    return "lower here" if _only_lowers_here(item, new) else "sign"
