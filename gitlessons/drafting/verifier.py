"""The one verifier of what a model has read. It trusts nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gitlessons.decisions.proposals import from_options
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting.claimed import allowed_fields, has_forbidden_kind
from gitlessons.drafting.firmness import level_of
from gitlessons.drafting.trials import faults_of_checks, faults_on_real_work
from gitlessons.learning.quotes import is_in
from gitlessons.model.content import Content, Example, without
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import LEVELS, Lesson
from gitlessons.model.names import new_id
from gitlessons.model.text import shorten
from gitlessons.proving import merged
from gitlessons.proving.merged import is_partial
from gitlessons.proving.replay import Tally
from gitlessons.wording.compile import MAX_LENGTH
from gitlessons.wording.occasions import when_of
from gitlessons.wording.samples import example_fault
from gitlessons.wording.screening import cleaned

_REPLAY_SECONDS = 3
_REPLAY_SECONDS_EACH = 0.5
_MOST_REPLAY_SECONDS = 30
_MOST_FAULTS = 8
_LONGEST_FAULT = 600


class Claim(NamedTuple):
    fields: Content  # without `checks`, the grammar reads the rule
    quote: str = ""
    sources: Sequence[str] | None = None  # the quote must be in one of these
    drew: Sequence[Example] = ()  # what drew the correction: one must be caught
    scope: Sequence[str] = ()  # the only files that the rule is about
    heading: str = ""  # under which it stood
    merged: Sequence[Example] = ()  # what a reviewer accepted in the end: none may be caught
    is_from_a_review: bool = False  # then the grammar's check is tried on those two as well


class Verified(NamedTuple):
    content: Content  # with no id, audience or origin; with faults, the rule as a reminder
    faults: list[str]  # for the model to act on
    replay: Tally | None = None


def verify(workspace: Workspace, claims: Sequence[Claim]) -> list[Verified]:
    """What replay finds is for a person to see, and is no fault: the rule may be a new one."""
    results = [tried(claim) for claim in claims]
    tallies = replayed(workspace, [result.content for result in results])
    return [result._replace(replay=tally) for result, tally in zip(results, tallies, strict=True)]


def replayed(workspace: Workspace, contents: Sequence[Content]) -> list[Tally | None]:
    """On the default branch's recent commits. None for what no commit can show."""
    with_checks = sum(bool(content.get("checks")) for content in contents)
    if not with_checks or is_partial(workspace):
        return [None] * len(contents)
    seconds = _REPLAY_SECONDS + _REPLAY_SECONDS_EACH * with_checks
    tip = workspace.git.commit(workspace.ledger.default_ref or "HEAD") or ""
    wanted = [merged.Wanted(content.get("checks", []), tip) for content in contents]
    found = merged.on_merged_work(workspace, wanted, min(seconds, _MOST_REPLAY_SECONDS))
    return [_tally(*pair) for pair in zip(found, contents, strict=True)]


def _tally(found: merged.Replayed | None, content: Content) -> Tally | None:
    if not (found and found["of"]):
        return None
    filler = Content(id="", rule="", level="block", binds=["everyone"])
    return merged.as_tally(found, Lesson.of(filler | content, ""))


def tried(claim: Claim) -> Verified:
    """All but the replay."""
    fields = allowed_fields(claim.fields)
    faults = list(_quote_faults(claim))
    try:
        content = _valid(fields)
        faults += _content_faults(claim, fields, content)
    except LessonsError as error:
        faults.append(f"It does not fit the schema: {error}")
    if faults:
        shown = [shorten(cleaned(fault), _LONGEST_FAULT) for fault in faults[:_MOST_FAULTS]]
        return Verified(_as_reminder(fields, claim.quote), shown)
    if not content["checks"]:
        return Verified(_as_reminder(content, claim.quote), [])
    level = min(content["level"], _highest_level(content["rule"], claim.quote), key=LEVELS.index)
    return Verified(content | {"level": level}, [])


def _highest_level(rule: str, quote: str) -> str:
    """A model may have put the rule more firmly than the person did."""
    return min(level_of(rule), level_of(quote), key=LEVELS.index)


def _valid(fields: Content) -> Content:
    content = from_options(Content(id=new_id()) | fields)
    return without(content, "id", "binds", "format")


def _quote_faults(claim: Claim) -> Iterator[str]:
    if claim.sources is None:
        return
    if not claim.quote:
        yield "There is no `quote`. Copy the words that state the rule."
    elif not any(is_in(claim.quote, each) for each in claim.sources):
        yield "The quote is not in what the person wrote. Copy their words exactly."


def _content_faults(claim: Claim, fields: Content, content: Content) -> Iterator[str]:
    if not content["checks"]:
        return
    if has_forbidden_kind(content["checks"]):
        yield "Only a person can give a `lint` or a `model` check. Use another kind, or no check."
    elif "checks" not in fields:
        if fault := example_fault(content):
            yield f"An example {fault}"
        if claim.is_from_a_review:
            yield from faults_on_real_work(content, claim.drew, claim.merged)
    elif fields.get("examples", {}).keys() != {"violates", "fine"}:
        yield "A check needs examples in both groups: `violates` and `fine`."
    else:
        yield from faults_of_checks(content, claim.scope, claim.heading)
        yield from faults_on_real_work(content, claim.drew, claim.merged)


def _as_reminder(fields: Content, quote: str) -> Content:
    """With as much of the rest as is valid."""
    said = fields.get("rule")
    rule = shorten(cleaned(said if isinstance(said, str) else quote), MAX_LENGTH)
    bare = Content(rule=rule, level="remind", checks=[])
    told = without(fields, "examples") | bare
    when = Content(when=when_of(rule))
    for candidate in (when | told, told | when, when | bare):
        with suppress(LessonsError):
            return _valid(candidate)
    return bare
