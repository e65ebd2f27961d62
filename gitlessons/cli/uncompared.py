"""Going on where new lessons could not be compared with the others."""

from gitlessons.cli import cards, without_model
from gitlessons.cli.terminal import ask, say
from gitlessons.comparing.likeness import likeness
from gitlessons.decisions.related import RelatedPair, RelatedPairs
from gitlessons.llm import models
from gitlessons.repo.git import Git

_ALIKE = 0.55


def may_go_on(
    git: Git, found: list[RelatedPairs], keep_all: bool = False, yes: bool = False
) -> bool:
    """One question at most, however many lessons there are."""
    problems = dict.fromkeys(pairs.problem for pairs in found if pairs.problem)
    nearest = [pair for pairs in found for pair in pairs.nearest]
    if not problems:
        return True
    if not git.setting(models.SETTING):
        return _without_model(git, [pair for pair in nearest if _is_alike(pair)], keep_all, yes)
    say(*cards.wrapped(f"Some lessons could not be compared: {'; '.join(problems)}"))
    _list("The nearest in wording:", nearest)
    return keep_all or ask("Go on without that comparison, and keep them all?")


def _without_model(git: Git, alike: list[RelatedPair], keep_all: bool, yes: bool) -> bool:
    """That is how most people work, so they are asked once in a clone."""
    if without_model.is_agreed(git):
        _list("note: these are worded alike, and only a model could compare them:", alike)
        return True
    say("note: with no model set, some lessons could not be compared for contradictions")
    _list("These are worded alike:", alike)
    if keep_all or (yes and not alike):
        return True
    say(f"hint: {models.what_it_would_add('do that')}")
    if not ask("Go on without that comparison, now and from now on?"):
        return False
    without_model.agree(git)
    return True


def _is_alike(pair: RelatedPair) -> bool:
    return likeness(pair.proposed["rule"], pair.content["rule"]) >= _ALIKE


def _list(heading: str, pairs: list[RelatedPair]) -> None:
    if pairs:
        say(heading, *cards.wrapped(*map(pair_line, pairs)))


def pair_line(pair: RelatedPair) -> str:
    return f"  {pair.new.name} and {cards.title(pair.other)}: {pair.content['rule']}"
