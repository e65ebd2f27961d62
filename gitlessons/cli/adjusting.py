"""Commands that make a lesson tighter, which anyone may, or looser, which takes a signature."""

from typing import Any

import click

from gitlessons.cli.check_options import binds_option
from gitlessons.cli.signing import branch_option, decide
from gitlessons.cli.terminal import confirm, is_person, open_workspace, require_person, say, yes_option
from gitlessons.decisions import adjustments, proposals, steps
from gitlessons.decisions.signer import is_approver
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import LEVELS, Document, stricter

_LEVEL = click.Choice(LEVELS, case_sensitive=False)


@click.command()
@click.argument("reference", metavar="ID")
@click.argument("new", metavar="LEVEL", type=_LEVEL)
@branch_option
@yes_option
def level(reference: str, new: str, branch: bool, yes: bool) -> None:
    """Set a lesson's level: remind, ask or block.

    An approver at a terminal signs the change. For anyone else, raising binds this clone at once and lowering is
    refused.
    """
    workspace = open_workspace()
    item = workspace.find(reference)
    if item.kept:
        _set_kept_level(workspace, item, new, yes)
        return
    if not item.is_active:
        proposals.revise(workspace, item, steps.waiting_draft(item).content | {"level": new})
        say(f"The proposal {item.name} is now at level {new}")
        return
    state = steps.in_force(item)
    if new == state.level:
        say(f"{item.name} is at level {new} already")
    elif stricter(new, state.level) == new and not _can_sign(workspace):
        _tighten(workspace, item, {"level": new})
    elif _only_lowers_here(item, new):
        require_person()
        confirm(f"Lower {item.name} to {new} in this clone?", yes)
        adjustments.lower_here(workspace, item, new)
        say(f"{item.name} is now at level {new}")
    else:
        require_person()
        decide(workspace, [steps.change("level", item, {"level": new})], yes, branch)


def _can_sign(workspace: Workspace) -> bool:
    return is_person() and is_approver(workspace.git, workspace.ledger.policy)


def _set_kept_level(workspace: Workspace, item: Item, new: str, yes: bool) -> None:
    if stricter(new, item.level) != new:
        require_person()
        confirm(f"Lower {item.name} to {new} in this clone?", yes)
    adjustments.change_kept(workspace, item, item.content | {"level": new})
    say(f"{item.name} is now at level {new}")


def _only_lowers_here(item: Item, new: str) -> bool:
    """Whether this takes back part of a tightening that nobody has signed."""
    state = steps.in_force(item)
    return LEVELS.index(state.sealed_level) <= LEVELS.index(new) < LEVELS.index(state.level)


@click.command()
@click.argument("reference", metavar="ID")
@click.option("--level", "new_level", type=_LEVEL, help="Raise the level.")
@click.option("--path", "paths", multiple=True, metavar="PATTERN", help="Make its checks cover this too.")
@binds_option
def tighten(reference: str, new_level: str | None, paths: tuple[str, ...], binds: tuple[str, ...]) -> None:
    """Make a lesson stricter in this clone, at once and with no key."""
    stated = {"level": new_level, "paths": list(paths), "binds": list(binds)}
    more = {key: value for key, value in stated.items() if value}
    if not more:
        raise click.UsageError("say what to tighten: --level, --path or --binds")
    workspace = open_workspace()
    if paths:
        more["paths"] = list(map(workspace.viewpoint.pattern, paths))
    _tighten(workspace, workspace.find(reference, lambda item: item.binds_here), more)


def _tighten(workspace: Workspace, item: Item, more: Document) -> None:
    if adjustments.tighten(workspace, item, more):
        say(
            f"{item.name} is tighter in this clone from now on",
            f"hint: an approver shares that with: git lessons approve {item.name}",
        )
    else:
        say(f"That would not make {item.name} any tighter; nothing was changed")


@click.command()
@click.argument("reference", metavar="ID")
@click.option("--cap", type=_LEVEL, help="The highest level it may have; a higher one is lowered to this.")
@click.option("--pin/--unpin", default=None, help="Whether its level is fixed against escalation.")
@click.option("--path", "paths", multiple=True, metavar="PATTERN", help="Check only these paths.")
@click.option("--except", "exceptions", multiple=True, metavar="PATTERN", help="Leave these paths out.")
@click.option("--when", "topics", multiple=True, metavar="TOPIC", help="The only topics that it is about.")
@binds_option
@branch_option
@yes_option
def relax(reference: str, branch: bool, yes: bool, **options: Any) -> None:
    """Make a lesson looser, by a signed decision."""
    given = {key: value for key, value in options.items() if value not in (None, ())}
    if not given:
        raise click.UsageError("say what to relax: --cap, --pin, --path, --except, --when or --binds")
    require_person()
    workspace = open_workspace()
    item = workspace.find(reference, lambda item: item.is_active)
    given |= {
        key: list(map(workspace.viewpoint.pattern, given[key])) for key in ("paths", "exceptions") if key in given
    }
    decide(workspace, [adjustments.relaxation(item, given)], yes, branch)
