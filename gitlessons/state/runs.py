"""The latest runs, in one work tree, of the commands that lessons require."""

import os

from gitlessons.model.lesson import Document
from gitlessons.state import store
from gitlessons.state.clone import Clone

_KEPT = 40


def recorded(clone: Clone) -> list[Document]:
    """Oldest first."""
    return list(store.read(clone, _name(clone)).get("runs", []))


def record(clone: Clone, new: list[Document]) -> None:
    """Only the latest run of a command with each outcome can still matter, and no pending one of an earlier call."""
    with store.locked(clone, os.path.basename(_name(clone))):
        latest: dict[tuple[str, ...], Document] = {}
        for run in reversed(
            [*(run for run in recorded(clone) if run["outcome"] != "pending"), *new]
        ):
            latest.setdefault((run["program"], *run["args"], run["outcome"]), run)
        store.write(clone, _name(clone), {"runs": list(latest.values())[:_KEPT][::-1]})


def _name(clone: Clone) -> str:
    return f"runs/{clone.worktree_name()}.json"
