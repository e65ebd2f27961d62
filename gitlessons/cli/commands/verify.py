"""git lessons verify"""

import click

from gitlessons.cli.reports import format_option, report_and_exit
from gitlessons.cli.selection import current_clone
from gitlessons.cli.terminal import json_option
from gitlessons.verify.verify import verify


@click.command("verify")
@click.option("--base", metavar="REF", help="Verify HEAD as a pull request into REF.")
@format_option
@json_option
def command(base: str | None, format_: str, as_json: bool) -> None:
    """Verify that .lessons/ changed only by approvers' signatures."""
    problems = verify(current_clone(), base)
    report_and_exit(problems, "json" if as_json else format_, "Signatures on the lessons")
