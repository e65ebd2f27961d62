"""git lessons level"""

import click

from gitlessons.cli.decision import branch_option, decide
from gitlessons.cli.levels import LEVEL_CHOICE, tighten_here
from gitlessons.cli.terminal import (
    confirm,
    is_person,
    open_workspace,
    require_person,
    say,
    yes_option,
)
from gitlessons.decisions import adjustments, proposals, steps
from gitlessons.decisions.levels import is_lower, only_lowers_here
from gitlessons.decisions.signer import is_approver
from gitlessons.decisions.workspace import Item, Workspace


@click.command("level")
@click.argument("reference", metavar="ID")
@click.argument("new", metavar="LEVEL", type=LEVEL_CHOICE)
@branch_option
@yes_option
def command(reference: str, new: str, branch: bool, yes: bool) -> None:
    """Set a lesson's level: remind, ask or block.

    An approver at a terminal signs the change. For anyone else, raising binds this clone at once
    and lowering is refused.
    """
    workspace = open_workspace()
    item = workspace.find(reference)
    if item.kept:
        _set_kept_level(workspace, item, new, yes)
    elif item.is_active:
        _set_active_level(workspace, item, new, yes, branch)
    else:
        proposals.revise(workspace, item, steps.waiting_draft(item).content | {"level": new})
        say(f"The proposal {item.name} is now at level {new}")


def _set_kept_level(workspace: Workspace, item: Item, new: str, yes: bool) -> None:
    if is_lower(new, item.level):
        _confirm_lowering(item, new, yes)
    adjustments.change_kept(workspace, item, item.content | {"level": new})
    say(f"{item.name} is now at level {new}")


def _set_active_level(workspace: Workspace, item: Item, new: str, yes: bool, branch: bool) -> None:
    old = steps.in_force(item).level
    if new == old:
        say(f"{item.name} is at level {new} already")
    elif not is_lower(new, old) and not _can_sign(workspace):
        tighten_here(workspace, item, {"level": new})
    elif only_lowers_here(item, new):
        _confirm_lowering(item, new, yes)
        adjustments.lower_here(workspace, item, new)
        say(f"{item.name} is now at level {new}")
    else:
        require_person()
        decide(workspace, [steps.change("level", item, {"level": new})], yes, branch)


def _confirm_lowering(item: Item, new: str, yes: bool) -> None:
    require_person()
    confirm(f"Lower {item.name} to {new} in this clone?", yes)


def _can_sign(workspace: Workspace) -> bool:
    return is_person() and is_approver(workspace.git, workspace.ledger.policy)
