"""Whether a lesson still holds, for the commands that show lessons."""

import time

from gitlessons.cli import cards
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import Document, Lesson
from gitlessons.model.text import listing
from gitlessons.page import facts
from gitlessons.proving.staleness import stale_paths
from gitlessons.state import allowances
from gitlessons.state.verification import Verification

_MEANINGS = {"validated": "its case passed", "failing": "its case failed"}


class Health:
    def __init__(self, workspace: Workspace, items: list[Item]) -> None:
        self._verification, self._stale = Verification(workspace.clone), stale_paths(workspace, items)
        self._suspended = allowances.suspensions(workspace.clone)

    def suspension(self, item: Item) -> str:
        if item.id not in self._suspended:
            return ""
        until = time.strftime("%Y-%m-%d %H:%M", time.localtime(self._suspended[item.id]))
        return f"until {until}; to end that: git lessons allow {item.name} --for 0"

    def of(self, item: Item) -> Document:
        lesson = Lesson.of(item.content, "") if item.is_active else None
        return {
            "verification": self._verification.state_of(lesson) if lesson else "observed" if item.kept else None,
            "runs": self._verification.runs_of(lesson) if lesson else {},
            "stale_paths": self._stale.get(item.id, []),
        }

    def marks(self, item: Item) -> str:
        """To follow the rule in a list."""
        health = self.of(item)
        marks = [
            item.id in self._suspended and "suspended here",
            {"validated": "validated", "failing": "FAILING"}.get(health["verification"]),
            health["runs"].get("last", {}).get("outcome") == "not run" and "its case could not run",
            health["stale_paths"] and f"no file matches {listing(health['stale_paths'])} any more",
        ]
        return "".join(f"  ({mark})" for mark in marks if mark)

    def rows(self, item: Item) -> cards.Rows:
        health = self.of(item)
        if state := health["verification"]:
            unproved = "its case has not given a result here" if "case" in item.content else "it has no case"
            yield "Verification", [f"{state}: {_MEANINGS.get(state, unproved)}"]
        yield from cards.as_rows(facts.of_runs(health["runs"], is_local=True))
        yield "Suspended", [self.suspension(item)]
        if health["stale_paths"]:
            yield "Stale", [f"no file matches {listing(health['stale_paths'])} any more"]
