"""The latest runs, in one work tree, of the commands that lessons require."""

import os

from gitlessons.model.record import TypedDict
from gitlessons.state import store
from gitlessons.state.clone import Clone

_KEPT = 40


class RunRecord(TypedDict):
    head: str | None
    dirty: dict[str, str]  # by path, a digest of each file that was uncommitted
    program: str
    typed: str  # as the program was named, such as bin/test; older versions kept none
    args: list[str]
    folder: str  # where it ran, from the root; older versions kept none
    outcome: str
    after: list[str]  # the files that its call wrote after it
    call: str


class Start(TypedDict):
    """The files as a call began."""

    call: str
    head: str | None
    dirty: dict[str, str]


def note_start(clone: Clone, start: Start) -> None:
    store.write(clone, _start_name(clone), start)


def start_of(clone: Clone, call: str) -> Start | None:
    found = store.read(clone, _start_name(clone))
    if not call or found.get("call") != call:
        return None
    return Start(call=call, head=found.get("head"), dirty=found["dirty"])


def recorded(clone: Clone) -> list[RunRecord]:
    """Oldest first."""
    return list(store.read(clone, _name(clone)).get("runs", []))


def record(clone: Clone, new: list[RunRecord]) -> None:
    """Only the latest run of a command with each outcome can still matter.

    No pending run of an earlier call does.
    """
    with store.locked(clone, os.path.basename(_name(clone))):
        ended = [run for run in recorded(clone) if run["outcome"] != "pending"]
        latest: dict[tuple[str, ...], RunRecord] = {}
        for run in reversed([*ended, *new]):
            command = (run.get("folder", ""), run["program"], *run["args"])
            latest.setdefault((*command, run["outcome"]), run)
        newest_first = list(latest.values())[:_KEPT]
        store.write(clone, _name(clone), {"runs": newest_first[::-1]})


def _name(clone: Clone) -> str:
    return f"runs/{clone.worktree_name()}.json"


def _start_name(clone: Clone) -> str:
    return f"run-starts/{clone.worktree_name()}.json"
