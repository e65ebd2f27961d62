"""Making a lesson stricter in this clone, for `tighten` and `level`."""

import click

from gitlessons.cli.terminal import say
from gitlessons.decisions import adjustments
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.content import Tightening
from gitlessons.model.lesson import LEVELS

LEVEL_CHOICE = click.Choice(LEVELS, case_sensitive=False)


def tighten_here(workspace: Workspace, item: Item, more: Tightening) -> None:
    if adjustments.tighten(workspace, item, more):
        say(
            f"{item.name} is tighter in this clone from now on",
            f"hint: an approver shares that with: git lessons approve {item.name}",
        )
    else:
        say(f"That would not make {item.name} any tighter; nothing was changed")
