"""git lessons relax"""

import click

from gitlessons.cli.check_options import binds_option
from gitlessons.cli.decision import branch_option, decide
from gitlessons.cli.levels import LEVEL_CHOICE
from gitlessons.cli.terminal import open_workspace, require_person, yes_option
from gitlessons.decisions import adjustments


@click.command("relax")
@click.argument("reference", metavar="ID")
@click.option(
    "--cap",
    type=LEVEL_CHOICE,
    help="The highest level it may have; a higher one is lowered to this.",
)
@click.option("--pin/--unpin", default=None, help="Whether its level is fixed against escalation.")
@click.option("--path", "paths", multiple=True, metavar="PATTERN", help="Check only these paths.")
@click.option(
    "--except", "exceptions", multiple=True, metavar="PATTERN", help="Leave these paths out."
)
@click.option(
    "--when", "topics", multiple=True, metavar="TOPIC", help="The only topics that it is about."
)
@binds_option
@branch_option
@yes_option
def command(
    reference: str,
    cap: str | None,
    pin: bool | None,
    paths: tuple[str, ...],
    exceptions: tuple[str, ...],
    topics: tuple[str, ...],
    binds: tuple[str, ...],
    branch: bool,
    yes: bool,
) -> None:
    """Make a lesson looser, by a signed decision."""
    given = adjustments.RelaxOptions()
    if cap:
        given["cap"] = cap
    if pin is not None:
        given["pin"] = pin
    if topics:
        given["topics"] = topics
    if binds:
        given["binds"] = binds
    if not (given or paths or exceptions):
        raise click.UsageError(
            "say what to relax: --cap, --pin, --path, --except, --when or --binds"
        )
    require_person()
    workspace = open_workspace()
    item = workspace.find(reference, lambda item: item.is_active)
    if paths:
        given["paths"] = [workspace.viewpoint.pattern(path) for path in paths]
    if exceptions:
        given["exceptions"] = [workspace.viewpoint.pattern(path) for path in exceptions]
    decide(workspace, [adjustments.relaxation(item, given)], yes, branch)
