"""git lessons status"""

import click

from gitlessons.cli.standing import show_status
from gitlessons.cli.terminal import json_option


@click.command("status")
@click.option(
    "--dismiss",
    metavar="ID",
    multiple=True,
    help="Stop saying that this lesson would have stopped merged work. May be repeated.",
)
@json_option
def command(dismiss: tuple[str, ...], as_json: bool) -> None:
    """Show what is in force, what waits, recent refusals and anything switched off.

    It also names each signed lesson whose check would have stopped work that was merged before it
    was approved.
    """
    if dismiss:
        from gitlessons.cli import dismissing  # slow to load

        dismissing.dismiss(dismiss)
    if as_json or not dismiss:
        show_status(as_json)
