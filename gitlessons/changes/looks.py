"""Looking at a work tree during a turn, to keep the session's own changes apart from all others.

A file shows only its latest change. So we look as the turn begins, before each call that may cover
up another's change, and as it ends. What someone else left in a file becomes the point that the
session starts from.
"""

import os
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

from gitlessons.changes.authors import OTHERS, OWN, Authors
from gitlessons.model.actions import may_have_marker
from gitlessons.model.lesson import FOLDER
from gitlessons.repo import history
from gitlessons.repo.diffs import changes
from gitlessons.repo.git import Git
from gitlessons.repo.status import Status, finish_status, start_status
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import copies, write_calls
from gitlessons.state.turns import FileState, OwnChange, Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.changes.watched import Watched

_COPIED_BYTES = 500_000_000  # in one look


class Glance:
    """The question to git that a look begins with. Other work can be done while git answers."""

    def __init__(self, turn: Turn) -> None:
        self.started_at = write_calls.now(turn.clone)
        self.git = start_status(Git(turn.clone.root), _scope_of(turn))


def _scope_of(turn: Turn) -> str:
    return "." if turn.watches_files else FOLDER


class Look:
    def __init__(self, turn: Turn, snapshots: Snapshots) -> None:
        self._turn, self._snapshots = turn, snapshots
        self._authors = Authors(turn.clone, turn.session, turn.looked_at)
        self._root = os.path.join(turn.clone.root, "")
        self._room = _COPIED_BYTES
        self._paths: Collection[str] = ()
        self._last_turns: dict[str, FileState] = {}
        self._sifts_own = False
        self._started_at = 0

    def at_start(self, previous: Turn | None) -> None:
        """A file that is as the previous turn saw it need not be read again."""
        self._last_turns = previous.files if previous else {}
        self.at_everything()

    def at_end(self) -> Status:
        """The session's own files are about to be judged, so they are sifted while at hand."""
        self._sifts_own = True
        return self.at_everything()

    def at_everything(self, glance: Glance | None = None) -> Status:
        turn, git = self._turn, Git(self._turn.clone.root)
        glance = glance or Glance(turn)
        now, self._started_at = finish_status(git, glance.git), glance.started_at
        moved = self._moved_with_head(git, now.head)
        from_git = self._left_by_git(now, moved)
        self._paths = list(turn.files | now.files | dict.fromkeys(moved))
        for path in self._paths:
            self._update(path, path not in now.files, path not in from_git)
        turn.looked_at, turn.head = glance.started_at, now.head
        return now

    def at_files(self, paths: Collection[str]) -> None:
        self._paths = paths
        for path in paths:
            self._update(path, is_committed=False, may_be_own=True)

    @cached_property
    def _watched(self) -> "Watched":
        """Most looks find only the session's own changes, and never need the lessons."""
        from gitlessons.changes.watched import Watched

        return Watched(self._snapshots.about_changes(self._turn.clone, self._paths), self._paths)

    def _moved_with_head(self, git: Git, head: str) -> set[str]:
        turn = self._turn
        if not (turn.looked_at and head) or head == turn.head:
            return set()
        bases = [turn.head] if turn.head else []
        paths = (change.path for change in changes(git, bases, head, _scope_of(turn)))
        return {path for path in paths if not os.path.isdir(os.path.join(git.directory, path))}

    def _left_by_git(self, now: Status, moved: set[str]) -> set[str]:
        """Git has merged these files, so they are like no commit's though nobody edited them."""
        clone = self._turn.clone
        is_merging = history.operation_under_way(clone) or history.commits_being_merged(clone)
        kinds = ("unmerged", "staged") if is_merging else ("unmerged",)
        carried_over = moved & self._turn.files.keys() & now.files.keys()
        return carried_over | {path for path, kind in now.files.items() if kind in kinds}

    def _update(self, path: str, is_committed: bool, may_be_own: bool) -> None:
        turn, full_path = self._turn, self._root + path
        earlier, status = turn.files.get(path), copies.status_of(full_path)
        stamp = _stamp(status)
        if earlier and earlier.stamp == stamp:
            return
        if not (turn.watches_every_file or path in turn.own or self._watched.includes(path)):
            turn.files[path] = FileState(stamp, "")
            return
        if self._is_as_in_last_turn(path, stamp):
            turn.files[path] = self._last_turns[path]
            return
        author = OTHERS
        if may_be_own and turn.looked_at:
            author = self._authors.of_file(full_path, status.st_ctime_ns if status else None)
        if author == OTHERS and is_committed and path not in turn.own:
            turn.files.pop(path, None)
            return
        content = copies.read(full_path, status)
        state = FileState(stamp, copies.name_of(full_path, content), "", "")
        # Within one tick of the clock, a file can change again and keep its stamp.
        is_settled = status is not None and status.st_ctime_ns < self._started_at
        if earlier and earlier.name == state.name:
            turn.files[path] = earlier._replace(stamp=stamp)
        elif author == OTHERS:
            self._keep_copy(path, state.name, content)
            turn.files[path] = self._sifted(path, state, content, is_settled)
        else:
            turn.own[path] = self._own_change(path, state.name, author == OWN)
            sifts = self._sifts_own
            turn.files[path] = self._sifted(path, state, content, is_settled) if sifts else state

    def _is_as_in_last_turn(self, path: str, stamp: int) -> bool:
        """And all that this turn needs of it has been kept."""
        last = self._last_turns.get(path)
        if not last or last.stamp != stamp or last.sifted_for != self._watched.digest:
            return False
        return not self._watched.wants_copy(path) or copies.keep_longer(self._turn.clone, last.name)

    def _sifted(
        self, path: str, state: FileState, content: copies.Content | None, is_settled: bool
    ) -> FileState:
        data = content.data if content and copies.is_of_a_file(state.name) else None
        lines = self._watched.suspect_lines(path, self._root + path, data)
        # An exception in a comment goes by the code around it.
        are_enough = is_settled and data is not None and not may_have_marker(data)
        return FileState(state.stamp, state.name, lines, self._watched.digest if are_enough else "")

    def _own_change(self, path: str, name: str, is_sure: bool) -> OwnChange:
        earlier, own = self._turn.files.get(path), self._turn.own.get(path)
        if own and earlier and own.after == earlier.name:
            return OwnChange(own.before, name, is_sure and own.is_sure)
        return OwnChange(earlier, name, is_sure)

    def _keep_copy(self, path: str, name: str, content: copies.Content | None) -> None:
        if not content or len(content.data) > self._room:
            return
        # An exception that a person has written must not be taken for the session's.
        if self._watched.wants_copy(path) or may_have_marker(content.data):
            self._room -= len(content.data)
            with suppress(OSError):  # with no copy, no undo is offered
                copies.keep(self._turn.clone, name, content)


def _stamp(status: os.stat_result | None) -> int:
    """Numbers have the same hash in every process."""
    return hash((status.st_ctime_ns, status.st_ino, status.st_size)) if status else 0
