"""Which files the end of a turn has to know about."""

from gitlessons.changes.file_text import text_to_judge
from gitlessons.changes.readers import Readers
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.model.lesson import Lesson, is_lessons_path


def watches_files(lesson: Lesson) -> bool:
    return bool(
        needing([lesson], needs.WRITES, needs.ADDED_LINES, needs.WHOLE_FILES, *needs.OF_EVERY_FILE)
    )


class Watched:
    def __init__(self, lessons: list[Lesson]) -> None:
        self._readers = Readers(lessons)
        self._protecting = needing(lessons, needs.WRITES)
        self._is_everything = bool(needing(lessons, *needs.OF_EVERY_FILE))

    def wants_copy(self, path: str) -> bool:
        is_protected = any(check.protects(path) for check in self._protecting)
        return is_protected or self._readers.want_whole(path)

    def includes(self, path: str) -> bool:
        if self._is_everything or is_lessons_path(path):
            return True
        return self.wants_copy(path) or bool(self._readers.of_lines(path))

    def offending_lines(self, path: str, full_path: str) -> str:
        """All that a check of added lines needs to know of what a file held."""
        checks = self._readers.of_lines(path)
        text = text_to_judge(full_path, checks) if checks else None
        lines: dict[int, str] = {}
        for check in checks:
            lines |= check.offending_lines(text or "")
        return "\n".join(lines.values())
