"""The cards of the page, section by section."""

from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import NamedTuple

from gitlessons.decisions import audit
from gitlessons.decisions.workspace import Workspace
from gitlessons.page import waiting
from gitlessons.page.cards import Card, Cards
from gitlessons.page.usage import Usages
from gitlessons.repo.history import shallow_boundary
from gitlessons.system import parallel

_SHALLOW = (
    "This page was made in a shallow clone, so lessons, versions and their commits may be missing. "
    "Make it again after: git fetch --unshallow"
)


class Shown(NamedTuple):
    """What the page has of this clone's own."""

    private: bool
    runs: bool


class Contents:
    def __init__(
        self, copies: ExitStack, workspace: Workspace, shown: Shown, personal: Workspace | None
    ) -> None:
        """Copies of this process work on it until it is asked for `usages`. `copies` ends them."""
        self.workspace, self.shown, self.now = workspace, shown, datetime.now(UTC)
        self._personal = personal
        log = copies.enter_context(parallel.meanwhile(partial(audit.whole_log, workspace)))
        binding = [item for item in workspace.lessons if item.binds_here]
        self._own = [item for item in personal.lessons if item.binds_here] if personal else []
        # A personal lesson's catches are counted in the clone where they happen.
        counting = partial(Usages, workspace, binding + self._own, shown.private, self.now.date())
        self._counted = copies.enter_context(parallel.meanwhile(counting))
        entries = log()
        self.decisions = sorted(entries, key=lambda entry: (entry.at, entry.number), reverse=True)
        self._cards = Cards(workspace, entries, shown.runs)
        self._described = [(item, self._cards.described(item)) for item in binding]

    @cached_property
    def usages(self) -> Usages:
        return self._counted()

    def sections(self) -> dict[str, list[Card]]:
        cards, workspace = self._cards, self.workspace
        team = [cards.in_force(item, card, self.usages.of(item)) for item, card in self._described]
        active = sorted(team + self._personal_cards(), key=_place)
        others = (item for item in workspace.lessons if not item.binds_here)
        sections = {
            "waiting": [cards.waiting(item, draft) for item, draft in waiting.queue(workspace)],
            "active": active,
            "failing": [card for card in active if card.is_failing],
            "history": [cards.ended(item) for item in others if item.status != "proposed"],
            "skills": [cards.skill(item) for item in workspace.skills],
        }
        cards.wordings.save()
        return sections

    def _personal_cards(self) -> list[Card]:
        own = self._own
        if not self._personal or not own:
            return []
        cards = Cards(self._personal, audit.whole_log(self._personal), self.shown.runs)
        found = (cards.in_force(item, cards.described(item), self.usages.of(item)) for item in own)
        return [card._replace(origin="Personal", is_personal=True) for card in found]

    def rules(self) -> dict[str, str]:
        """By digest, the words that each version had."""
        states = (item.state for item in self.workspace.items if item.state)
        return {
            version.digest: version.content["rule"]
            for state in states
            for version in state.versions
        }

    def chores(self) -> list[waiting.Chore]:
        chores = [*waiting.chores(self.workspace), *waiting.personal_chores(self._personal)]
        return [chore for chore in chores if self.shown.private or chore.kind == "Request"]

    def notices(self) -> list[str]:
        """A ledger's notices can name private lessons and places."""
        if self.shown.private:
            return self.workspace.ledger.notices
        return [_SHALLOW] if shallow_boundary(self.workspace.clone) else []


def _place(card: Card) -> tuple[int, int, str]:
    """What needs mending comes first, and then what catches most."""
    own = card.usage.own if card.usage else None
    return (own.rank, -own.caught, card.name) if own else (0, 0, card.name)
