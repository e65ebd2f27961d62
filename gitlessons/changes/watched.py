"""Which files the end of a turn has to know about."""

from collections.abc import Collection
from functools import cached_property

from gitlessons.changes.file_text import content_to_judge, cut_down, unless_binary
from gitlessons.changes.readers import Readers
from gitlessons.changes.real_world import MAX_TEXT_BYTES
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.model.lesson import Lesson, is_lessons_path
from gitlessons.state.snapshot import Snapshot


def watches_files(lesson: Lesson) -> bool:
    return bool(
        needing([lesson], needs.WRITES, needs.ADDED_LINES, needs.WHOLE_FILES, *needs.OF_EVERY_FILE)
    )


def watches_every_file(lesson: Lesson) -> bool:
    return bool(needing([lesson], *needs.OF_EVERY_FILE))


class Watched:
    def __init__(self, snapshot: Snapshot, paths: Collection[str]) -> None:
        """It is asked only about these paths."""
        self._snapshot, self._paths = snapshot, paths
        self.digest = snapshot.digest

    @cached_property
    def _readers(self) -> Readers:
        return Readers(self._snapshot.lessons)

    @cached_property
    def _read_by_line(self) -> set[str]:
        return self._readers.read_by_line(self._paths)

    @cached_property
    def _to_copy(self) -> set[str]:
        return self._readers.protected(self._paths) | self._readers.read_whole(self._paths)

    def wants_copy(self, path: str) -> bool:
        return path in self._to_copy

    def includes(self, path: str) -> bool:
        if self._snapshot.watches_every_file or is_lessons_path(path):
            return True
        return path in self._read_by_line or self.wants_copy(path)

    def suspect_lines(self, path: str, full_path: str, data: bytes | None) -> str:
        """All that a check of added lines needs to know of a file, whose `data` may be at hand."""
        if path not in self._read_by_line:
            return ""
        if data is None or len(data) > MAX_TEXT_BYTES:
            data = content_to_judge(full_path, path, self._readers)
        kept = cut_down(unless_binary(data), self._readers.sieve, path)
        return "\n".join(filter(None, kept.split("\n")))  # an empty line offends no check
