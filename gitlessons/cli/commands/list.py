"""git lessons list"""

import click

from gitlessons.cli import listings
from gitlessons.cli.terminal import json_option


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List every lesson and proposal."""
    listings.every_lesson(as_json)
