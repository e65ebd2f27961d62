"""What a test of the lessons found, as problems for a report."""

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.findings import Problem
from gitlessons.model.text import listing
from gitlessons.proving.staleness import stale_paths
from gitlessons.proving.testing import Trial

_SEVERITIES = {"failed": "error", "not run": "warning", "skipped": "note"}


def trial_problem(trial: Trial) -> Problem:
    item, what, result = trial
    if result.outcome != "failed":
        state = "was not verified"
    elif what == "case":
        state = "is failing"
    else:
        state = f"fails its {what}"
    message = f'The lesson {item.name} ("{item.content["rule"]}") {state}: {result.why}'
    hint = f"try it with: git lessons test {item.name}"
    return Problem(f"{what}/{item.id}", message, hint, severity=_SEVERITIES[result.outcome])


def stale_problems(workspace: Workspace, items: list[Item]) -> list[Problem]:
    stale = stale_paths(workspace, items)
    return [_stale(item, stale[item.id]) for item in items if item.id in stale]


def _stale(item: Item, patterns: list[str]) -> Problem:
    message = (
        f"No file matches {listing(patterns)} any more, which the lesson {item.name} is about."
    )
    hint = f"change or end it: git lessons edit {item.name}"
    return Problem(f"stale/{item.id}", message, hint, severity="warning")
