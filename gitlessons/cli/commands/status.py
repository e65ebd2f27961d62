"""git lessons status"""

import click

from gitlessons.cli.standing import show_status
from gitlessons.cli.terminal import json_option


@click.command("status")
@json_option
def command(as_json: bool) -> None:
    """Show what is in force, what waits, recent refusals and anything switched off.

    It also names each signed lesson whose check would have stopped work that was merged before it
    was approved.
    """
    show_status(as_json)
