"""The files that were removed lately, and which lessons had arrived by then.

A commit never changes, so each is read once.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from gitlessons.model.lesson import FOLDER
from gitlessons.model.names import id_in
from gitlessons.repo import history, walks
from gitlessons.repo.diffs import Entry
from gitlessons.repo.git import Git
from gitlessons.state import store
from gitlessons.state.clone import Clone

_COMMITS = 2000
_NEWEST = 20
_CACHE = "caches/removals.json"

_Event = tuple[str, bool]  # a path, and whether it was removed, and not added


class Removals:
    def __init__(self, clone: Clone) -> None:
        self.paths: list[str] = []  # the latest first
        self._since: dict[str, int] = {}  # by lesson, how many of them came after it
        staged = _events(walks.staged_comings_and_goings(Git(clone.root)))
        for path, is_removed in [*staged, *_committed(clone)]:
            if path.startswith(f"{FOLDER}/"):
                self._since[id_in(path)] = len(self.paths)
            if is_removed:
                self.paths.append(path)

    def since_arrival_of(self, lesson_id: str) -> list[str]:
        return self.paths[: self._since.get(lesson_id)]


def were_needed(clone: Clone) -> bool:
    """If so, it is cheap to read them again."""
    return store.exists(clone, _CACHE)


def _committed(clone: Clone) -> list[_Event]:
    git = Git(clone.root)
    edge = history.shallow_boundary(clone)
    known: dict[str, list[_Event]] = store.read(clone, _CACHE).get(edge, {})
    commits = _latest(git, list(known))
    by_commit = {commit: known.get(commit, []) for commit in commits}
    if unread := [commit for commit in commits if commit not in known]:
        for entry in walks.comings_and_goings(git, unread):
            by_commit[entry.commit] += _events([entry])
        with suppress(OSError):
            store.write(clone, _CACHE, {edge: by_commit})
    return [event for events in by_commit.values() for event in events]


def _latest(git: Git, before: list[str]) -> list[str]:
    """Where HEAD has only gone on in a straight line from those of last time, they still follow."""
    newest = walks.latest_with_parents(git, "HEAD", _NEWEST)
    for place, (commit, parents) in enumerate(newest.items()):
        if [commit] == before[:1]:
            return [*list(newest)[:place], *before][:_COMMITS]
        if len(parents) != 1:
            break
    return walks.latest(git, "HEAD", _COMMITS)


def _events(entries: Iterable[Entry]) -> Iterator[_Event]:
    """A lesson's file is kept without its rule's words, since the lesson may be deleted."""
    for entry in entries:
        if entry.path.startswith(f"{FOLDER}/"):
            folder, _, name = entry.path.rpartition("/")
            yield f"{folder}/{name.rpartition('-')[2]}", entry.removed
        elif entry.removed:
            yield entry.path, True
