"""Before a call that can write: noting what others have changed so far, and when it starts."""

import os
from contextlib import suppress

from gitlessons.changes.authors import OWN, Authors, changed_at
from gitlessons.gates.agent import call_times
from gitlessons.hosts.events import Event
from gitlessons.model.actions import Action
from gitlessons.model.errors import LessonsError
from gitlessons.model.globs import relative
from gitlessons.shell.reach import Reach
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import turns
from gitlessons.state.clone import Clone
from gitlessons.state.turns import Turn


def before_write(
    event: Event,
    actions: list[Action],
    reach: Reach,
    clones: list[Clone],
    home: list[Clone],
    snapshots: Snapshots,
    is_asked: bool,
) -> None:
    """`clones` are the work trees that the call happens in."""
    work_trees = [clone for clone in clones if clone.git_dir]
    for clone in work_trees:
        with suppress(OSError, LessonsError):  # the end of the turn says so if its start is missing
            _catch_up(event, clone, reach, snapshots)
    if not reach.can_write:
        return
    for clone in home:
        with suppress(OSError):
            call_times.note_start(clone, event, actions, reach, [each.root for each in work_trees])
            if is_asked:
                call_times.note_question(clone, event)


def _catch_up(event: Event, clone: Clone, reach: Reach, snapshots: Snapshots) -> None:
    known = turns.read(clone, event.session)
    if not (known and known.began_at):
        # Once for each work tree that a turn strays into.
        from gitlessons.gates.agent.turn_start import begin

        begin(event, clone, snapshots)
        return
    if not known.watches_files:
        return
    places = [os.path.realpath(path) for path in (*reach.written, *reach.removed)]
    is_wide = reach.is_anywhere or reach.moves_files or any(map(os.path.isdir, places))
    paths = [] if is_wide else _changed_by_others(known, places)
    if not (is_wide or paths):
        return
    from gitlessons.changes.looks import Look  # most edits find their file as it was

    with turns.editing(clone, event.session) as turn:
        if turn and is_wide:
            Look(turn, lambda: snapshots.of(clone).lessons).at_everything()
        elif turn:
            Look(turn, lambda: snapshots.of(clone).lessons).at_files(paths)


def _changed_by_others(turn: Turn, places: list[str]) -> list[str]:
    authors, found = Authors(turn.clone, turn.session, turn.looked_at), []
    for place in places:
        path = relative(place, turn.clone.root)
        if path and changed_at(place) >= turn.looked_at and authors.of_file(place) != OWN:
            found.append(path)
    return found
