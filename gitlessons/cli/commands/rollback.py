"""git lessons rollback"""

import click

from gitlessons.cli.decision import branch_option, decide
from gitlessons.cli.relations import keep_option
from gitlessons.cli.terminal import open_workspace, require_person, say, yes_option
from gitlessons.decisions import proposals, replacing
from gitlessons.decisions.choices import Choices
from gitlessons.decisions.rollback import rolling_back


@click.command("rollback")
@click.argument("reference", metavar="ID")
@click.option("--to", metavar="VERSION", help="A number or a digest from git lessons log.")
@keep_option
@branch_option
@yes_option
def command(reference: str, to: str | None, keep: tuple[str, ...], branch: bool, yes: bool) -> None:
    """Return a lesson to the version before, as a new version.

    A lesson with only one version is retired. Lessons that it replaced are proposed again.
    """
    require_person()
    workspace = open_workspace()
    item = workspace.find(reference, lambda item: item.is_active)
    displaced = [item]
    if item.status != "replaced":
        step = rolling_back(item, to)
        displaced = replacing.displaced_by(workspace, step)
        decide(workspace, [step], yes, branch, Choices(keep))
    for old in displaced:
        proposals.restore(workspace, old)
        say(
            f"Proposed {old.name} again",
            f"hint: compare it and put it in force with: git lessons approve {old.name}",
        )
