"""The replay command, and its lines on an approval card."""

import sys
import time

import click

from gitlessons.cli import cards
from gitlessons.cli.terminal import json_option, open_workspace, say, show, show_json
from gitlessons.decisions.steps import Step
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document, Lesson
from gitlessons.proving import replay as replaying
from gitlessons.proving.replay import Tally

_CARD_SECONDS = 2
_CARD_SAMPLES = 3


@click.command()
@click.argument("references", metavar="[ID]...", nargs=-1)
@click.option("--commits", type=click.IntRange(0), default=replaying.COMMITS, show_default=True, metavar="N")
@click.option("--calls", type=click.IntRange(0), default=replaying.CALLS, show_default=True, metavar="N")
@json_option
def replay(references: tuple[str, ...], commits: int, calls: int, as_json: bool) -> None:
    """Show what checks would have stopped in recent commits and agent sessions.

    With no ID, replays every active and proposed check. Nothing is run.
    """
    workspace = open_workspace()
    items = list(map(workspace.find, references)) or [i for i in workspace.lessons if i.is_active or i.waiting]
    lessons = [Lesson.of(item.waiting.content if item.waiting else item.content, item.name) for item in items]
    if references and (reminders := [lesson.name for lesson in lessons if not lesson.checks]):
        name = reminders[0]
        raise LessonsError(f"{name} has no check to replay", f"give it one with: git lessons edit {name}")
    progress = _Progress()
    checked = [lesson for lesson in lessons if lesson.checks]
    tallies = replaying.replay(workspace.clone, checked, "HEAD", commits, calls, progress=progress.show)
    progress.end()
    if as_json:
        show_json(list(map(_as_json, tallies)))
        return
    for tally in tallies:
        show(f"{tally.lesson.name} {tally.summary}", *(f"  {line}" for line in _samples(tally)))
        if tally.warning:
            show(f"  Look out: {tally.warning}")
    if not tallies:
        say("No lesson has a check")


def _samples(tally: Tally) -> list[str]:
    return [f"{sample['where']}: {sample['what']}" for sample in tally.samples]


def _as_json(tally: Tally) -> Document:
    counts = {unit: {"stopped": tally.stopped[unit], "of": seen} for unit, seen in tally.seen.items()}
    lesson = tally.lesson
    return {"id": lesson.id, "name": lesson.name, "counts": counts, "samples": tally.samples, "warning": tally.warning}


def card_rows(workspace: Workspace, planned: list[Step]) -> dict[str, cards.Rows]:
    """By lesson, for those whose checks are new."""
    lessons = [Lesson.of(step.content, "") for step in planned if step.has_new_checks]
    # In a partial clone, reading old files would fetch them.
    is_partial = lessons and any(key.endswith(".promisor") for key in workspace.git.settings())
    tallies = replaying.replay(
        workspace.clone, lessons, commits=0 if is_partial else replaying.COMMITS, seconds=_CARD_SECONDS
    )
    return {
        tally.lesson.id: [
            ("Replay", [tally.summary, "past commits are left to: git lessons replay" if is_partial else ""]),
            ("  such as", _samples(tally)[:_CARD_SAMPLES]),
            ("Look out", [tally.warning]),
        ]
        for tally in tallies
    }


class _Progress:
    """Silent while the work is short. A terminal gets one line that changes, and a log a line now and then."""

    def __init__(self) -> None:
        self._due, self._is_open = time.monotonic() + 1, False

    def show(self, text: str) -> None:
        if time.monotonic() >= self._due:
            self._is_open = sys.stderr.isatty()
            self._due = time.monotonic() + (0.2 if self._is_open else 5)
            start = "\r" if self._is_open else ""
            click.echo(f"{start}Replaying: {text}", err=True, nl=not self._is_open)

    def end(self) -> None:
        if self._is_open:
            click.echo(err=True)
