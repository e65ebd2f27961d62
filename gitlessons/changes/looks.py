"""Looking at a work tree during a turn, to keep the session's own changes apart from all others.

A file shows only its latest change. So we look as the turn begins, before each call that may cover
up another's change, and as it ends. What someone else left in a file becomes the point that the
session starts from.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache

from gitlessons.changes.authors import OTHERS, OWN, Authors
from gitlessons.model.actions import may_have_marker
from gitlessons.model.lesson import FOLDER, Lesson
from gitlessons.repo import history
from gitlessons.repo.diffs import changes
from gitlessons.repo.git import Git
from gitlessons.repo.status import Status, finish_status, start_status
from gitlessons.state import copies, write_calls
from gitlessons.state.turns import FileState, OwnChange, Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.changes.watched import Watched

_COPIED_BYTES = 500_000_000  # in one look
_GetWatched = Callable[[], "Watched"]


class Glance:
    """The question to git that a look begins with. Other work can be done while git answers."""

    def __init__(self, turn: Turn) -> None:
        self.started_at = write_calls.now(turn.clone)
        self.git = start_status(Git(turn.clone.root), _scope_of(turn))


def _scope_of(turn: Turn) -> str:
    return "." if turn.watches_files else FOLDER


class Look:
    def __init__(self, turn: Turn, lessons: Callable[[], list[Lesson]]) -> None:
        """Most looks find only the session's own changes, and never need the lessons."""
        self._turn, self._lessons = turn, lessons
        self._authors = Authors(turn.clone, turn.session, turn.looked_at)
        self._root = os.path.join(turn.clone.root, "")
        self._room = _COPIED_BYTES

    def at_everything(self, glance: Glance | None = None) -> Status:
        turn, git = self._turn, Git(self._turn.clone.root)
        glance = glance or Glance(turn)
        now = finish_status(git, glance.git)
        moved = self._moved_with_head(git, now.head)
        from_git = self._left_by_git(now, moved)
        for path, stamp, watched in self._changed({*turn.files, *now.files, *moved}):
            self._update(path, stamp, watched, path not in now.files, path not in from_git)
        turn.looked_at, turn.head = glance.started_at, now.head
        return now

    def at_files(self, paths: Iterable[str]) -> None:
        for path, stamp, watched in self._changed(paths):
            self._update(path, stamp, watched, is_committed=False, may_be_own=True)

    def _changed(self, paths: Iterable[str]) -> Iterator[tuple[str, list[int], _GetWatched]]:
        """Since the last look."""
        turn, stamps = self._turn, {}
        for path in paths:
            earlier, stamp = turn.files.get(path), _stamp(self._root + path)
            if not earlier or earlier.stamp != stamp:
                stamps[path] = stamp

        @cache
        def watched() -> "Watched":
            from gitlessons.changes.watched import Watched

            return Watched(self._lessons(), stamps)

        yield from ((path, stamp, watched) for path, stamp in stamps.items())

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

    def _update(
        self,
        path: str,
        stamp: list[int],
        watched: _GetWatched,
        is_committed: bool,
        may_be_own: bool,
    ) -> None:
        turn, full_path = self._turn, self._root + path
        earlier = turn.files.get(path)
        if not (turn.watches_every_file or path in turn.own or watched().includes(path)):
            turn.files[path] = FileState(stamp, "")
            return
        author = OTHERS
        if may_be_own and turn.looked_at:
            author = self._authors.of_file(full_path, stamp[0] if stamp else None)
        if author == OTHERS and is_committed and path not in turn.own:
            turn.files.pop(path, None)
            return
        content = copies.read(full_path)
        name = copies.name_of(full_path, content)
        if earlier and earlier.name == name:
            turn.files[path] = earlier._replace(stamp=stamp)
        elif author == OTHERS:
            self._keep_copy(content, watched().wants_copy(path))
            data = content.data if content and copies.is_of_a_file(name) else None
            lines = watched().offending_lines(path, full_path, data)
            turn.files[path] = FileState(stamp, name, lines)
        else:
            turn.own[path] = self._own_change(path, name, author == OWN)
            turn.files[path] = FileState(stamp, name, "")

    def _own_change(self, path: str, name: str, is_sure: bool) -> OwnChange:
        earlier, own = self._turn.files.get(path), self._turn.own.get(path)
        if own and earlier and own.after == earlier.name:
            return OwnChange(own.before, name, is_sure and own.is_sure)
        return OwnChange(earlier, name, is_sure)

    def _keep_copy(self, content: copies.Content | None, is_wanted: bool) -> None:
        if not content or len(content.data) > self._room:
            return
        # An exception that a person has written must not be taken for the session's.
        if is_wanted or may_have_marker(content.data.decode("latin-1")):
            self._room -= len(content.data)
            with suppress(OSError):  # with no copy, no undo is offered
                copies.keep(self._turn.clone, content)


def _stamp(path: str) -> list[int]:
    try:
        found = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [found.st_ctime_ns, found.st_ino, found.st_size]
