"""Whether two lessons with checks may be about the same thing.

Two bans can always both be kept. So a doubt needs a shared target, two demands on one thing, or
words that go beyond a lesson's checks and name what the other forbids.
"""

import re

from gitlessons.comparing.advice import recommended
from gitlessons.comparing.clashes import is_banned, outright
from gitlessons.comparing.parts import holds, parts_of
from gitlessons.kinds.part import Part
from gitlessons.model.content import Content
from gitlessons.wording.lexicon import things

_LIMITS = ("in", "except", "without", "exact", "into", "after", "bare", "generated", "marked")


def may_overlap(a: Content, b: Content) -> bool:
    return _reaches(a, b) or _reaches(b, a)


def share_a_command(a: Content, b: Content) -> bool:
    return bool(_commands(a) & _commands(b))


def _commands(lesson: Content) -> set[str]:
    return {part.command_name for part in parts_of(lesson)} - {""}


def _reaches(lesson: Content, other: Content) -> bool:
    mine, theirs = parts_of(lesson), parts_of(other)
    return (
        any(_touches(a, b) for a in mine for b in theirs)
        or any(_mentions(lesson, name) for part in theirs for name in part.telling_words())
        or _choose_rivals(lesson, other)
        # Where a substitute is named, it will do for the required run too.
        or (not other.get("instead") and any(_loses_a_choice(part, theirs) for part in mine))
    )


def _choose_rivals(lesson: Content, other: Content) -> bool:
    """As pnpm and bun are, though neither lesson bans the other's choice."""
    rivals = {
        rival for name, _ in recommended(lesson) for rival in things()["rivals"].get(name, [])
    }
    return any(name in rivals for name, _ in recommended(other))


def _touches(a: Part, b: Part) -> bool:
    if holds(a.without(*_LIMITS), b.without(*_LIMITS)):
        return not _are_independent_demands(a, b)
    return a.overlaps(b)


def _are_independent_demands(a: Part, b: Part) -> bool:
    """A flag required of `git commit` has no bearing on a ban of `git commit --amend`."""
    return (
        bool(a.ways_to_run) and not b.ways_to_run and a.fields.get("flags") != b.fields.get("flags")
    )


def _loses_a_choice(part: Part, theirs: list[Part]) -> bool:
    return any(is_banned(line, outright(theirs), []) for line in part.lines_to_run)


def _mentions(lesson: Content, name: str) -> bool:
    word = re.compile(rf"(?<![a-z0-9_-]){re.escape(name)}s?(?![a-z0-9_-])", re.IGNORECASE)
    wording = f"{lesson['rule']} {lesson.get('instead', '')}"
    return bool(word.search(wording)) and not word.search(str(lesson["checks"]))
