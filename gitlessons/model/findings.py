"""What a check found."""

from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Record


class Subject(Record):
    """Names an action alike at every gate, so that one allowance can follow it through them."""

    verb: str
    target: str
    is_change: bool = False  # it stays in the work tree or in a commit, and so meets later gates

    @property
    def key(self) -> str:
        return f"{self.verb}:{self.target}"


NO_SUBJECT = Subject("", "")
EXCEPTION = "exception"  # the verb for adding one
REPORTED = "lint"  # the verb for a line that a linter or a model reports


class Match(Record):
    what: str  # for people: "pushes to main"
    subject: Subject
    instead: str = ""
    path: str = ""
    line: int = 0
    certain: bool = True
    once_committed: str = ""  # advice that takes the place of `instead` at a push and in CI
    is_notice: bool = False  # of what could not be checked; it is told, and holds nothing up
    last_line: int = 0  # of a match that spans lines


class Finding(Record):
    lesson: Lesson
    match: Match
    # Lower than the lesson's where it does not bind this actor, or the match is not certain.
    level: str
    repair: str = ""  # how to take back what has been done already
    exception: str = ""  # how a person could except it

    def with_repair(self, repair: str) -> "Finding":
        return self._replace(repair=repair, match=self.match._replace(instead=""))

    def as_committed(self) -> "Finding":
        instead = self.match.once_committed or self.match.instead
        return self._replace(match=self.match._replace(instead=instead))

    @property
    def holds(self) -> bool:
        return self.level != "remind"

    @property
    def instead(self) -> str:
        return self.lesson.instead or self.match.instead


class Problem(Record):
    """One line of a report for CI. It has to make sense to someone who never saw this program."""

    code: str
    message: str
    hint: str = ""  # several have a line each
    path: str = ""
    line: int = 0
    severity: str = "error"  # or warning, or note; only an error fails

    @property
    def in_one_line(self) -> str:
        """A hint may end in something to copy, which the next must not touch."""
        return f"{self.message} {' - '.join(self.hint.splitlines())}".strip()


class Tampering(Record):
    """An attempt on the lessons themselves."""

    level: str
    reason: str
