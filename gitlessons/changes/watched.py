"""Which files the end of a turn has to know about."""

from collections.abc import Collection
from functools import cached_property

from gitlessons.changes.file_text import content_to_judge, cut_down, unless_binary
from gitlessons.changes.readers import Readers, picked
from gitlessons.changes.real_world import MAX_TEXT_BYTES
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.model.lesson import Lesson, is_lessons_path


def watches_files(lesson: Lesson) -> bool:
    return bool(
        needing([lesson], needs.WRITES, needs.ADDED_LINES, needs.WHOLE_FILES, *needs.OF_EVERY_FILE)
    )


def watches_every_file(lesson: Lesson) -> bool:
    return bool(needing([lesson], *needs.OF_EVERY_FILE))


class Watched:
    def __init__(self, lessons: list[Lesson], paths: Collection[str]) -> None:
        """It is asked only about these paths."""
        self._lessons, self._paths = lessons, paths
        self._is_everything = bool(needing(lessons, *needs.OF_EVERY_FILE))

    @cached_property
    def _readers(self) -> Readers:
        return Readers(self._lessons)

    @cached_property
    def _read_by_line(self) -> set[str]:
        return self._readers.read_by_line(self._paths)

    @cached_property
    def _to_copy(self) -> set[str]:
        protecting = needing(self._lessons, needs.WRITES)
        protected = picked(self._paths, protecting, lambda check, path: check.protects(path))
        return protected | self._readers.read_whole(self._paths)

    def wants_copy(self, path: str) -> bool:
        return path in self._to_copy

    def includes(self, path: str) -> bool:
        if self._is_everything or is_lessons_path(path):
            return True
        return path in self._read_by_line or self.wants_copy(path)

    def offending_lines(self, path: str, full_path: str, data: bytes | None) -> str:
        """All that a check of added lines needs to know of a file, whose `data` may be at hand."""
        if path not in self._read_by_line:
            return ""
        if data is None or len(data) > MAX_TEXT_BYTES:
            data = content_to_judge(full_path, path, self._readers)
        sieve = self._readers.sieve
        kept = cut_down(unless_binary(data), sieve, path).split("\n")
        text = "\n".join(filter(None, kept))  # an empty line offends no check
        lines: dict[int, str] = {}
        for check in sieve.suspects(text):
            if check.reads(path):
                lines |= check.offending_lines(text)
        return "\n".join(lines.values())
