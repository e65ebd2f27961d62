"""Recent refusals, for `status` and `show`."""

from typing import NamedTuple

from gitlessons.cli.terminal import ago
from gitlessons.decisions.workspace import Item
from gitlessons.model.text import listing
from gitlessons.state import refusal_history, refusals
from gitlessons.state.clone import Clone

_MOST = 10


class Refused(NamedTuple):
    item: Item
    at: float
    agent: str | None
    what: str
    can_be_allowed: bool

    def in_words(self) -> str:
        return f"{ago(self.at)}: {self.what}"

    def as_json(self) -> dict[str, object]:
        return {"at": self.at, "agent": self.agent, "what": self.what}


def recent_refusals(clone: Clone, items: list[Item]) -> list[Refused]:
    """The newest first."""
    on_record = refusal_history.lessons(clone)
    found = []
    for item in (item for item in items if item.id in on_record):
        found += [(item, entry) for entry in refusal_history.recent(clone, item.id)]
    found.sort(key=lambda pair: -pair[1]["at"])
    return [_refused(clone, item, entry) for item, entry in found[:_MOST]]


def _refused(clone: Clone, item: Item, entry: refusal_history.Entry) -> Refused:
    waiting = {refusal.at for refusal in refusals.waiting(clone, item.id)}
    what = listing(entry["what"], "and")
    return Refused(item, entry["at"], entry["agent"], what, entry["at"] in waiting)
