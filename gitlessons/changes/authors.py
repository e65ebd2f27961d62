"""Whose change a file's latest one is, from the session's point of view."""

import os
from contextlib import suppress
from functools import cached_property

from gitlessons.model.globs import relative
from gitlessons.state import write_calls
from gitlessons.state.clone import Clone
from gitlessons.state.write_calls import Call

OWN, OTHERS, UNCLEAR = "own", "others", "unclear"


class Authors:
    def __init__(self, clone: Clone, session: str, since: int) -> None:
        """What changed before `since` has been accounted for."""
        self._clone, self._session, self._since = clone, session, since

    @cached_property
    def own_calls(self) -> list[Call]:
        return write_calls.of_session(self._clone, self._session)

    @cached_property
    def _recent(self) -> list[Call]:
        return self._not_accounted_for(self.own_calls)

    @cached_property
    def _latest(self) -> list[Call]:
        calls = write_calls.of_session(self._clone, self._session, write_calls.LATEST_BYTES)
        return self._not_accounted_for(calls)

    @cached_property
    def _rivals(self) -> list[Call]:
        calls = write_calls.of_others(self._clone, self._session, self._since)
        return self._not_accounted_for(calls)

    def _not_accounted_for(self, calls: list[Call]) -> list[Call]:
        return [call for call in calls if call.end is None or call.end >= self._since]

    def of_file(self, path: str, ctime: int | None = None) -> str:
        """A call that names the file has a better claim than one that may write anywhere.

        `ctime` is given for a file that was just seen.
        """
        at = ctime or changed_at(path)
        if at < self._since:
            return OTHERS
        is_there = bool(ctime) or os.path.lexists(path)
        # Earlier calls can only add to the claim, and a long session's take long to read.
        least = _claim(self._latest, path, at, is_there)
        if least and least > _claim(self._rivals, path, at, is_there):
            return OWN
        own = _claim(self._recent, path, at, is_there)
        if not own:
            return OTHERS
        rival = _claim(self._rivals, path, at, is_there)
        if own == rival:
            return UNCLEAR
        return OWN if own > rival else OTHERS

    def made_commit(self, commit: str) -> bool:
        """A new commit is a file until git packs it. Its dates are only good to the second."""
        path = os.path.join(self._clone.common, "objects", commit[:2], commit[2:])
        with suppress(FileNotFoundError):
            at = os.stat(path).st_mtime_ns
            root = self._clone.root
            return bool(_claim(self._recent, root, at)) and not _claim(self._rivals, root, at)
        return False


def changed_at(path: str) -> int:
    """No program can set this time back. For a file that is gone, it is the nearest folder's."""
    while True:
        try:
            return os.lstat(path).st_ctime_ns
        except (OSError, ValueError):  # ValueError: part of the path is unknown
            path = os.path.dirname(path)


def _claim(calls: list[Call], path: str, at: int, is_there: bool = True) -> int:
    """2 if one of these calls named the file, 1 if one could have changed it, and else 0."""
    if not calls:
        return 0
    running = [call for call in calls if call.was_running(at)]
    if is_there:
        named = [place for call in running for place in call.written]
    else:  # the folder may have changed again since
        ran = [call for call in calls if call.start != call.end]
        named = [place for call in ran for place in call.removed]
    if named and is_within(path, named):
        return 2
    return int(is_within(path, [root for call in running for root in call.roots]))


def is_within(path: str, places: list[str]) -> bool:
    return any(relative(path, place) is not None for place in places)
