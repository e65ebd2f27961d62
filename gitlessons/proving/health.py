"""Whether a lesson still holds."""

from typing import NamedTuple, TypedDict

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import Lesson
from gitlessons.proving.staleness import stale_paths
from gitlessons.state import allowances
from gitlessons.state.verification import CaseRuns, Verification


class HealthSummary(TypedDict):
    """As JSON output and the page have it."""

    verification: str | None
    runs: CaseRuns
    stale_paths: list[str]


class Health(NamedTuple):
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
    def __init__(self, workspace: Workspace, items: list[Item]) -> None:
        """Stale paths are looked for only among `items`."""
        self._verification = Verification(workspace.clone)
        self._stale = stale_paths(workspace, items)
        self._suspended = allowances.suspensions(workspace.clone)

    def of(self, item: Item) -> Health:
        stale = self._stale.get(item.id, [])
        until = self._suspended.get(item.id)
        if not item.is_active:
            return Health("observed" if item.kept else None, {}, stale, until)
        if "case" not in item.content:
            return Health("observed", {}, stale, until)
        lesson = Lesson.of(item.content, "")
        state = self._verification.state_of(lesson)
        return Health(state, self._verification.runs_of(lesson), stale, until)
