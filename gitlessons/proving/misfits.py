"""Signed lessons whose checks would have held work that was merged before they were approved.

Such a check most likely says more than its rule does.
"""

import json
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING

from gitlessons import __version__
from gitlessons.decisions.work_tree import WorkTree
from gitlessons.model.content import CheckEntry
from gitlessons.model.digest import digest
from gitlessons.model.lesson import ACTIVE
from gitlessons.proving.merged import Replayed, Wanted, on_merged_work, shows_in_commits
from gitlessons.repo import history
from gitlessons.repo.main_line import dated_commits, last_until
from gitlessons.state import store
from gitlessons.system.threads import in_thread

if TYPE_CHECKING:
    from gitlessons.decisions.workspace import Item, Workspace

_CACHE = "caches/misfits.json"
# By lesson, its checks, and when they were approved.
Approvals = dict[str, tuple[list[CheckEntry], int]]


def approvals_in(workspace: "Workspace") -> Approvals:
    """Of the lessons that commits can show."""
    return {
        item.id: (item.signed["checks"], _approved_at(item))
        for item in workspace.lessons
        if shows_in_commits(item.signed.get("checks", []))
    }


def before_approval(
    tree: WorkTree, approvals: Approvals, tip: str, seconds: float
) -> dict[str, Replayed]:
    """By lesson, those that held something or are unfinished. `tip` is the default branch's."""
    if not approvals or not tip:
        return {}
    # Later commits change nothing, so the kept answer outlasts them.
    tip = last_until(tree.git, tip, max(moment for _, moment in approvals.values()))
    if not tip:
        return {}
    question = [__version__, approvals, tip, history.shallow_boundary(tree.clone)]
    key = digest(json.dumps(question).encode())
    kept: dict[str, dict[str, Replayed]] = store.read(tree.clone, _CACHE)
    if key in kept:
        return kept[key]
    found = zip(
        approvals, on_merged_work(tree, _wanted(tree, approvals, tip), seconds), strict=True
    )
    notable = {
        id_: each for id_, each in found if each and (each["held"] or not each["is_complete"])
    }
    if all(each["is_complete"] for each in notable.values()):
        with suppress(OSError):
            store.write(tree.clone, _CACHE, {key: notable})
    return notable


def _wanted(tree: WorkTree, approvals: Approvals, tip: str) -> list[Wanted]:
    times = {moment for _, moment in approvals.values()}
    walked = in_thread(lambda: dated_commits(tree.git, tip))
    decided = {commit for _, commit in dated_commits(tree.git, tip, ACTIVE, min(times))}
    main_line = walked()
    decisions = [place for place, (_, commit) in enumerate(main_line) if commit in decided]
    tips = {moment: _last_before(moment, main_line, decisions) for moment in times}
    return [Wanted(checks, tips[moment]) for checks, moment in approvals.values()]


def _approved_at(item: "Item") -> int:
    """When it first had the checks that it has now."""
    versions = item.state.versions if item.state else []
    first = next(each for each in versions if each.content.get("checks") == item.signed["checks"])
    try:
        return int(datetime.fromisoformat(first.decisions[-1]["at"]).timestamp())
    except (KeyError, ValueError):
        return 0


def _last_before(moment: int, main_line: list[tuple[int, str]], decisions: list[int]) -> str:
    """Within one second, only the decision's own commit shows what came first."""
    own = [place for place in decisions if main_line[place][0] == moment]
    rest = islice(main_line, own[-1] + 1 if own else 0, None)
    return next((commit for at, commit in rest if at <= moment), "")
