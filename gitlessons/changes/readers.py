"""Which checks read which files. Where none does, nobody needs to."""

from collections.abc import Callable, Iterable
from functools import cached_property

from gitlessons.judge.sieve import Sieve
from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.table import checks_of
from gitlessons.model.lesson import Lesson
from gitlessons.model.paths import Paths


class Readers:
    def __init__(self, lessons: list[Lesson]) -> None:
        self._of_lines: list[Check] = []
        self._of_whole_files: list[Check] = []
        self._of_writes: list[Check] = []
        for check in checks_of(*lessons):
            asked = check.needs()
            if needs.ADDED_LINES in asked:
                self._of_lines.append(check)
            if needs.WHOLE_FILES in asked:
                self._of_whole_files.append(check)
            if needs.WRITES in asked:
                self._of_writes.append(check)

    def of_lines(self, path: str) -> list[Check]:
        return [check for check in self._of_lines if check.reads(path)]

    def want_whole(self, path: str) -> bool:
        return any(check.reads(path) for check in self._of_whole_files)

    def read_by_line(self, paths: Iterable[str]) -> set[str]:
        return picked(paths, self._of_lines, _reads)

    def read_whole(self, paths: Iterable[str]) -> set[str]:
        return picked(paths, self._of_whole_files, _reads)

    def protected(self, paths: Iterable[str]) -> set[str]:
        return picked(paths, self._of_writes, lambda check, path: check.protects(path))

    def judged_without_text(self, paths: Iterable[str]) -> set[str]:
        """Those whose change may matter though it adds no offending line."""
        return picked(paths, [*self._of_writes, *self._of_whole_files], lambda *_: True)

    @cached_property
    def sieve(self) -> Sieve:
        return Sieve(self._of_lines)


def _reads(check: Check, path: str) -> bool:
    return check.reads(path)


def picked(
    paths: Iterable[str], checks: list[Check], picks: Callable[[Check, str], bool]
) -> set[str]:
    """Those that one of the checks picks. Each is asked only about its own places."""
    every = list(paths) if checks else []
    among, found = Paths(every), set[str]()
    for check in sorted(checks, key=lambda check: check.places() is not None):
        if len(found) == len(every):
            break
        near = among.near(check.places())
        found.update(path for path in near if path not in found and picks(check, path))
    return found
