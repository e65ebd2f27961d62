"""git lessons check"""

import click

from gitlessons.cli.reports import format_option, report_and_exit
from gitlessons.cli.selection import current_clone
from gitlessons.cli.terminal import json_option, say
from gitlessons.gates import ci
from gitlessons.gates.staged_check import check_staged
from gitlessons.state import personal


@click.command("check")
@click.option(
    "--staged",
    is_flag=True,
    help="Judge the next commit, as the pre-commit hook would. The default.",
)
@click.option("--range", "span", metavar="A..B", help="Judge what B adds to A, as CI does.")
@format_option
@json_option
def command(staged: bool, span: str | None, format_: str, as_json: bool) -> None:
    """Check changes against the lessons."""
    if staged and span is not None:
        raise click.UsageError("give --staged or --range, not both")
    clone = current_clone()
    if span is not None:
        problems, notices = ci.check_range(clone, span)
    else:
        clone = personal.with_lessons(clone) or clone
        problems, notices = check_staged(clone)
    say(*(f"note: {notice}" for notice in notices))
    if not clone.has_lessons():
        say("note: this repository has no lessons; set them up with: git lessons init")
    report_and_exit(problems, "json" if as_json else format_, "Changes against the lessons")
