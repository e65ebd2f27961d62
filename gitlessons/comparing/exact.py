"""What the checks of two lessons settle with no model.

A false conflict costs trust, so every doubt gives None.
"""

from collections.abc import Iterator
from itertools import product

from gitlessons.comparing.advice import as_worded, recommended
from gitlessons.comparing.clashes import clash
from gitlessons.comparing.overlap import may_overlap, share_a_command
from gitlessons.comparing.parts import holds_all, parts_of, scope_of
from gitlessons.comparing.relation import Relation
from gitlessons.judge import strictness
from gitlessons.kinds.part import Part
from gitlessons.kinds.shared import places
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content, Example
from gitlessons.model.sameness import is_same_rule
from gitlessons.model.text import shorten
from gitlessons.wording.describe import example_line

Found = tuple[str, str] | None  # a kind, and why


def by_checks(new: Content, other: Content) -> Relation | None:
    for test in (_apart, _same_words, _opposed, _nested, _by_examples, _unrelated):
        if found := test(new, other):
            kind, why = found
            by = "wording" if test is _same_words else "checks"
            return Relation(other["id"], kind, by, why)
    return None


def do_conflict(new: Content, other: Content) -> bool:
    """Only two tests can say so, and most of the work of `by_checks` is in the others."""
    examples_count = is_by_a_person(new) or is_by_a_person(other)
    if not (_opposed(new, other) or (examples_count and _by_examples(new, other))):
        return False
    relation = by_checks(new, other)
    return relation is not None and relation.kind == "conflicts"


def is_open_by_default(new: Content, other: Content) -> bool:
    """For two lessons that share no clue, whether `by_checks` gives None, and not compatible."""
    return not (new.get("checks") and other.get("checks")) and not _apart(new, other)


def _bound(lesson: Content) -> set[str]:
    return set(lesson.get("binds", ["everyone"]))


def binds_all_of(wide: Content, narrow: Content) -> bool:
    return strictness.binds_all_of(_bound(wide), _bound(narrow))


def _apart(new: Content, other: Content) -> Found:
    if not (binds_all_of(new, other) or binds_all_of(other, new) or _bound(new) & _bound(other)):
        return "compatible", "they bind different agents"
    if places.are_apart(scope_of(new), scope_of(other)):
        return "compatible", "they hold in different places"
    return None


def _same_words(new: Content, other: Content) -> Found:
    if not is_same_rule(new["rule"], other["rule"]):
        return None
    mine, theirs = parts_of(new), parts_of(other)
    if not (holds_all(mine, theirs) and holds_all(theirs, mine)):
        return "updates", "the same words, with other checks"
    if binds_all_of(other, new):
        return "repeats", "the same words"
    return "updates", "the same words, binding more"


def _opposed(new: Content, other: Content) -> Found:
    if wanted := clash(new, other):
        return "conflicts", f"the new lesson {wanted}, which the other forbids"
    if wanted := clash(other, new):
        return "conflicts", f"the other lesson {wanted}, which the new one forbids"
    return None


def _nested(new: Content, other: Content) -> Found:
    mine, theirs = parts_of(new), parts_of(other)
    if not mine or not theirs:
        return None
    is_inside, is_around = holds_all(theirs, mine), holds_all(mine, theirs)
    if is_inside and is_around:
        return _with_the_same_checks(new, other)
    if change := _other_number(mine, theirs):
        return "updates", change
    if not is_inside and not is_around:
        return None
    narrow, wide = (new, other) if is_inside else (other, new)
    if _adds_to(narrow, wide):
        return "compatible", "the narrower one is firmer, or binds more"
    if is_around:
        return "updates", "the new lesson catches all that the other does, and more"
    if holds_all([part.without("except", "without", "exact") for part in mine], theirs):
        return "updates", "the new lesson makes an exception to the other"
    return "repeats", "the other lesson already catches all that the new one does"


def _with_the_same_checks(new: Content, other: Content) -> Found:
    mine = {name for name, _ in recommended(new)}
    theirs = {name for name, _ in recommended(other)}
    if mine and theirs and not _share_a_name(mine, theirs):
        change = f"`{min(mine)}` in place of `{min(theirs)}`"
        return "updates", f"the same checks, but it recommends {change}"
    if as_worded(new["rule"]).level != as_worded(other["rule"]).level:
        return "updates", "the same checks, at another level"
    if binds_all_of(other, new):
        return "repeats", "the same checks"
    return "updates", "the same checks, binding more"


def _share_a_name(mine: set[str], theirs: set[str]) -> bool:
    """A word of a command counts, as pnpm does for `pnpm install`."""
    return any(
        own == other or own in other.split() or other in own.split()
        for own, other in product(mine, theirs)
    )


def _other_number(mine: list[Part], theirs: list[Part]) -> str:
    for new, old in product(mine, theirs):
        if new.is_like(old) and isinstance(new.value, int) and new.value != old.value:
            return f"the same check with {new.value} characters in place of {old.value}"
    return ""


def _adds_to(narrow: Content, wide: Content) -> bool:
    """As "never push to main" adds to "ask before pushing".

    The words decide, since levels are moved later.
    """
    levels = [as_worded(lesson["rule"]).level for lesson in (narrow, wide)]
    return levels == ["block", "ask"] or not binds_all_of(wide, narrow)


def _by_examples(new: Content, other: Content) -> Found:
    """A near miss only shows where a check ends.

    An example that a person chose of something else is advice.
    """
    sides = (
        (new, other, "the new lesson breaks the other"),
        (other, new, "the other lesson breaks the new one"),
    )
    for lesson, breaks, whose in sides:
        for example in _broken_examples(lesson, breaks):
            is_advice = is_by_a_person(lesson) and not share_a_command(new, other)
            kind = "conflicts" if is_advice else "unclear"
            return kind, f"a fine example of {whose}: {shorten(example_line(example))}"
    return None


def is_by_a_person(lesson: Content) -> bool:
    return lesson.get("origin", {}).get("via") not in ("agent", "chat")


def chosen_examples(lesson: Content) -> list[Example]:
    """The fine ones that were not generated."""
    fine = lesson.get("examples", {}).get("fine", [])
    checks = checks_in(lesson.get("checks", [])) if fine else []
    generated = [sample for check in checks for sample in check.samples()]
    return [example for example in fine if example not in generated]


def _broken_examples(lesson: Content, other: Content) -> Iterator[Example]:
    """Checks that an example can break in passing are left out."""
    topics = set(map(topic_of, parts_of(lesson)))
    bans = [
        part
        for part in parts_of(other)
        if part.is_ban and topic_of(part) in topics and not part.ways_to_run
    ]
    for example in chosen_examples(lesson) if bans else []:
        if any(ban.check.catches(example) for ban in bans):
            yield example


def topic_of(part: Part) -> str:
    return part.judges or part.check.kind


def _unrelated(new: Content, other: Content) -> Found:
    if new.get("checks") and other.get("checks") and not may_overlap(new, other):
        return "compatible", "their checks are about different things"
    return None
