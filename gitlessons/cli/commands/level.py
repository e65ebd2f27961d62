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
from gitlessons.decisions.levels import is_lower, way_to_level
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
    match way_to_level(item, new, lambda: _can_sign(workspace)):
        case "proposal":
            proposals.revise(workspace, item, steps.waiting_draft(item).content | {"level": new})
            say(f"The proposal {item.name} is now at level {new}")
        case "kept":
            _confirm_lowering(item, new, yes)
            adjustments.change_kept(workspace, item, item.content | {"level": new})
            say(f"{item.name} is now at level {new}")
        case "unchanged":
            say(f"{item.name} is at level {new} already")
        case "tighten here":
            tighten_here(workspace, item, {"level": new})
        case "lower here":
            _confirm_lowering(item, new, yes)
            adjustments.lower_here(workspace, item, new)
            say(f"{item.name} is now at level {new}")
        case "sign":
            require_person()
            decide(workspace, [steps.change("level", item, {"level": new})], yes, branch)


def _confirm_lowering(item: Item, new: str, yes: bool) -> None:
    if is_lower(new, item.level):
        require_person()
        confirm(f"Lower {item.name} to {new} in this clone?", yes)


def _can_sign(workspace: Workspace) -> bool:
    return is_person() and is_approver(workspace.git, workspace.ledger.policy)
