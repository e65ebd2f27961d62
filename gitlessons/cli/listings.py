"""The listings that are remembered, each with what it shows besides the lessons.

Whatever one of them comes to read must be among its inputs, here or in `remembered`. The code that
makes a listing is loaded only when it has to run.
"""

import math
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from gitlessons.cli.remembered import Validity, print_once, stamps
from gitlessons.cli.terminal import ago_changes_at
from gitlessons.hosts.table import HOSTS
from gitlessons.state import allowances, counts, refusal_history, refusals
from gitlessons.state.clone import Clone

if TYPE_CHECKING:
    from gitlessons.cli.refused import Refused


def every_lesson(as_json: bool) -> None:
    def printer() -> Validity:
        from gitlessons.cli.lesson_list import show_list

        show_list(as_json)
        return Validity()

    print_once(printer)


def overview(as_json: bool) -> None:
    def printer() -> Validity:
        from gitlessons.cli.overview import show_overview

        show_overview(as_json)
        return Validity()

    print_once(printer, _of_overview)


def status(as_json: bool) -> None:
    def printer() -> Validity:
        from gitlessons.cli.standing import show_status

        started = time.time()
        standing = show_status(as_json)
        until = 0 if standing.is_replay_unfinished else _first_change(standing.refusals, started)
        return Validity(until)

    print_once(printer, _of_status)


def one_lesson(reference: str, as_json: bool) -> None:
    def printer() -> Validity:
        from gitlessons.cli.lesson_details import show_lesson

        started = time.time()
        refused, programs = show_lesson(reference, as_json)
        return Validity(_first_change(refused, started), programs)

    print_once(printer, _of_one_lesson)


def _first_change(shown: Iterable["Refused"], now: float) -> float:
    """A refusal is told by its age, and lapses after whole days."""
    return min((ago_changes_at(refused.at, now) for refused in shown), default=math.inf)


def _of_overview(clone: Clone) -> object:
    from gitlessons.repo.hook_slots import switched_off

    return [switched_off(clone), counts.read(clone).idle()]


def _of_status(clone: Clone) -> object:
    settings = [path for row in HOSTS.values() for path in row.settings({clone.root})]
    files = [*settings, *_refusal_folders(clone)]
    return [_of_overview(clone), sorted(allowances.unused(clone)), stamps(files)]


def _of_one_lesson(clone: Clone) -> object:
    return [_terminal_width(), stamps(_refusal_folders(clone))]


def _refusal_folders(clone: Clone) -> list[str]:
    return [clone.state(refusals.FOLDER), clone.state(refusal_history.FOLDER)]


def _terminal_width() -> int:
    with suppress(OSError):
        return os.get_terminal_size(1).columns
    return 0
