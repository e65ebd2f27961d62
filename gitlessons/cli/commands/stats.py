"""git lessons stats"""

import math
from collections.abc import Iterator

import click

from gitlessons.cli.lookup import personal_workspace
from gitlessons.cli.replayed import ReplayProgress
from gitlessons.cli.selection import is_global
from gitlessons.cli.terminal import json_option, open_workspace, say, show, show_json
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.text import plain
from gitlessons.proving import later
from gitlessons.proving.figures import NamedFigures, figures_of_lessons
from gitlessons.proving.merged import is_partial
from gitlessons.proving.rates import Rate
from gitlessons.repo.history import shallow_boundary

_HEADINGS = ["LESSON", "STANDING", "CAUGHT", "BROKEN", "ALLOWED", "EXCEPTED", "BEFORE", "SINCE"]
_COLUMNS_OF_WORDS = 2
_FEW_COMMITS = 20  # a rate per 100 would claim too much
_LEGEND = "BEFORE and SINCE: the commits that break the lesson; - where commits cannot say."


@click.command("stats")
@click.option("--wait", is_flag=True, help="Finish reading history, however long that takes.")
@json_option
def command(wait: bool, as_json: bool) -> None:
    """Say of each lesson whether it earns its keep, worst first."""
    workspace = open_workspace()
    every = _in_full(workspace) if wait else _in_brief(workspace)
    if as_json:
        show_json(every)
    elif every:
        show(*_table(every), *_advice(every))
        say("", _LEGEND)
    else:
        say("No lesson is in force")
    say(*(f"note: {note}" for note in _notes(workspace, every)))


def _in_brief(workspace: Workspace) -> list[NamedFigures]:
    seconds = later.patience(workspace.clone, later.RATES)
    every = figures_of_lessons(workspace, seconds, own=personal_workspace())
    if not _is_all_read(every):
        later.go_on(workspace.clone, later.RATES)
    return every


def _is_all_read(every: list[NamedFigures]) -> bool:
    return all(figures["history"]["is_complete"] for figures in every if figures["history"])


def _in_full(workspace: Workspace) -> list[NamedFigures]:
    progress = ReplayProgress()
    every = figures_of_lessons(workspace, math.inf, progress.show, personal_workspace())
    progress.end()
    return every


def _table(every: list[NamedFigures]) -> Iterator[str]:
    rows = [_HEADINGS, *map(_row, every)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for at, (cell, width) in enumerate(zip(row, widths, strict=True)):
            cells.append(cell.ljust(width) if at < _COLUMNS_OF_WORDS else cell.rjust(width))
        yield "  ".join(cells)


def _row(figures: NamedFigures) -> list[str]:
    standing = figures["standing"] + (", dormant" if figures["dormant"] else "")
    numbers = (figures["caught"], figures["broken"], figures["allowed"], figures["exceptions"])
    rates = ["-", "-"]
    if history := figures["history"]:
        rates = [_rate(history["before"]), _rate(history["after"])]
        if not history["is_complete"]:
            rates = [f"{rate.strip('-')}?" for rate in rates]
    return [figures["name"], standing, *map(str, numbers), *rates]


def _rate(rate: Rate) -> str:
    if not rate["commits"]:
        return "-"
    if rate["commits"] < _FEW_COMMITS:
        return f"{rate['violations']}/{rate['commits']}"
    return f"{rate['per_100']:.1f}%"


def _advice(every: list[NamedFigures]) -> Iterator[str]:
    for figures in every:
        if figures["mend"]:
            yield ""
            yield plain(f"{figures['name']} is {figures['standing']}: {figures['reason']}")
            yield f"  {figures['mend']}"


def _notes(workspace: Workspace, every: list[NamedFigures]) -> Iterator[str]:
    if every and is_global():
        yield "catches are counted in the project where they happen; run git lessons stats there"
    if not _is_all_read(every):
        yield "history is only partly read (?); to read the rest: git lessons stats --wait"
    if any(figures["history"] for figures in every) and shallow_boundary(workspace.clone):
        yield "the rates cover only this shallow clone; deepen it with: git fetch --unshallow"
    if every and is_partial(workspace):
        yield "history is not read in a partial clone, since that would fetch old files"
