"""Putting to the approver how a new lesson stands to the others, and what is to become of those."""

import click

from gitlessons.cli import cards, uncompared
from gitlessons.cli.terminal import ask, say
from gitlessons.decisions import replacing
from gitlessons.decisions.choices import (
    Choices,
    is_overruled,
    named_lesson,
    replaceable,
    replacement,
    require_one_update_each,
)
from gitlessons.decisions.related import RelatedPair, RelatedPairs, related_pairs
from gitlessons.decisions.steps import Step, not_ours
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.wording.describe import audience

keep_option = click.option(
    "--keep", multiple=True, metavar="ID", help="Keep this lesson, whatever the comparison says."
)


def settle(
    workspace: Workspace, planned: list[Step], choices: Choices, yes: bool
) -> tuple[list[RelatedPair], list[RelatedPair]]:
    """What is replaced, and the clear findings that are overruled.

    --yes settles nothing that the comparison found.
    """
    kept_ids = {named_lesson(workspace, name, planned).id for name in choices.keep}
    to_replace = [named_lesson(workspace, name, []) for name in choices.replace]
    if both := [item.name for item in to_replace if item.id in kept_ids]:
        raise click.UsageError(f"{both[0]} cannot be both kept and replaced")
    replaced_ids = {item.id for item in to_replace}
    pairs = related_pairs(workspace, planned, kept_ids | replaced_ids)
    replaced = [_by_choice(item, pairs, planned) for item in to_replace]
    left = [pair for pair in pairs.found if pair.other.id not in replaced_ids]
    overruled = [pair for pair in left if is_overruled(pair, kept_ids) and pair.is_clear]
    undecided = [pair for pair in left if not is_overruled(pair, kept_ids)]
    _show(replaced, "It is replaced, as you ask", ends=True)
    _show(overruled, "Both are kept, as you ask")
    in_batch = [pair for pair in undecided if pair.is_clear and pair.is_in_batch]
    overruled += _kept_together(in_batch)
    others = [pair for pair in undecided if not (pair.is_clear and pair.is_in_batch)]
    replaced += ask_what_to_replace(others, choices.keep_all)
    confirm_uncompared(workspace, pairs, choices.keep_all, yes)
    return replaced, overruled


def _kept_together(pairs: list[RelatedPair]) -> list[RelatedPair]:
    """Overlapping rules do no harm, and imports are full of them. A contradiction has to go."""
    if not pairs:
        return []
    conflicts = [pair for pair in pairs if pair.relation.kind == "conflicts"]
    _show(conflicts or pairs)
    if conflicts or not ask("Approve both of each pair?"):
        raise _not_together(conflicts or pairs)
    return pairs


def _not_together(pairs: list[RelatedPair]) -> LessonsError:
    names = "; ".join(f"{pair.new.name} and {pair.other.name}" for pair in pairs)
    options = " ".join(dict.fromkeys(f"--keep {pair.other.name}" for pair in pairs))
    hint = f"leave one out; or to keep both all the same, add: {options}"
    return LessonsError(f"{names} cannot be approved together", hint)


def ask_what_to_replace(pairs: list[RelatedPair], keep_all: bool) -> list[RelatedPair]:
    require_one_update_each(pairs)
    replaced = [_confirmed(pair) for pair in pairs if pair.is_clear]
    gone = {pair.other.id for pair in replaced}
    unclear = [pair for pair in pairs if not pair.is_clear and pair.other.id not in gone]
    return replaced + _chosen(unclear, keep_all)


def _by_choice(item: Item, pairs: RelatedPairs, planned: list[Step]) -> RelatedPair:
    if item.source:
        raise not_ours(item)
    if any(step.item.id == item.id for step in planned):
        raise click.UsageError(f"{item.name} cannot be both approved and replaced")
    pair = replacement(item, pairs, planned)
    if pair is None:
        raise click.UsageError(
            f"nothing shows which lesson replaces {item.name}; approve that one by itself"
        )
    return pair


def _show(pairs: list[RelatedPair], effect: str = "", ends: bool = False) -> None:
    for pair in pairs:
        say(f"{pair.new.name} {pair.relation.verb} {cards.title(pair.other)}")
        rows = [
            ("Its rule", [pair.content["rule"]]),
            ("Its level", [f"{pair.content['level']}; binds {audience(pair.content)}"]),
            ("Because", [pair.relation.why]),
            ("Effect", [effect]),
            ("LOOSER", replacing.losses(pair) if ends else []),
        ]
        say(*cards.table(rows), "")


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
        raise _not_together([pair])
    if pair.other.source:
        _show([pair])
        raise LessonsError(
            f"{old} comes from {pair.other.source}, so it cannot be replaced here", hint
        )
    _show([pair], _effect(pair), ends=True)
    if pair.relation.kind == "repeats":
        hint = f"drop the new one with: git lessons reject {pair.new.name}; or {hint}"
    if not ask(f"{'Update' if replacing.continues(pair) else 'Replace'} {old}?"):
        raise LessonsError("cancelled; nothing was changed", hint)
    return pair


def _chosen(unclear: list[RelatedPair], keep_all: bool) -> list[RelatedPair]:
    if not unclear:
        return []
    say("It is unclear whether these can both be followed, likeliest clash first:")
    say(*map(uncompared.pair_line, unclear))
    if keep_all or ask("Keep them all?"):
        return []
    if chosen := [pair for pair in replaceable(unclear) if ask(f"Replace {pair.other.name}?")]:
        return chosen
    raise LessonsError(
        "cancelled; nothing was changed", "say which with --replace ID, --keep ID or --keep-all"
    )


def confirm_uncompared(
    workspace: Workspace, pairs: RelatedPairs, keep_all: bool = False, yes: bool = False
) -> None:
    if not uncompared.may_go_on(workspace.git, [pairs], keep_all, yes):
        raise LessonsError(
            "cancelled; nothing was changed", "to put it in the place of one, add: --replace ID"
        )
