"""git lessons scope"""

import click

from gitlessons.cli.decision import branch_option, decide
from gitlessons.cli.lookup import find_anywhere
from gitlessons.cli.selection import is_global, no_personal_lessons
from gitlessons.cli.terminal import confirm, is_person, require_person, say, show, yes_option
from gitlessons.decisions import adjustments, proposals
from gitlessons.decisions.audiences import audience_change, change_audience, move_out
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts.table import HOSTS
from gitlessons.model.errors import LessonsError
from gitlessons.repo.git import open_clone
from gitlessons.state import personal
from gitlessons.wording.describe import audience

_TARGETS = click.Choice(["everywhere", "repository", *HOSTS], case_sensitive=False)


@click.command("scope")
@click.argument("reference", metavar="ID")
@click.argument("target", metavar="[WHERE]", type=_TARGETS, required=False)
@branch_option
@yes_option
def command(reference: str, target: str | None, branch: bool, yes: bool) -> None:
    """Show or change where a lesson holds.

    WHERE is everywhere, repository, or the name of one agent, as in codex. Widening needs no key.
    Narrowing needs a person, and the key if the lesson is signed.
    """
    workspace, item = find_anywhere(reference, lambda item: item.binds_here or item.waiting)
    if item.is_skill:
        raise LessonsError(
            f"{item.name} is a skill", "a skill's scope is chosen with: git lessons skills install"
        )
    if target is None:
        where = "everywhere" if is_global() else "in this repository"
        show(f"{item.name} holds {where}, and binds {audience(proposals.editable(item))}")
    elif target == "everywhere" and not is_global():
        _to_everywhere(item, yes)
    elif target == "repository" and is_global():
        _to_this_repository(workspace, item, yes)
    else:
        _bind(workspace, item, target if target in HOSTS else "agents", branch, yes)


def _to_everywhere(item: Item, yes: bool) -> None:
    """Only a person moves a lesson across repositories: from others it arrives as a proposal."""
    if not (clone := personal.repository()):
        raise no_personal_lessons()
    if is_person():
        say(f"Lesson {item.name}: {item.content['rule']}")
        confirm("Hold your agents to it in every repository?", yes)
    binds_at_once = is_person() and item.binds_here
    name = adjustments.copy_into(Workspace(clone), item, binds_at_once=binds_at_once)
    done = "holds everywhere from now on" if binds_at_once else "is proposed for everywhere"
    say(
        f"{item.name} {done}, and stays here as it is",
        f"hint: a person signs it with: git lessons approve --global {name}",
    )


def _to_this_repository(own: Workspace, item: Item, yes: bool) -> None:
    require_person()
    here = Workspace(open_clone()).require_founded()
    confirm(f"Hold {item.name} in this repository only, and no longer everywhere?", yes)
    name, to_sign = move_out(own, here, item)
    if to_sign:
        decide(own, to_sign, yes=True, branch=False)
    say(
        f"{name} is now this repository's. Unless it is signed here already, "
        f"run git lessons approve {name}"
    )


def _bind(workspace: Workspace, item: Item, who: str, branch: bool, yes: bool) -> None:
    old, new, is_wider = audience_change(item, who)
    if new == old:
        say(f"{item.name} binds {audience(old)} already")
        return
    if not is_wider:
        require_person()
    if to_sign := change_audience(workspace, item, who):
        decide(workspace, to_sign, yes, branch)
    elif item.is_active:
        say(
            "hint: that holds in this clone. An approver shares it with: "
            f"git lessons approve {item.name}"
        )
    say(f"{item.name} now binds {audience(new)}")
