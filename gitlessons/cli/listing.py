"""Lessons as the rows of a list."""

from contextlib import suppress
from functools import cached_property

from gitlessons.cli.catalogue import Entry
from gitlessons.cli.catalogue_file import catalogue_in
from gitlessons.cli.selection import clone_at_work, current_clone, is_global
from gitlessons.cli.terminal import say
from gitlessons.decisions import removals
from gitlessons.decisions.records import record_of
from gitlessons.decisions.work_tree import WorkTree, not_founded
from gitlessons.model.errors import LessonsError
from gitlessons.model.record import Record
from gitlessons.proving.health import Health, HealthRecords
from gitlessons.repo.reading_git import ReadingGit
from gitlessons.state import personal
from gitlessons.state.clone import Clone
from gitlessons.system.threads import in_thread

# From here on, reading the lessons anew or replaying them is slow enough to be felt.
MANY = 200


class LessonRow(Record):
    entry: Entry
    health: Health
    is_personal: bool

    @property
    def source(self) -> str:
        return self.entry.source or (personal.SOURCE if self.is_personal else "")

    def as_json(self) -> dict[str, object]:
        details = self.entry.details
        standing = details["standing"] | {"source": self.source}
        return {**record_of(details["content"], standing), **self.health.as_json()}


class Listing(WorkTree):
    """A catalogue, with what is so at this moment."""

    def __init__(self, clone: Clone, with_branches: bool, looks_ahead: bool = False) -> None:
        """`looks_ahead`: git lists the files, which `rows` needs, while the catalogue is read."""
        super().__init__(clone)
        is_worth_it = looks_ahead and removals.were_needed(clone)
        end_look = in_thread(self._look) if is_worth_it else lambda: None
        self.git = ReadingGit(clone.root)
        self.catalogue, self.default_tip = catalogue_in(clone, self.git, with_branches)
        end_look()

    def _look(self) -> None:
        with suppress(LessonsError):  # it fails again if it is needed
            _ = self.paths, self.removals

    @cached_property
    def rows(self) -> list[LessonRow]:
        lessons, is_personal = self.catalogue.lessons, personal.is_it(self.clone)
        records = HealthRecords(self, lessons, clone_at_work(self.clone))
        return [LessonRow(entry, records.of(entry), is_personal) for entry in lessons]

    @cached_property
    def personal_rows(self) -> list[LessonRow]:
        """The personal lessons that hold here too."""
        clone = None if is_global() or personal.is_it(self.clone) else personal.repository()
        if clone is None:
            return []
        own = Listing(clone, with_branches=False)
        records = HealthRecords(own, [], here=self.clone)
        return [
            LessonRow(entry, records.of(entry), True)
            for entry in own.catalogue.lessons
            if entry.binds_here or entry.waiting
        ]

    def live_rows(self) -> list[LessonRow]:
        return [row for row in self.rows if row.entry.is_live] + self.personal_rows

    def mention_notices(self) -> None:
        say(*(f"note: {notice}" for notice in self.catalogue.notices))


def open_listing(with_branches: bool) -> Listing:
    opened = Listing(current_clone(), with_branches, looks_ahead=True)
    if not opened.catalogue.is_founded:
        raise not_founded()
    opened.mention_notices()
    return opened
