"""git lessons update"""

import click

from gitlessons.cli.decision import branch_option
from gitlessons.cli.links import report_link_commit, show_link_changes
from gitlessons.cli.terminal import confirm, open_workspace, require_person, say, yes_option
from gitlessons.decisions import linking
from gitlessons.decisions.commit import commit, target_for
from gitlessons.decisions.sources import named_sources
from gitlessons.model.errors import LessonsError


@click.command("update")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option(
    "--check", is_flag=True, help="Only show what would change, and exit with 1 if anything would."
)
@branch_option
@yes_option
def command(names: tuple[str, ...], check: bool, branch: bool, yes: bool) -> None:
    """Fetch the linked lessons, show what changed, and commit that.

    It needs no key, since their own approvers have signed them. With --branch it needs no person
    either.
    """
    leaves_head_alone = check or branch
    if not leaves_head_alone:
        require_person()
    workspace = open_workspace()
    sources = [
        linking.fetched(workspace, source.link) for source in named_sources(workspace, names)
    ]
    target = target_for(workspace, "update-links" if leaves_head_alone else None)
    if check:
        target = target._replace(parent="HEAD")
    record = linking.update_record(workspace, sources, target)
    if not record.files:
        say("The linked lessons are up to date")
        return
    show_link_changes(workspace, sources)
    if check:
        raise LessonsError(
            "the linked lessons are not up to date", "take the changes with: git lessons update"
        )
    confirm(f"Commit that on {target.branch}?", yes)
    outcome = commit(workspace, target, record, None)
    report_link_commit(workspace, outcome, "update-links", "Commit")
