"""git lessons tighten"""

import click

from gitlessons.cli.check_options import binds_option
from gitlessons.cli.levels import LEVEL_CHOICE, tighten_here
from gitlessons.cli.terminal import open_workspace
from gitlessons.model.content import Tightening


@click.command("tighten")
@click.argument("reference", metavar="ID")
@click.option("--level", "new_level", type=LEVEL_CHOICE, help="Raise the level.")
@click.option(
    "--path", "paths", multiple=True, metavar="PATTERN", help="Make its checks cover this too."
)
@binds_option
def command(
    reference: str, new_level: str | None, paths: tuple[str, ...], binds: tuple[str, ...]
) -> None:
    """Make a lesson stricter in this clone, at once and with no key."""
    if not (new_level or paths or binds):
        raise click.UsageError("say what to tighten: --level, --path or --binds")
    workspace = open_workspace()
    more = Tightening()
    if new_level:
        more["level"] = new_level
    if paths:
        more["paths"] = [workspace.viewpoint.pattern(path) for path in paths]
    if binds:
        more["binds"] = list(binds)
    item = workspace.find(reference, lambda item: item.binds_here)
    tighten_here(workspace, item, more)
