"""Whether a check would have held work that the team has merged.

Results are kept by the check and the commit, so a replay that was cut short goes on next time.
"""

import json
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from gitlessons import __version__
from gitlessons.decisions.work_tree import WorkTree
from gitlessons.linting.consent import commands_in
from gitlessons.model.content import CheckEntry
from gitlessons.model.digest import digest
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Record, TypedDict
from gitlessons.repo import history
from gitlessons.state import store

if TYPE_CHECKING:  # slow to load, and most runs of `status` find every result kept
    from gitlessons.decisions.workspace import Workspace
    from gitlessons.proving.replay import Sample, Tally

_CACHE = "caches/merged.json"
_MOST_KEPT = 2000
_SAMPLES = 3
_SORTED = json.JSONEncoder(sort_keys=True)


class Wanted(Record):
    checks: list[CheckEntry]
    tip: str  # the newest commit to replay; empty if there is none


class Replayed(TypedDict):
    held: int
    of: int
    is_complete: bool
    samples: "list[Sample]"


def is_partial(tree: WorkTree) -> bool:
    return any(key.endswith(".promisor") for key in tree.git.settings())


def default_tip(workspace: "Workspace") -> str:
    """Empty if there is no default branch, or if reading its old files would fetch them."""
    return "" if is_partial(workspace) else workspace.ledger.commits[1]


def shows_in_commits(checks: list[CheckEntry]) -> bool:
    """A linter is not run for this."""
    from gitlessons.kinds.table import checks_in

    replayable = (check for check in checks_in(checks) if "commit" in check.replayed_on)
    return any(not commands_in([check.entry]) for check in replayable)


def on_merged_work(
    tree: WorkTree,
    wanted: list[Wanted],
    seconds: float,
    progress: Callable[[str], None] = lambda _: None,
) -> list[Replayed | None]:
    """None for checks that no commit can show. All that share a tip are replayed in one pass."""
    edge = history.shallow_boundary(tree.clone)
    keys = [_key(each, edge) for each in wanted]
    kept: dict[str, Replayed] = store.read(tree.clone, _CACHE)
    due: dict[str, dict[str, Lesson]] = {}  # by tip, by key
    for key, each in zip(keys, wanted, strict=True):
        if key not in kept and shows_in_commits(each.checks):
            kept[key] = _started(each)
        if key in kept and not kept[key]["is_complete"]:
            due.setdefault(each.tip, {})[key] = Lesson(
                key, key, "", "block", ["everyone"], each.checks
            )
    deadline = time.monotonic() + seconds
    try:
        for tip, lessons in due.items():
            if time.monotonic() < deadline:
                _go_on(tree, tip, list(lessons.values()), kept, deadline, progress)
    finally:
        if due and seconds:
            with suppress(OSError):
                store.write(tree.clone, _CACHE, dict(list(kept.items())[-_MOST_KEPT:]))
    return [kept.get(key) for key in keys]


def as_tally(replayed: Replayed, lesson: Lesson) -> "Tally":
    from gitlessons.proving.replay import Tally

    seen, stopped = Counter(commit=replayed["of"]), Counter(commit=replayed["held"])
    return Tally(lesson, seen, stopped, replayed["samples"])


def _key(wanted: Wanted, shallow_edge: str) -> str:
    text = _SORTED.encode([__version__, wanted.checks, wanted.tip, shallow_edge])
    return digest(text.encode())


def _started(wanted: Wanted) -> Replayed:
    return Replayed(held=0, of=0, is_complete=not wanted.tip, samples=[])


def _go_on(
    tree: WorkTree,
    tip: str,
    lessons: list[Lesson],
    kept: dict[str, Replayed],
    deadline: float,
    progress: Callable[[str], None],
) -> None:
    from gitlessons.proving.beginnings import tally_of
    from gitlessons.proving.replay import COMMITS
    from gitlessons.proving.replay_commits import past_commits, recent_commits

    clone = tree.clone
    commits = recent_commits(tree.git, clone, tip, COMMITS)
    start = min(kept[lesson.id]["of"] for lesson in lessons)
    for done, past in enumerate(past_commits(clone, commits[start:], lessons, tip), start):
        for lesson in lessons:
            if kept[lesson.id]["of"] == done:
                _count(kept[lesson.id], tally_of(clone, past, lesson))
        progress(f"{done + 1:,} of {len(commits):,} merged commits")
        if time.monotonic() > deadline:
            break
    for lesson in lessons:
        kept[lesson.id]["is_complete"] = kept[lesson.id]["of"] >= len(commits)


def _count(replayed: Replayed, of_one_commit: "Tally") -> None:
    replayed["of"] += 1
    replayed["held"] += of_one_commit.stopped["commit"]
    replayed["samples"] = [*replayed["samples"], *of_one_commit.samples][:_SAMPLES]
