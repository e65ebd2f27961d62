"""What `import` does with rules from any source: replay them, ask which to take, and report."""

import math
import sys

import click

from gitlessons.cli import cards, import_listing
from gitlessons.cli.import_listing import Replays, holding_numbers
from gitlessons.cli.replayed import ReplayProgress
from gitlessons.cli.terminal import is_person, say, show
from gitlessons.decisions.imports import Found
from gitlessons.decisions.picks import HOW_TO_PICK, picked_numbers, picks_checks
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted
from gitlessons.proving import merged
from gitlessons.proving.merged import is_partial

_REPLAY_SECONDS = 30


def replays_of(workspace: Workspace, found: list[Found]) -> Replays:
    replays = _replayed(workspace, dict(enumerate(found, 1)), _REPLAY_SECONDS)
    say(*(f"note: {note}" for note in import_listing.replay_notes(replays, is_partial(workspace))))
    return replays


def _replayed(workspace: Workspace, found: dict[int, Found], seconds: float) -> Replays:
    tip, progress = merged.default_tip(workspace), ReplayProgress()
    wanted = [merged.Wanted(each.fields["checks"], tip) for each in found.values()]
    results = merged.on_merged_work(workspace, wanted, seconds, progress.show)
    progress.end()
    return {number: each for number, each in zip(found, results, strict=True) if each}


def _finish(workspace: Workspace, found: list[Found], replays: Replays) -> None:
    """`checks` promises those that stop no merged work, so it cannot go by a part of that."""
    open_ones = [at for at, each in replays.items() if not (each["is_complete"] or each["held"])]
    if open_ones:
        say("Finishing the replay before `checks` picks. Ctrl-C keeps what is done.")
        replays.update(_replayed(workspace, {at: found[at - 1] for at in open_ones}, math.inf))


def picked(
    workspace: Workspace, found: list[Found], replays: Replays, pick: str | None, as_json: bool
) -> list[int]:
    """It may complete the `replays`."""
    if pick is None:
        pick = _ask(found) if found and is_person() and not as_json else "none"
    if picks_checks(pick):
        _finish(workspace, found, replays)
    holding = holding_numbers(replays)
    numbers = picked_numbers(pick, found, holding)
    for number in holding:
        each, is_picked = found[number - 1], number in numbers
        if is_picked or (picks_checks(pick) and not each.known_as):
            say(*import_listing.holding_lines(number, each, replays[number], is_picked))
    return numbers


def _ask(found: list[Found]) -> str:
    while True:
        click.echo(
            f"Which shall be proposed? Type {HOW_TO_PICK}; Enter for none: ", err=True, nl=False
        )
        answer = sys.stdin.readline()
        try:
            picked_numbers(answer, found)
        except LessonsError as error:
            say(str(error))
        else:
            return answer


def report_none(found: list[Found], replays: Replays) -> None:
    if all(each.known_as for each in found):
        say("Nothing was proposed: each is a lesson already, or was turned down")
        return
    how = "--pick all, or --pick 1,4-6 for some"
    if enforced := picked_numbers("checks", found, holding_numbers(replays)):
        how = f"--pick checks for {counted(len(enforced), 'enforced rule')}, {how}"
    say("Nothing was proposed", f"hint: run the same command with {how}")


def report(workspace: Workspace, ids: list[str]) -> None:
    by_id = {item.id: item for item in workspace.read_again().items}
    items = [by_id[lesson_id] for lesson_id in dict.fromkeys(ids)]
    for item in items:
        heading = "Proposed" if item.waiting else "Already active:"
        show(f"{heading} {cards.title(item)}")
    if waiting := [item.id for item in items if item.waiting]:
        say(f"hint: none is in force until a person runs: git lessons approve {' '.join(waiting)}")
