"""git lessons export"""

import click

from gitlessons.cli.terminal import open_workspace, say
from gitlessons.decisions import exports
from gitlessons.model.errors import LessonsError
from gitlessons.model.marks import EXPORT


@click.command("export")
@click.option(
    "--check", is_flag=True, help="Change nothing, and exit with 1 if the block is out of date."
)
def command(check: bool) -> None:
    """Keep the lessons in a marked block of AGENTS.md, for any other agent."""
    workspace = open_workspace()
    if exports.is_current(workspace):
        say(f"The lessons in {EXPORT} are up to date")
    elif check:
        raise LessonsError(
            f"the lessons in {EXPORT} are out of date", "update them with: git lessons export"
        )
    else:
        exports.write(workspace)
        say(f"Wrote the lessons into {EXPORT}; commit it. Each decision updates them from now on")
