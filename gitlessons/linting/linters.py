"""What a gate holds to have linters run, and to learn which were not."""

from collections.abc import Sequence

from gitlessons.kinds.table import checks_of
from gitlessons.linting import consent
from gitlessons.model.actions import Action
from gitlessons.model.facts import Facts, Work
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Record
from gitlessons.model.reports import Reports
from gitlessons.model.text import plain
from gitlessons.state import allowances
from gitlessons.state.clone import Clone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.kinds.lint import LintCheck


class Source(Record):
    """Where the files are that the linter is to see."""

    tip: str  # a commit, INDEX or WORK_TREE
    base: str = ""  # the commit that the change starts from, if there is one
    # An example's files are nowhere, so they are written over those of `tip`.
    is_made_up: bool = False


class Unchecked(Record):
    lesson: Lesson
    why: str
    notice: str  # that names the lesson too


class Linters:
    def __init__(self, clone: Clone, objection: consent.Objection, seconds: int = 0) -> None:
        """`seconds` takes the place of each check's own limit."""
        self.clone, self.objection, self._seconds = clone, objection, seconds
        self.paused: set[str] = set()  # ids of lessons
        self.reminders: list[Unchecked] = []  # they had something to see, and may not run
        self.failures: list[Unchecked] = []

    @classmethod
    def agreed(cls, clone: Clone) -> "Linters":
        return cls(clone, consent.at_clone(clone))

    @classmethod
    def at_gate(cls, clone: Clone) -> "Linters":
        """Suspending a lesson also ends the wait for its linter."""
        linters = cls.agreed(clone)
        linters.paused = set(allowances.suspensions(clone))
        return linters

    def notices(self) -> list[str]:
        return list(dict.fromkeys(each.notice for each in (*self.reminders, *self.failures)))

    def add_reports(
        self, facts: Facts, lessons: Sequence[Lesson], actions: Sequence[Action], source: Source
    ) -> Facts:
        return self.reports_on(Work(actions, self.clone.root, facts), lessons, source).facts

    def reports_on(self, work: Work, lessons: Sequence[Lesson], source: Source) -> Work:
        reports: dict[str, Reports] = {}
        for lesson in lessons:
            for check in [] if lesson.id in self.paused else _lint_checks(lesson):
                if found := self._reports(lesson, check, work, source):
                    reports[check.key] = found
        return work._replace(facts=work.facts._replace(reports=reports))

    def _reports(
        self, lesson: Lesson, check: "LintCheck", work: Work, source: Source
    ) -> Reports | None:
        edits = check.edits(work)
        if not edits:
            return None
        from gitlessons.linting import running  # most changes meet no linter

        if not (paths := running.with_added_lines(edits)):
            return None
        if reason := self.objection(lesson, check.command):
            notice = consent.reminder_notice(lesson, check.command, reason)
            self.reminders.append(Unchecked(lesson, f"its linter is not run: {reason}", notice))
            return None
        job = running.Job(check, edits, paths, self._seconds or check.seconds)
        reports, cause = running.lint(self.clone, job, source)
        if cause:
            why = plain(f"`{check.command}` {cause}")
            notice = f"lesson {lesson.name} could not be checked: {why}"
            self.failures.append(Unchecked(lesson, why, notice))
        return reports


def _lint_checks(lesson: Lesson) -> list["LintCheck"]:
    if not any("lint" in entry for entry in lesson.checks):
        return []
    from gitlessons.kinds.lint import LintCheck  # few projects have one

    return [check for check in checks_of(lesson) if isinstance(check, LintCheck)]
