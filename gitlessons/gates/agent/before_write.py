"""Before a call that can write: noting what others have changed so far, and when it starts."""

import os
import time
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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.changes.looks import Glance

# After a longer wait, as for the lessons to be read anew, the person may have saved something.
_FRESH_SECONDS = 0.2


class BeforeWrite:
    """Make it before the call is judged, so that git looks at the work trees meanwhile."""

    def __init__(self, event: Event, reach: Reach, clones: list[Clone]) -> None:
        """`clones` are those that the call happens in."""
        self._event, self._reach = event, reach
        self._work_trees = [clone for clone in clones if clone.git_dir]
        self._places = [os.path.realpath(path) for path in (*reach.written, *reach.removed)]
        names_a_folder = any(map(os.path.isdir, self._places))
        self._is_wide = reach.is_anywhere or reach.moves_files or names_a_folder
        self._glances: dict[Clone, Glance] = {}
        for clone in self._work_trees if self._is_wide else []:
            with suppress(OSError):
                self._glance_at(clone)
        self._fresh_until = time.monotonic() + _FRESH_SECONDS

    def _glance_at(self, clone: Clone) -> None:
        turn = turns.read(clone, self._event.session)
        if turn and turn.began_at and turn.watches_files:
            from gitlessons.changes.looks import Glance

            self._glances[clone] = Glance(turn)

    def go_ahead(
        self, actions: list[Action], home: list[Clone], snapshots: Snapshots, is_asked: bool
    ) -> None:
        for clone in self._work_trees:
            with suppress(OSError, LessonsError):  # the turn's end says so if its start is missing
                self._catch_up(clone, snapshots)
        roots = [clone.root for clone in self._work_trees]
        for clone in home if self._reach.can_write else []:
            with suppress(OSError):
                call_times.note_start(clone, self._event, actions, self._reach, roots)
                if is_asked:
                    call_times.note_question(clone, self._event)

    def __enter__(self) -> "BeforeWrite":
        return self

    def __exit__(self, *_: object) -> None:
        for glance in self._glances.values():
            glance.git.stop()

    def _catch_up(self, clone: Clone, snapshots: Snapshots) -> None:
        if clone in self._glances:
            self._look(clone, snapshots, [])
            return
        known = turns.read(clone, self._event.session)
        if not (known and known.began_at):
            # Once for each work tree that a turn strays into.
            from gitlessons.gates.agent.turn_start import begin

            begin(self._event, clone, snapshots)
        elif known.watches_files:
            paths = [] if self._is_wide else _changed_by_others(known, self._places)
            if self._is_wide or paths:
                self._look(clone, snapshots, paths)

    def _look(self, clone: Clone, snapshots: Snapshots, paths: list[str]) -> None:
        from gitlessons.changes.looks import Look  # most edits find their file as it was

        with turns.editing(clone, self._event.session) as turn:
            if turn is None:
                return
            look = Look(turn, snapshots)
            if self._is_wide:
                look.at_everything(self._take_glance(turn))
            else:
                look.at_files(paths)

    def _take_glance(self, turn: Turn) -> "Glance | None":
        """Unless it is out of date: the hook of a parallel call may have looked since."""
        glance = self._glances.get(turn.clone)
        if glance and glance.started_at >= turn.looked_at and time.monotonic() < self._fresh_until:
            return self._glances.pop(turn.clone)
        return None


def _changed_by_others(turn: Turn, places: list[str]) -> list[str]:
    authors, found = Authors(turn.clone, turn.session, turn.looked_at), []
    for place in places:
        path = relative(place, turn.clone.root)
        if path and changed_at(place) >= turn.looked_at and authors.of_file(place) != OWN:
            found.append(path)
    return found
