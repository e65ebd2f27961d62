"""Changing which agents a lesson binds."""

from typing import NamedTuple

from gitlessons.decisions import proposals
from gitlessons.decisions.workspace import Item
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
