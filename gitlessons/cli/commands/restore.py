"""git lessons restore"""

import click

from gitlessons.cli.proposal import hint_approve, show_proposal
from gitlessons.cli.terminal import open_workspace, yes_option
from gitlessons.decisions import proposals
from gitlessons.decisions.workspace import Workspace


@click.command("restore")
@click.argument("reference", metavar="ID")
@yes_option
def command(reference: str, yes: bool) -> None:
    """Propose a retired, rejected or replaced lesson again."""
    workspace = open_workspace()
    item = workspace.find(reference, lambda item: not item.is_active and not item.waiting)
    proposals.restore(workspace, item)
    item = Workspace(workspace.clone).find(item.id)
    show_proposal(workspace, "Proposed again:", item)
    hint_approve(workspace, item)
