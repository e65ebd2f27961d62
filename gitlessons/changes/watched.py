"""Which files the end of a turn has to know about."""

from gitlessons.changes.file_text import text_to_judge
from gitlessons.kinds.shared.banned import offending_lines
from gitlessons.kinds.text import checks_on
from gitlessons.model.globs import names
from gitlessons.model.lesson import Lesson, is_lessons_path


def watches_files(lesson: Lesson) -> bool:
    return any(kind in ("run", "text", "together") or "write" in check for kind, check in lesson.each_check())


class Watched:
    def __init__(self, lessons: list[Lesson]) -> None:
        self._lessons = [lesson for lesson in lessons if lesson.has_check("text")]
        self._protecting = [check for lesson in lessons for _, check in lesson.each_check() if "write" in check]
        self._is_everything = any(lesson.has_check("run", "together") for lesson in lessons)

    def protects(self, path: str) -> bool:
        return any(names(check, "write", path) for check in self._protecting)

    def includes(self, path: str) -> bool:
        if self._is_everything or is_lessons_path(path):
            return True
        return self.protects(path) or bool(checks_on(self._lessons, path))

    def offending_lines(self, path: str, full_path: str) -> str:
        """All that a text check needs to know of what a file held."""
        checks = checks_on(self._lessons, path)
        text = text_to_judge(full_path, checks) if checks else None
        lines = {number: line for check in checks for number, line in offending_lines(check, text or "").items()}
        return "\n".join(lines.values())
