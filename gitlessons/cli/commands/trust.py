"""git lessons trust"""

import click

from gitlessons.cli import cards
from gitlessons.cli.terminal import confirm, open_workspace, require_person, say, yes_option
from gitlessons.decisions import founding
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.text import counted


@click.group()
def trust() -> None:
    """Follow a refounding or a rewritten default branch."""


@trust.command()
@yes_option
def accept(yes: bool) -> None:
    """Trust the default branch as it is now, as a fresh clone would."""
    require_person()
    workspace = open_workspace()
    policy, lost = founding.offered(workspace)
    which = "The same" if policy.id == workspace.ledger.policy.id else "Another"
    say(f"{which} founding, {policy.id[:12]}, with these approvers:")
    say(*cards.approver_lines(policy))
    say(*(f"No longer enforced as it is now: {rule}" for rule in lost))
    confirm("Have you checked this with the team, and do you trust it?", yes)
    founding.accept(workspace, policy)
    active = [item for item in Workspace(workspace.clone).items if item.is_active]
    say(f"{counted(len(active), 'lesson')} in force")


command = trust
