"""Whether a change makes a lesson looser. What cannot be proved harmless is looser, since only that needs a person."""

from gitlessons.comparing.parts import parts_of
from gitlessons.judge.strictness import binds_all_of
from gitlessons.model import globs
from gitlessons.model.content import Content, When
from gitlessons.model.lesson import LEVELS, substance
from gitlessons.model.sameness import is_same_rule

# These explain a lesson or record where it came from. None changes what it holds.
_NEUTRAL = {"format", "id", "examples", "evidence", "origin", "why", "instead", "replaces"}
_COMPARED = {"rule", "level", "cap", "pinned", "binds", "when", "checks"}


def direction(old: Content, new: Content) -> str:
    """One of same, tighter and looser."""
    if not _at_least(new, old):
        return "looser"
    return "same" if _at_least(old, new) else "tighter"


def catches_all_of(wide: Content, narrow: Content) -> bool:
    """Whether the checks of lesson `wide` surely catch all that those of `narrow` do."""
    mine = parts_of(wide)
    return all(any(own.covers(part) for own in mine) for part in parts_of(narrow))


def _at_least(a: Content, b: Content) -> bool:
    """Whether `a` surely holds all that `b` does."""
    others = (substance(a).keys() | substance(b).keys()) - _NEUTRAL - _COMPARED
    return (
        all(a.get(key) == b.get(key) for key in others)
        # Where there is a check, it says what holds. A reminder has only its words.
        and (bool(b.get("checks")) or is_same_rule(a["rule"], b["rule"]))
        and all(
            LEVELS.index(a.get(key, "block")) >= LEVELS.index(b.get(key, "block"))
            for key in ("level", "cap")
        )
        and (b.get("pinned", False) or not a.get("pinned", False))
        and binds_all_of(a["binds"], b["binds"])
        and _comes_up_as_often(a.get("when", {}), b.get("when", {}))
        and catches_all_of(a, b)
    )


def _comes_up_as_often(a: When, b: When) -> bool:
    by_words = all(set(b.get(key, [])) <= set(a.get(key, [])) for key in ("topics", "commands"))
    return by_words and globs.includes(a.get("paths", []), b.get("paths", []))
