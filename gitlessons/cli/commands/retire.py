"""git lessons retire"""

import click

from gitlessons.cli.decision import branch_option, decide
from gitlessons.cli.terminal import open_workspace, require_person, yes_option
from gitlessons.decisions import steps


@click.command("retire")
@click.argument("reference", metavar="ID")
@branch_option
@yes_option
def command(reference: str, branch: bool, yes: bool) -> None:
    """Stop enforcing a lesson."""
    require_person()
    workspace = open_workspace()
    item = workspace.find(reference, lambda item: item.is_active)
    decide(workspace, [steps.retirement(item)], yes, branch)
