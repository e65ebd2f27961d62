"""Signed lessons whose checks would have held work that was merged before they were approved.

Such a check most likely says more than its rule does.
"""

from datetime import datetime
from itertools import islice

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import ACTIVE
from gitlessons.proving.merged import (
    Replayed,
    Wanted,
    default_tip,
    on_merged_work,
    shows_in_commits,
)
from gitlessons.repo.main_line import dated_commits


def before_approval(workspace: Workspace, seconds: float) -> dict[str, Replayed]:
    """By lesson, for those that commits can show."""
    items = [item for item in workspace.lessons if shows_in_commits(item.signed.get("checks", []))]
    tip = default_tip(workspace)
    if not items or not tip:
        return {}
    times = [_approved_at(item) for item in items]
    main_line = dated_commits(workspace.git, tip)
    decided = {commit for _, commit in dated_commits(workspace.git, tip, ACTIVE, min(times))}
    decisions = [place for place, (_, commit) in enumerate(main_line) if commit in decided]
    tips = {moment: _last_before(moment, main_line, decisions) for moment in set(times)}
    wanted = [
        Wanted(item.signed["checks"], tips[moment])
        for item, moment in zip(items, times, strict=True)
    ]
    found = zip(items, on_merged_work(workspace, wanted, seconds), strict=True)
    return {item.id: replayed for item, replayed in found if replayed}


def _approved_at(item: Item) -> int:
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
