"""Whether a change makes a lesson looser. What cannot be proved harmless is looser, since only that needs a person."""

from collections.abc import Callable

from gitlessons.comparing.parts import Part, parts_of
from gitlessons.judge.strictness import binds_all_of
from gitlessons.kinds.shared.banned import occurrences
from gitlessons.model import globs, wildcards
from gitlessons.model.lesson import LEVELS, Document, substance
from gitlessons.model.sameness import is_same_rule

# These explain a lesson or record where it came from. None changes what it holds.
_NEUTRAL = {"format", "id", "examples", "evidence", "origin", "why", "instead", "replaces"}
_COMPARED = {"rule", "level", "cap", "pinned", "binds", "when", "checks"}
_EXEMPTING_SWITCHES = ("bare", "exact", "force", "generated")


def direction(old: Document, new: Document) -> str:
    """One of same, tighter and looser."""
    if not _at_least(new, old):
        return "looser"
    return "same" if _at_least(old, new) else "tighter"


def catches_all_of(wide: Document, narrow: Document) -> bool:
    """Whether the checks of lesson `wide` surely catch all that those of `narrow` do."""
    mine = parts_of(wide)
    return all(any(_covers(own, part) for own in mine) for part in parts_of(narrow))


def _at_least(a: Document, b: Document) -> bool:
    """Whether `a` surely holds all that `b` does."""
    others = (substance(a).keys() | substance(b).keys()) - _NEUTRAL - _COMPARED
    return (
        all(a.get(key) == b.get(key) for key in others)
        # Where there is a check, it says what holds. A reminder has only its words.
        and (bool(b.get("checks")) or is_same_rule(a["rule"], b["rule"]))
        and all(LEVELS.index(a.get(key, "block")) >= LEVELS.index(b.get(key, "block")) for key in ("level", "cap"))
        and (b.get("pinned", False) or not a.get("pinned", False))
        and binds_all_of(a["binds"], b["binds"])
        and _comes_up_as_often(a.get("when", {}), b.get("when", {}))
        and catches_all_of(a, b)
    )


def _comes_up_as_often(a: Document, b: Document) -> bool:
    by_words = all(set(b.get(key, [])) <= set(a.get(key, [])) for key in ("topics", "commands"))
    return by_words and globs.includes(a.get("paths", []), b.get("paths", []))


def _covers(wide: Part, narrow: Part) -> bool:
    if wide.kind != narrow.kind:
        return False
    if narrow.field == "contains" and wide.field == "contains":
        has_value = _finds_text(wide, narrow)
    else:
        has_value = wide.field == narrow.field and _has_value(wide, narrow)
    limits = (wide.check.keys() | narrow.check.keys()) - {wide.field, narrow.field}
    return has_value and all(_limit_is_no_stricter(key, wide, narrow) for key in limits)


def _finds_text(wide: Part, narrow: Part) -> bool:
    """A ban on `console` also catches `console.log`."""
    return wide.value == narrow.value or ("bare" not in wide.check and bool(occurrences(wide.check, narrow.value)))


def _has_value(wide: Part, narrow: Part) -> bool:
    if wide.kind in ("path", "together"):
        return globs.includes([wide.value], [narrow.value])
    if wide.field == "names":  # the fewer names are allowed, the more is caught
        return _each_within(wide.value, narrow.value, wildcards.includes)
    if wide.kind in ("push", "branch") or wide.field == "tools":
        return wildcards.includes(wide.value, narrow.value)
    if wide.field.startswith("max_"):
        return bool(wide.value <= narrow.value)
    return bool(wide.value == narrow.value or (wide.field == "servers" and wide.value == "*"))


def _each_within(inner: list[str], outer: list[str], includes: Callable[[str, str], bool]) -> bool:
    return all(any(includes(pattern, each) for pattern in outer) for each in inner)


def _limit_is_no_stricter(key: str, wide: Part, narrow: Part) -> bool:
    """Whether this field lets no more through in `wide` than it does in `narrow`."""
    mine, theirs = wide.check.get(key), narrow.check.get(key)
    if mine == theirs:
        return True
    if key in _EXEMPTING_SWITCHES or key == "program":
        return mine is None
    if key == "ignore_case":  # of something required, it lets more through
        return mine is None if wide.field.endswith("requires") else theirs is None
    if key in ("in", "after"):
        return mine is None or globs.includes(mine, theirs or ["*"])
    if key in ("into", "only"):
        return mine is None or (theirs is not None and set(theirs) <= set(mine))
    if key in ("except", "change"):
        return globs.includes(theirs or [], [each for each in mine or [] if not _is_sibling(each, narrow)])
    if key == "args":  # `npm` is wider than `npm install`
        return "exact" not in wide.check and (theirs or [])[: len(mine or [])] == (mine or [])
    return key in ("flags", "without", "command") and set(mine or []) <= set(theirs or [])


def _is_sibling(exception: str, part: Part) -> bool:
    """Sparing .env.example takes nothing from a check on .env."""
    is_one_name = part.kind == "path" and not wildcards.has_wildcard(exception)
    return is_one_name and "/" not in exception and exception.startswith(f"{part.value}.")
