"""What the runs of each lesson's case have shown in this clone."""

from gitlessons.model.lesson import Lesson
from gitlessons.model.record import TypedDict
from gitlessons.state import store
from gitlessons.state.clone import Clone

FILE = "cases.json"
_STATES = {"passed": "validated", "failed": "failing"}


class CaseRun(TypedDict, total=False):
    """It has either a report or a commit."""

    outcome: str  # passed, failed or not run
    why: str
    at: float
    by: str  # the agent; "" for a person
    report: str
    commit: str | None
    changed: bool  # the work tree had uncommitted changes


# By role, where known: the `last` run, the last that `passed`, the last that `decided`, and the
# last `at_evidence`.
CaseRuns = dict[str, CaseRun]


class _CaseRecord(TypedDict):
    of: list[str]  # the rule and the case
    runs: CaseRuns


class Verification:
    def __init__(self, clone: Clone | None) -> None:
        self._records: dict[str, _CaseRecord] = store.read(clone, FILE) if clone else {}

    def runs_of(self, lesson: Lesson) -> CaseRuns:
        return _runs(self._records, lesson)

    def has_any_failure(self) -> bool:
        """It may be of a lesson that has since changed or ended."""
        decided = (record["runs"].get("decided", {}) for record in self._records.values())
        return any(run.get("outcome") == "failed" for run in decided)

    def state_of(self, lesson: Lesson) -> str:
        """observed, validated or failing. A case that could not run changes nothing."""
        decided = self.runs_of(lesson).get("decided", {})
        return _STATES.get(decided.get("outcome", ""), "observed")


def _runs(records: dict[str, _CaseRecord], lesson: Lesson) -> CaseRuns:
    """A run says nothing of another case, or of another rule."""
    known = records.get(lesson.id)
    if lesson.case and known and known["of"] == [lesson.rule, lesson.case]:
        return dict(known["runs"])
    return {}


def record(clone: Clone, lesson: Lesson, run: CaseRun, at_evidence: bool = False) -> None:
    roles = ["at_evidence"] if at_evidence else _roles(run)
    with store.editing(clone, FILE) as records:
        runs = _runs(records, lesson) | dict.fromkeys(roles, run)
        records[lesson.id] = _CaseRecord(of=[lesson.rule, lesson.case], runs=runs)


def _roles(run: CaseRun) -> list[str]:
    roles = ["last"]
    if run["outcome"] == "passed":
        roles.append("passed")
    if run["outcome"] in _STATES:
        roles.append("decided")
    return roles


def forget(clone: Clone, lesson_id: str) -> None:
    if lesson_id in store.read(clone, FILE):
        with store.editing(clone, FILE) as records:
            records.pop(lesson_id, None)
