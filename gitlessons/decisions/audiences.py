"""Changing which agents a lesson binds, and in which repositories."""

from typing import NamedTuple

from gitlessons.decisions import adjustments, proposals, steps
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.judge.strictness import tightened
from gitlessons.model.content import Content


class AudienceChange(NamedTuple):
    old: Content
    new: Content
    is_wider: bool


def audience_change(item: Item, who: str) -> AudienceChange:
    old = item.content if item.binds_here else proposals.editable(item)
    wider = tightened(old, {"binds": [who]})
    new = wider if who == "agents" else old | {"binds": [who]}
    return AudienceChange(old, new, new == wider)


def change_audience(workspace: Workspace, item: Item, who: str) -> list[Step]:
    """Makes the change if it needs no key. If it does, this returns the step to sign."""
    _, new, is_wider = audience_change(item, who)
    if item.is_active and not is_wider:
        return [steps.change("relax", item, {"binds": [who]})]
    if item.is_active:
        adjustments.tighten(workspace, item, {"binds": [who]})
    elif item.kept:
        adjustments.change_kept(workspace, item, new)
    else:
        proposals.revise(workspace, item, new)
    return []


def move_out(source: Workspace, target: Workspace, item: Item) -> tuple[str, list[Step]]:
    """Its name in `target`, and the step to sign, if any, that ends it in `source`.

    It is put in force there before it ends here, so that it never lapses.
    """
    name = adjustments.copy_into(target, item, binds_at_once=item.binds_here)
    if item.is_active:
        return name, [steps.retirement(item)]
    proposals.reject_locally(source, item, steps.waiting_draft(item))
    return name, []
