"""git lessons show"""

import click

from gitlessons.cli.lesson_details import show_lesson, show_turns
from gitlessons.cli.terminal import json_option


@click.command("show")
@click.argument("reference", metavar="[ID]", required=False)
@click.option(
    "--turns", is_flag=True, help="List the agents' turns, each with the lessons that it was given."
)
@json_option
def command(reference: str | None, turns: bool, as_json: bool) -> None:
    """Show one lesson: what it catches, whom it binds, and what it last refused."""
    if turns:
        show_turns(reference, as_json)
    elif reference:
        show_lesson(reference, as_json)
    else:
        raise click.UsageError("name a lesson, or give --turns")
