"""git lessons unlink"""

import click

from gitlessons.cli.decision import branch_option
from gitlessons.cli.links import sign_link
from gitlessons.cli.terminal import open_workspace, require_person, say, yes_option
from gitlessons.decisions.sources import named_sources
from gitlessons.trust.ledger import linked_states


@click.command("unlink")
@click.argument("name")
@branch_option
@yes_option
def command(name: str, branch: bool, yes: bool) -> None:
    """Stop following another repository's lessons."""
    require_person()
    workspace = open_workspace()
    (source,) = named_sources(workspace, (name,))
    say(*(f"No longer enforced: {each.content['rule']}" for each in linked_states(source, {})))
    sign_link(workspace, source, "unlink", branch, yes)
