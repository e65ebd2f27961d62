"""Which checks read which files. Where none does, nobody needs to."""

from collections.abc import Callable, Iterable
from functools import cached_property

from gitlessons.judge.sieve import Sieve
from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.shared.nearby import Paths
from gitlessons.kinds.table import needing
from gitlessons.model.lesson import Lesson


class Readers:
    def __init__(self, lessons: list[Lesson]) -> None:
        self._of_lines = needing(lessons, needs.ADDED_LINES)
        self._of_whole_files = needing(lessons, needs.WHOLE_FILES)

    def of_lines(self, path: str) -> list[Check]:
        return [check for check in self._of_lines if check.reads(path)]

    def want_whole(self, path: str) -> bool:
        return any(check.reads(path) for check in self._of_whole_files)

    def read_by_line(self, paths: Iterable[str]) -> set[str]:
        return picked(paths, self._of_lines, _reads)

    def read_whole(self, paths: Iterable[str]) -> set[str]:
        return picked(paths, self._of_whole_files, _reads)

    @cached_property
    def sieve(self) -> Sieve:
        return Sieve(self._of_lines)


def _reads(check: Check, path: str) -> bool:
    return check.reads(path)


def picked(
    paths: Iterable[str], checks: list[Check], picks: Callable[[Check, str], bool]
) -> set[str]:
    """Those that one of the checks picks. Each is asked only about its own places."""
    left = set(paths) if checks else set()
    among, found = Paths(left), set[str]()
    for check in sorted(checks, key=lambda check: check.places() is not None):
        if not left:
            break
        near = left.intersection(among.near(check.places()))
        found.update(path for path in near if picks(check, path))
        left -= near & found
    return found
