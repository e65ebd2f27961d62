"""Which checks read which files. Where none does, nobody needs to."""

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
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
