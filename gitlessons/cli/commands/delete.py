"""git lessons delete"""

import click

from gitlessons.cli.decision import branch_option, decide
from gitlessons.cli.terminal import confirm, open_workspace, require_person, say, yes_option
from gitlessons.decisions import purge, steps
from gitlessons.decisions.approvals import was_shared
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.state.erasure import erase_copies


@click.command("delete")
@click.argument("reference", metavar="ID")
@click.option(
    "--purge-history", is_flag=True, help="Also rewrite git history without the lesson's text."
)
@branch_option
@yes_option
def command(reference: str, purge_history: bool, branch: bool, yes: bool) -> None:
    """Replace a lesson by a tombstone, and erase local copies."""
    if purge_history and branch:
        raise click.UsageError(
            "--purge-history cannot go with --branch: the lesson would vanish with no tombstone"
        )
    require_person()
    workspace = open_workspace()
    item = workspace.find(reference)
    with_history = f"git lessons delete {item.id} --purge-history"
    if purge_history:
        _confirm_rewrite(workspace)
    elif item.status == "deleted":
        raise LessonsError(
            f"{item.id} is deleted already", f"to rewrite history too: {with_history}"
        )
    if not was_shared(item):
        confirm(f"Erase the private proposal {item.name}?", yes)
        say(f"Erased {item.id}; it was never committed")
    elif item.status != "deleted":
        decide(workspace, [steps.deletion(item)], yes, branch)
    erase_copies(workspace.clone, item.id)
    if purge_history:
        _purge(workspace, item)
    elif was_shared(item):
        say(f"Git history still holds its text. To remove that too: {with_history}")


def _confirm_rewrite(workspace: Workspace) -> None:
    purge.require_rewritable(workspace)
    say(
        "This rewrites your branches and tags from the lesson's first commit on. "
        "Those commits get new ids and",
        "lose their signatures; every other lesson's seal stays valid. "
        "Each colleague must then clone again.",
    )
    confirm("Rewrite git history?")


def _purge(workspace: Workspace, item: Item) -> None:
    pushes = purge.purge(workspace, item.id)
    if pushes is None:
        say("No local branch or tag holds its text")
        return
    say(
        "Its text is gone from your branches and tags. "
        "Remotes, other clones and your reflog still have it:",
        *(f"  {command}" for command in pushes),
        "Your reflog lets go of it by itself, "
        "within 30 days unless gc.reflogExpireUnreachable says otherwise.",
        "Branches that only the remote has are untouched, "
        "and a host may keep old commits for its pull requests.",
    )
