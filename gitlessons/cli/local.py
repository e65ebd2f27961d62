"""Commands that act on this clone alone. Those that loosen need a person at a terminal, but no key."""

import click

from gitlessons.cli import cards
from gitlessons.cli.terminal import confirm, open_workspace, require_person, say, show, yes_option
from gitlessons.decisions import exports, founding, skills
from gitlessons.decisions import sync as syncing
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted
from gitlessons.state import snapshot
from gitlessons.trust import local


@click.command()
def sync() -> None:
    """Write what is in force back into .lessons/, and stage it."""
    workspace = open_workspace()
    done = syncing.sync(workspace)
    show(*skills.render_here(workspace, {item.id for item in workspace.items}))
    say(*exports.refresh(workspace))
    snapshot.drop_all(workspace.clone)  # with its notices about what has now been put right
    show(*(f"wrote {path}" for path in done.written), *(f"removed {path}" for path in done.removed))
    say(*(f"note: your unsigned edit was kept in {path}" for path in done.set_aside))
    say("The files match what is in force" + ("; commit them if git status shows a change" if any(done) else ""))


@click.command()
@click.argument("references", metavar="[ID]...", nargs=-1)
@yes_option
def discard(references: tuple[str, ...], yes: bool) -> None:
    """Drop decisions made here whose branch was abandoned."""
    require_person()
    workspace = open_workspace()
    items = [workspace.find(reference, lambda item: item.is_unpublished) for reference in references] or workspace.items
    versions = [
        (item, version) for item in items if item.state and item.is_unpublished for version in item.state.unpublished
    ]
    if not versions:
        hint = "a decision on the default branch or on a work tree's HEAD is undone with: git lessons rollback ID"
        raise LessonsError("there is no unpublished decision to discard", hint)
    say(*(f"  {version.decisions[-1]['action']} {item.name}: {item.content['rule']}" for item, version in versions))
    confirm(f"Discard {counted(len(versions), 'unpublished decision')}?", yes)
    local.forget(workspace.clone, {digest for _, v in versions for digest in (v.digest, *v.supersedes)})
    say("Discarded. If its branch is merged after all, it comes into force then")


@click.group()
def trust() -> None:
    """Follow a refounding or a rewritten default branch."""


@trust.command()
@yes_option
def accept(yes: bool) -> None:
    """Trust the default branch as it is now, as a fresh clone would."""
    require_person()
    workspace = open_workspace()
    policy, lost = founding.offered(workspace)
    is_other = policy.id != workspace.ledger.policy.id
    say(f"{'Another' if is_other else 'The same'} founding, {policy.id[:12]}, with these approvers:")
    say(*cards.approver_lines(policy))
    say(*(f"No longer enforced as it is now: {rule}" for rule in lost))
    confirm("Have you checked this with the team, and do you trust it?", yes)
    founding.accept(workspace, policy)
    say(f"{counted(sum(item.is_active for item in Workspace(workspace.clone).items), 'lesson')} in force")
