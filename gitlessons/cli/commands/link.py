"""git lessons link"""

import click

from gitlessons.cli import cards
from gitlessons.cli.decision import branch_option
from gitlessons.cli.links import show_link_changes, sign_link
from gitlessons.cli.terminal import (
    json_option,
    open_workspace,
    require_person,
    say,
    show,
    show_json,
    yes_option,
)
from gitlessons.decisions import linking
from gitlessons.decisions.signer import approver
from gitlessons.decisions.sources import require_new_source
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.text import counted
from gitlessons.trust.ledger import linked_states


@click.command("link")
@click.argument("url", required=False)
@click.option("--name", help="What to call it here. Without it, the end of the address.")
@click.option("--follow", metavar="BRANCH", help="The branch to follow, if not its default one.")
@branch_option
@yes_option
@json_option
def command(
    url: str | None, name: str | None, follow: str | None, branch: bool, yes: bool, as_json: bool
) -> None:
    """Follow another repository's lessons. With no URL, list those that are followed."""
    if url is None:
        _list(open_workspace(), as_json)
        return
    require_person()
    workspace = open_workspace()
    approver(workspace.git, workspace.ledger.policy, owner=True)
    source = linking.fetched(workspace, linking.new_link(workspace, url, name, follow))
    require_new_source(workspace, source, is_named=name is not None)
    say(
        f"Follow {source.link.url}, branch {source.link.branch}, "
        f"with the founding {source.link.founding[:12]}"
    )
    say("These people will decide what it enforces here:", *cards.approver_lines(source.policy))
    for other in source.policy.links.values():
        say(f"note: it follows {other.url}, which linking it does not")
    show_link_changes(workspace, [source])
    sign_link(workspace, source, "link", branch, yes)


def _list(workspace: Workspace, as_json: bool) -> None:
    rows = [(source.link, len(linked_states(source, {}))) for source in workspace.ledger.sources]
    if as_json:
        show_json([link._asdict() | {"lessons": lessons} for link, lessons in rows])
        return
    for link, lessons in rows:
        show(f"{link.name}  {link.url}  {link.branch}  {counted(lessons, 'lesson')}")
    if not rows:
        say("No repository is followed", "hint: follow one with: git lessons link URL")
