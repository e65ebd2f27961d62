"""Finding what one lesson forbids and another requires, recommends or expressly allows."""

from collections.abc import Iterator

from gitlessons.comparing.advice import as_worded, in_place, recommended
from gitlessons.comparing.parts import holds, parts_of
from gitlessons.kinds.part import Part
from gitlessons.kinds.shared import places
from gitlessons.model.content import Content, Example
from gitlessons.model.text import listing


def clash(asking: Content, forbidding: Content) -> str:
    """What `asking` wants and `forbidding` rules out, as in "requires `pytest`".

    Empty if there is nothing.
    """
    theirs = parts_of(forbidding)
    found = next(_clashes(asking, theirs), "") if theirs else ""
    return "" if found and _only_wants_asking(forbidding) else found


def _only_wants_asking(lesson: Content) -> bool:
    """A rule to ask before deploying can be kept beside one to deploy.

    A preference for another tool cannot.
    """
    compiled = as_worded(lesson["rule"])
    return compiled.level == "ask" and not compiled.instead


def outright(parts: list[Part]) -> list[Part]:
    """The bans that no further flag or argument gets round."""
    return [part for part in parts if not part.fields.keys() & {"without", "exact"}]


def _clashes(lesson: Content, theirs: list[Part]) -> Iterator[str]:
    bans = outright(theirs)
    for part in parts_of(lesson):
        for find in (_banned_run, _banned_way, _banned_change, type(part).demand_ruled_out_by):
            if needed := find(part, bans):
                yield f"requires {needed}"
        yield from (f"allows {place}" for place in _closed_exceptions(part, lesson, bans))
    for name, example in recommended(lesson):
        if _is_caught(example, bans):
            yield f"recommends `{name}`"


def _is_caught(example: Example, bans: list[Part]) -> bool:
    return any(ban.check.catches(example) for ban in bans if ban.judges in example)


def is_banned(line: str, bans: list[Part], patterns: list[str]) -> bool:
    return _is_caught(in_place(line, patterns), bans)


def _banned_run(part: Part, bans: list[Part]) -> str:
    lines = part.lines_to_run
    if lines and all(is_banned(line, bans, []) for line in lines):
        return f"`{lines[0]}`"
    return ""


def _banned_way(part: Part, bans: list[Part]) -> str:
    """Every way that is left open is closed, and not because the command is banned altogether."""
    ways, where = part.ways_to_run, part.fields.get("in", [])
    if not ways or is_banned(part.line, bans, where):
        return ""
    are_all_closed = all(is_banned(way, bans, where) for way in ways)
    return f"`{ways[0]}`" if are_all_closed else ""


def _banned_change(part: Part, bans: list[Part]) -> str:
    """A generated file can still change, and one that only must not be deleted can too."""
    freezing = [
        ban for ban in bans if ban.files_to_leave and not ban.fields.keys() & {"generated", "only"}
    ]

    def is_frozen(path: str) -> bool:
        return any(holds(ban, _only_at(ban, path)) for ban in freezing)

    paths = part.files_to_change
    return f"a change to {listing(paths)}" if paths and all(map(is_frozen, paths)) else ""


def expressly_allowed(part: Part, lesson: Content) -> list[str]:
    return [place for place in part.check.exceptions if place in lesson["rule"]]


def _closed_exceptions(part: Part, lesson: Content, bans: list[Part]) -> Iterator[str]:
    """A ban that takes in the rest of `part` too is a wider version of it, and no conflict."""
    if not part.place_field:
        return
    for place in expressly_allowed(part, lesson):
        is_own = part.place_field != part.field or places.includes([part.value], [place])
        if is_own and any(
            holds(ban, _only_at(part, place)) and not holds(ban, part) for ban in bans
        ):
            yield place


def _only_at(part: Part, place: str) -> Part:
    return type(part)(part.check.changed({"except": [], part.place_field: [place]}), part.field)
