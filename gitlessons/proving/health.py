"""Whether a lesson still holds."""

from collections.abc import Sequence
from typing import Protocol

from gitlessons.decisions.work_tree import WorkTree
from gitlessons.model.content import Content
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Record, TypedDict
from gitlessons.proving.staleness import stale_paths
from gitlessons.state import allowances
from gitlessons.state.clone import Clone
from gitlessons.state.verification import CaseRuns, Verification


class Examined(Protocol):
    """An item of a workspace, or an entry of the catalogue."""

    @property
    def id(self) -> str: ...
    @property
    def status(self) -> str: ...
    @property
    def content(self) -> Content: ...
    @property
    def has_case(self) -> bool: ...
    @property
    def expected_paths(self) -> list[list[str]]: ...


class HealthSummary(TypedDict):
    """As JSON output and the page have it."""

    verification: str | None
    runs: CaseRuns
    stale_paths: list[str]


class Health(Record):
    verification: str | None  # observed, validated or failing; None for what does not bind
    runs: CaseRuns
    stale_paths: list[str]
    suspended_until: float | None

    def as_json(self) -> HealthSummary:
        return {
            "verification": self.verification,
            "runs": self.runs,
            "stale_paths": self.stale_paths,
        }


class HealthRecords:
    def __init__(
        self, tree: WorkTree, items: Sequence[Examined], here: Clone | None = None
    ) -> None:
        """Stale paths are looked for only among `items`. Personal ones may be suspended `here`."""
        self._verification = Verification(tree.clone)
        self._stale = stale_paths(tree, items)
        self._suspended = allowances.suspensions(tree.clone)
        if here and here != tree.clone:
            self._suspended |= allowances.suspensions(here)

    def of(self, item: Examined) -> Health:
        stale = self._stale.get(item.id, [])
        until = self._suspended.get(item.id)
        if item.status != "active":
            return Health("observed" if item.status == "kept" else None, {}, stale, until)
        if not item.has_case:
            return Health("observed", {}, stale, until)
        lesson = Lesson.of(item.content, "")
        state = self._verification.state_of(lesson)
        return Health(state, self._verification.runs_of(lesson), stale, until)
