"""Whether one part of a check catches all that another does.

This leaves aside differences that nobody means.
"""

import json
from functools import lru_cache

from gitlessons.kinds.part import Part
from gitlessons.kinds.shared import places
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content
from gitlessons.wording.lexicon import known

_SWITCHES = ("bare", "exact", "force", "generated", "marked")
_PLACES = ("in", "after")
_CHOICES = ("into", "only")


def parts_of(lesson: Content) -> list[Part]:
    return _parts(json.dumps(lesson.get("checks", [])))


@lru_cache(maxsize=4096)
def _parts(checks: str) -> list[Part]:
    """Each lesson is compared with every other, and cut up only once."""
    return [part for check in checks_in(json.loads(checks)) for part in check.parts()]


def scope_of(lesson: Content) -> list[str]:
    """The places that a lesson is confined to. With none, it holds everywhere."""
    confined = [check.fields.get("in", []) for check in checks_in(lesson.get("checks", []))]
    if not confined:
        return list(lesson.get("when", {}).get("paths", []))
    if not all(confined):
        return []
    return [pattern for patterns in confined for pattern in patterns]


def holds_all(wide: list[Part], narrow: list[Part]) -> bool:
    return all(_any_holds(wide, part) for part in narrow)


def _any_holds(wide: list[Part], narrow: Part) -> bool:
    return any(holds(part, narrow) for part in wide)


def holds(wide: Part, narrow: Part) -> bool:
    if wide.is_like(narrow) and wide.fields == narrow.fields:
        return True
    if narrow.cause and wide.whole_command == narrow.cause:
        return True
    return _has_no_further_limit(wide, narrow) and wide.holds_value(narrow)


def _has_no_further_limit(wide: Part, narrow: Part) -> bool:
    if not all(_is_no_stricter(field, wide, narrow) for field in wide.fields):
        return False
    return all(_spares(narrow, pattern) for pattern in wide.check.exceptions)


def _is_no_stricter(field: str, wide: Part, narrow: Part) -> bool:
    mine, theirs = wide.fields[field], narrow.fields.get(field)
    if field in _SWITCHES:
        return theirs is not None
    if field in _PLACES:
        return theirs is not None and places.includes(mine, theirs)
    if field in _CHOICES:
        return theirs is not None and set(theirs) <= set(mine)
    return field != "without" or set(mine) <= set(theirs or [])


def _spares(part: Part, pattern: str) -> bool:
    own = part.fields.get(part.place_field, [])
    # The compiler excuses prose from a ban on code unless the rule names a place. Nobody meant a
    # difference by that.
    is_implied = (
        pattern in known("prose") and "in" in part.fields and not places.meet(own, [pattern])
    )
    return (
        is_implied
        or places.includes(part.check.exceptions, [pattern])
        or places.are_apart(own, [pattern])
    )
