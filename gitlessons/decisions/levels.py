"""Which way a change of level goes."""

from gitlessons.decisions import steps
from gitlessons.decisions.workspace import Item
from gitlessons.model.lesson import LEVELS, stricter


def is_lower(new: str, old: str) -> bool:
    return stricter(new, old) != new


def only_lowers_here(item: Item, new: str) -> bool:
    """Whether this takes back part of a tightening that nobody has signed."""
    state = steps.in_force(item)
    return LEVELS.index(state.sealed_level) <= LEVELS.index(new) < LEVELS.index(state.level)
