"""Putting to the approver how a new lesson stands to the others, and what is to become of those."""

from collections import Counter
from copy import copy
from dataclasses import replace
from typing import NamedTuple

import click

from gitlessons.cli import cards
from gitlessons.cli.terminal import ask, say
from gitlessons.comparing.compare import Relation
from gitlessons.decisions import replacing
from gitlessons.decisions.related import RelatedPair, RelatedPairs, related_pairs
from gitlessons.decisions.steps import Step, not_ours
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.wording.describe import audience

keep_option = click.option(
    "--keep", multiple=True, metavar="ID", help="Keep this lesson, whatever the comparison says."
)


class Choices(NamedTuple):
    keep: tuple[str, ...] = ()
    replace: tuple[str, ...] = ()
    keep_all: bool = False


NO_CHOICES = Choices()


def settle(workspace: Workspace, planned: list[Step], choices: Choices) -> tuple[list[RelatedPair], list[RelatedPair]]:
    """What is replaced, and the clear findings that are overruled. --yes answers none of these questions."""
    kept = {_named(workspace, name, planned).id for name in choices.keep}
    to_replace = [_named(workspace, name, []) for name in choices.replace]
    if both := [item.name for item in to_replace if item.id in kept]:
        raise click.UsageError(f"{both[0]} cannot be both kept and replaced")
    pairs = related_pairs(workspace, planned, kept | {item.id for item in to_replace})
    replaced = [_by_choice(item, pairs, planned) for item in to_replace]
    left = [pair for pair in pairs.found if all(pair.other.id != item.id for item in to_replace)]
    overruled = [m for m in left if m.other.id in kept or (m.is_in_batch and m.new.id in kept)]
    left = [pair for pair in left if pair not in overruled]
    _show(replaced, "It is replaced, as you ask", ends=True)
    _show([pair for pair in overruled if pair.is_clear], "Both are kept, as you ask")
    replaced += _asked(left, choices.keep_all)
    confirm_uncompared(pairs, choices.keep_all)
    return replaced, [pair for pair in overruled if pair.is_clear]


def settle_next(workspace: Workspace, step: Step, earlier: list[Step], gone: set[str]) -> RelatedPairs:
    """For one more step of a batch: `found` is what it replaces. The lessons in `gone` will have ended."""
    contents = {each.item.id: each.content for each in earlier if each.status == "active"}
    gone = gone | {each.item.id for each in earlier if each.status != "active"}
    future = copy(workspace)
    future.items = [replace(i, kept=contents.get(i.id, i.kept)) for i in workspace.items if i.id not in gone]
    pairs = related_pairs(future, [step], set())
    found = [pair._replace(is_in_batch=pair.other.id in contents) for pair in pairs.found]
    # What rules the step out comes before any question about it.
    found.sort(key=lambda pair: not (pair.is_clear and pair.is_in_batch))
    return pairs._replace(found=_asked(found, keep_all=False))


def _asked(left: list[RelatedPair], keep_all: bool) -> list[RelatedPair]:
    _require_one_update_each(left)
    replaced = [_confirmed(pair) for pair in left if pair.is_clear]
    gone = {pair.other.id for pair in replaced}
    return replaced + _chosen([m for m in left if not m.is_clear and m.other.id not in gone], keep_all)


def _named(workspace: Workspace, name: str, planned: list[Step]) -> Item:
    def will_bind(item: Item) -> bool:
        return not item.is_skill and (item.binds_here or any(step.item.id == item.id for step in planned))

    item = workspace.find(name, will_bind)
    if not will_bind(item):
        raise LessonsError(f"{item.name} is no lesson in force", "see those with: git lessons list")
    return item


def _require_one_update_each(pairs: list[RelatedPair]) -> None:
    for name, count in Counter(pair.other.name for pair in pairs if replacing.continues(pair)).items():
        if count > 1:
            raise LessonsError(f"{count} of these would be the next version of {name}", "approve them one at a time")


def _by_choice(item: Item, pairs: RelatedPairs, planned: list[Step]) -> RelatedPair:
    """A person may replace a lesson in which the comparison found nothing."""
    if item.source:
        raise not_ours(item)
    if any(step.item.id == item.id for step in planned):
        raise click.UsageError(f"{item.name} cannot be both approved and replaced")
    ids = {pair.new.id for pair in pairs.found if pair.other.id == item.id}
    related = [step for step in planned if step.item.id in ids]
    if not related and len(planned) > 1:
        raise click.UsageError(f"nothing shows which lesson replaces {item.name}; approve that one by itself")
    step = (related or planned)[0]
    return RelatedPair(step.item, item, item.content, Relation(item.id, "replaces", "", ""), step.content)


def _show(pairs: list[RelatedPair], effect: str = "", ends: bool = False) -> None:
    for pair in pairs:
        relation, content = pair.relation, pair.content
        say(f"{pair.new.name} {relation.verb} {cards.title(pair.other)}")
        level = f"{content['level']}; binds {audience(content)}"
        say(*cards.table([("Its rule", [content["rule"]]), ("Its level", [level]), ("Because", [relation.why])]))
        losses = replacing.losses(pair) if ends else []
        say(*cards.table([("Effect", [effect]), ("LOOSER", losses)]), "")


def _effect(pair: RelatedPair) -> str:
    case = ", and its case with it" if "case" in pair.content else ""
    if replacing.continues(pair):
        return f"The new lesson becomes its next version. This version ends{case}"
    return f"It stops being enforced{case}"


def _confirmed(pair: RelatedPair) -> RelatedPair:
    old = pair.other.name
    hint = f"to keep both all the same, add: --keep {old}"
    if pair.is_in_batch:
        _show([pair])
        raise LessonsError(f"{pair.new.name} and {old} cannot be approved together", f"leave one out; or {hint}")
    if pair.other.source:
        _show([pair])
        raise LessonsError(f"{old} comes from {pair.other.source}, so it cannot be replaced here", hint)
    _show([pair], _effect(pair), ends=True)
    if pair.relation.kind == "repeats":
        hint = f"drop the new one with: git lessons reject {pair.new.name}; or {hint}"
    if not ask(f"{'Update' if replacing.continues(pair) else 'Replace'} {old}?"):
        raise LessonsError("cancelled; nothing was changed", hint)
    return pair


def _list(pairs: list[RelatedPair]) -> None:
    say(*(f"  {m.new.name} and {cards.title(m.other)}: {m.content['rule']}" for m in pairs))


def _chosen(unclear: list[RelatedPair], keep_all: bool) -> list[RelatedPair]:
    if not unclear:
        return []
    say("It is unclear whether these can both be followed, likeliest clash first:")
    _list(unclear)
    if keep_all or ask("Keep them all?"):
        return []
    replaceable = {pair.other.id: pair for pair in reversed(unclear) if not (pair.is_in_batch or pair.other.source)}
    if chosen := [pair for pair in reversed(replaceable.values()) if ask(f"Replace {pair.other.name}?")]:
        return chosen
    raise LessonsError("cancelled; nothing was changed", "say which with --replace ID, --keep ID or --keep-all")


def confirm_uncompared(pairs: RelatedPairs, keep_all: bool) -> None:
    if not pairs.problem:
        return
    say(f"Some lessons could not be compared: {pairs.problem}", "The nearest in wording:")
    _list(pairs.nearest)
    if not keep_all and not ask("Go on without that comparison, and keep them all?"):
        raise LessonsError("cancelled; nothing was changed", "to put it in the place of one, add: --replace ID")
