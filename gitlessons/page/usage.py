"""What each lesson has done: what any clone can tell, apart from what only this one knows."""

from datetime import date
from typing import NamedTuple

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.exceptions import Written
from gitlessons.page.chart import Bar, charts_of
from gitlessons.proving.figures import STANDINGS, Measuring
from gitlessons.proving.rates import History
from gitlessons.state import allowances, counts, refusal_history


class OwnUsage(NamedTuple):
    caught: int
    broken: int
    allowed: int
    standing: str
    reason: str
    mend: str
    bars: list[Bar]
    refused: list[str]
    is_suspended: bool

    @property
    def rank(self) -> int:
        return STANDINGS.index(self.standing)

    @property
    def undated(self) -> int:
        return self.caught + self.broken - sum(bar.caught + bar.broken for bar in self.bars)


class Usage(NamedTuple):
    exceptions: int
    written: list[Written]  # those, and the commits of excepted authors
    history: History | None
    stale_paths: list[str]
    own: OwnUsage | None  # None on a page for sharing


class Usages:
    def __init__(self, workspace: Workspace, items: list[Item], private: bool, today: date) -> None:
        self._clone, self._private = workspace.clone, private
        measuring = Measuring(workspace, items)
        self._figures = {each["id"]: each for each in measuring.figures()}
        self._written = measuring.exceptions
        self._stale = {item.id: measuring.health.of(item).stale_paths for item in items}
        self._suspended = allowances.suspensions(workspace.clone)
        self._refusing = refusal_history.lessons(workspace.clone)
        days = counts.days(workspace.clone) if private else {}
        self.charts = charts_of({item.id: days.get(item.id, {}) for item in items}, today)

    def of(self, item: Item) -> Usage:
        figures = self._figures[item.id]
        return Usage(
            exceptions=figures["exceptions"],
            written=self._written.get(item.id, []),
            history=figures["history"],
            stale_paths=self._stale[item.id],
            own=self._own(item) if self._private else None,
        )

    def _own(self, item: Item) -> OwnUsage:
        figures = self._figures[item.id]
        recent = refusal_history.recent(self._clone, item.id) if item.id in self._refusing else []
        return OwnUsage(
            caught=figures["caught"],
            broken=figures["broken"],
            allowed=figures["allowed"],
            standing=figures["standing"],
            reason=figures["reason"],
            mend=figures["mend"],
            bars=self.charts.bars[item.id],
            refused=list(dict.fromkeys(what for entry in recent for what in entry["what"])),
            is_suspended=item.id in self._suspended,
        )
