"""git lessons list"""

import click

from gitlessons.cli.lesson_list import show_list
from gitlessons.cli.terminal import json_option


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List every lesson and proposal."""
    show_list(as_json)
