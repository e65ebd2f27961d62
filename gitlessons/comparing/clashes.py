"""Finding what one lesson forbids and another requires, recommends or expressly allows."""

import re
from collections.abc import Iterator

from gitlessons.comparing.advice import in_place, recommended
from gitlessons.comparing.parts import TEXTS, Part, holds, line_of, parts_of
from gitlessons.kinds.shared import places
from gitlessons.kinds.shared.banned import occurrences, search
from gitlessons.kinds.shared.patterns import text_like
from gitlessons.model.lesson import Document
from gitlessons.model.text import listing
from gitlessons.wording.candidates import run_with
from gitlessons.wording.compile import compile_rule

_SEES = {"shell": ("command", "push"), "write": ("text",), "tool": ("tool",)}
_USUAL_SUBJECTS = [
    f"{prefix}{words}{end}"
    for prefix in ("", "feat: ", "fix(cart): ", "docs: ", "chore: ")
    for words in ("Add totals", "add totals", "Round the price")
    for end in ("", ".")
]


def clash(asking: Document, forbidding: Document) -> str:
    """What `asking` wants and `forbidding` rules out, as in "requires `pytest`". Empty if there is nothing."""
    theirs = parts_of(forbidding)
    found = next(_clashes(asking, theirs), "") if theirs else ""
    return "" if found and _only_wants_asking(forbidding) else found


def _only_wants_asking(lesson: Document) -> bool:
    """A rule to ask before deploying can be kept beside one to deploy. A preference for another tool cannot."""
    compiled = compile_rule(lesson["rule"])
    return compiled.level == "ask" and not compiled.instead


def outright(parts: list[Part]) -> list[Part]:
    """The bans that no further flag or argument gets round."""
    return [part for part in parts if not part.check.keys() & {"without", "exact"}]


def _clashes(lesson: Document, theirs: list[Part]) -> Iterator[str]:
    bans = outright(theirs)
    for part in parts_of(lesson):
        requirement = _REQUIREMENTS.get(part.field or part.kind)
        if requirement and (needed := requirement(part, bans)):
            yield f"requires {needed}"
        yield from (f"allows {place}" for place in _closed_exceptions(part, bans) if place in lesson["rule"])
    for name, example in recommended(lesson):
        if any(ban.catches(example) for ban in bans if ban.kind in _SEES[next(iter(example))]):
            yield f"recommends `{name}`"


def is_banned(line: str, bans: list[Part], patterns: list[str]) -> bool:
    return any(ban.catches(in_place(line, patterns)) for ban in bans if ban.kind in _SEES["shell"])


def _run(part: Part, bans: list[Part]) -> str:
    lines = part.check["command"]
    return f"`{lines[0]}`" if all(is_banned(line, bans, []) for line in lines) else ""


def _flag(part: Part, bans: list[Part]) -> str:
    """Every way that `without` leaves open is closed, and not because the command is banned altogether."""
    line, words, where = line_of(part), part.check.get("without", []), part.check.get("in", [])
    ways = [run_with(line, word) for word in words]
    is_closed = ways and all(is_banned(way, bans, where) for way in ways) and not is_banned(line, bans, where)
    return f"`{ways[0]}`" if is_closed else ""


def _companion(part: Part, bans: list[Part]) -> str:
    """A generated file can still change, and one that only must not be deleted can too."""
    closed = [
        ban
        for ban in bans
        if ban.kind == "path" and ban.field != "read" and not ban.check.keys() & {"generated", "only"}
    ]
    is_closed = all(
        any(holds(ban, Part("path", ban.field, {ban.field: [path]})) for ban in closed) for path in part.check["change"]
    )
    return f"a change to {listing(part.check['change'])}" if is_closed else ""


def _branch_name(part: Part, bans: list[Part]) -> str:
    """No name can start in two ways."""
    for other in (ban for ban in bans if ban.field == "names"):
        mine, theirs = ([re.split(r"[*?[]", name)[0] for name in each.value] for each in (part, other))
        if not any(a.startswith(b) or b.startswith(a) for a in mine for b in theirs):
            return f"a branch named like {listing(part.value)}"
    return ""


def _message_text(part: Part, bans: list[Part]) -> str:
    """A sample stands for a whole pattern only if that leaves no choice, or the ban is of the same shape."""
    sample = text_like(part.value)
    if search(part.check, part.value, sample) is None:
        return ""
    is_literal = not re.search(r"[|[]|\\[dwpS]", part.value)
    for ban in (ban for ban in bans if ban.kind == "message" and bans_in_message(ban, sample)):
        is_alike = ban.field == "matches" and search(part.check, part.value, text_like(ban.value)) is not None
        if is_literal or ban.value == part.value or (is_alike and "|" not in part.value):
            return f"text like /{part.value}/ in a commit message"
    return ""


def bans_in_message(ban: Part, text: str) -> bool:
    return ban.field in TEXTS and bool(occurrences(ban.check, text))


def _subject(part: Part, bans: list[Part]) -> str:
    mine = _subjects_passing(part)
    for other in (ban for ban in bans if ban.field in ("subject_requires", "subject_bans")):
        theirs = _subjects_passing(other)
        if part.value == other.value and (part.field, other.field) == ("subject_requires", "subject_bans"):
            return f"a commit subject like /{part.value}/"
        if len(mine) > 2 and len(theirs) > 2 and set(mine).isdisjoint(theirs):
            return f"a commit subject such as `{mine[0]}`"
    return _message_text(part, bans) if part.field == "subject_requires" else ""


def _subjects_passing(part: Part) -> list[str]:
    is_wanted = part.field == "subject_requires"
    return [text for text in _USUAL_SUBJECTS if (search(part.check, part.value, text) is not None) == is_wanted]


def _closed_exceptions(part: Part, bans: list[Part]) -> Iterator[str]:
    """A ban that takes in the rest of `part` too is a wider version of it, and no conflict."""
    field = part.field if part.kind == "path" else "in"
    for place in part.check.get("except", []) if part.kind in ("command", "path", "text") else ():
        there = part._replace(check=part.without("except").check | {field: [place]})
        is_own = part.kind != "path" or places.includes([part.value], [place])
        if is_own and any(holds(ban, there) and not holds(ban, part) for ban in bans):
            yield place


_REQUIREMENTS = {
    "before": _run,
    "command": _flag,
    "names": _branch_name,
    "requires": _message_text,
    "subject_bans": _subject,
    "subject_requires": _subject,
    "when": _companion,
}
