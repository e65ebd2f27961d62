"""Commands that act on this clone alone. Those that loosen need a person at a terminal, but no key."""

import os
import re

import click

from gitlessons.cli import cards
from gitlessons.cli.finding import find_anywhere
from gitlessons.cli.terminal import confirm, open_workspace, require_person, say, show, yes_option
from gitlessons.decisions import exports, founding, skills, steps
from gitlessons.decisions import sync as syncing
from gitlessons.decisions.workspace import Workspace
from gitlessons.gates.owners import home_of
from gitlessons.learning.session import Session
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted
from gitlessons.state import passes, refusals, snapshot
from gitlessons.trust import local

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_LONGEST = 30 * 86400


def _seconds(text: str) -> float:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(s|m|h|d)(?:econds?|ecs?|inutes?|ins?|ours?|rs?|ays?)?|0", text.lower())
    seconds = float(found[1] or 0) * _UNITS[found[2] or "s"] if found else None
    if seconds is None or seconds > _LONGEST:
        raise click.BadParameter("give a time of at most 30 days, such as 30m, 8h or 2d", param_hint="--for")
    return seconds


@click.command()
@click.argument("reference", metavar="ID")
@click.option("--for", "length", metavar="TIME", help="Suspend the lesson in this clone, as in 8h; 0 ends that.")
@yes_option
def allow(reference: str, length: str | None, yes: bool) -> None:
    """Permit, once, the action that a lesson last refused."""
    seconds = None if length is None else _seconds(length)
    require_person()
    clone = next(iter(home_of(os.getcwd())), None) or open_workspace().clone  # where its refusal was noted
    workspace, item = find_anywhere(reference, lambda item: item.binds_here, is_selected=False)
    say(f"Lesson {item.name}: {(item.kept or steps.in_force(item).content)['rule']}")
    if seconds is not None:
        confirm(f"Suspend it in this clone for {length}?", yes or not seconds)
        passes.suspend(clone, item.id, seconds)
        say(f"Suspended here for {length}; CI still enforces it" if seconds else "It is enforced here again")
        return
    refused = refusals.last(clone, item.id)
    say(*(f"  It last refused an action that {what}" for what in refused.values()))
    question = "Allow that once?" if refused else "It has refused nothing lately. Allow the next action that breaks it?"
    confirm(question, yes)
    passes.allow_once(clone, item.id, refused)
    say("Allowed once, within the next hour. Run it again now")
    if item.level == "ask" and workspace.clone == clone:
        Session(clone, "").note_answer([item.id], allowed=True)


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
        (item, version)
        for item in items
        if item.standing and item.is_unpublished
        for version in item.standing.unpublished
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
