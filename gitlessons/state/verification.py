"""What the runs of each lesson's case have shown in this clone."""

from gitlessons.model.lesson import Document, Lesson
from gitlessons.state import store
from gitlessons.state.clone import Clone

FILE = "cases.json"
_STATES = {"passed": "validated", "failed": "failing"}


class Verification:
    def __init__(self, clone: Clone | None) -> None:
        self._records = store.read(clone, FILE) if clone else {}

    def runs_of(self, lesson: Lesson) -> Document:
        """The `last` run, the last that `passed`, the last that `decided`, and the last `at_evidence`, where known."""
        return _runs(self._records, lesson)

    def state_of(self, lesson: Lesson) -> str:
        """observed, validated or failing. A case that could not run changes nothing."""
        return _STATES.get(self.runs_of(lesson).get("decided", {}).get("outcome"), "observed")


def _runs(records: Document, lesson: Lesson) -> Document:
    """A run says nothing of another case, or of another rule."""
    record = records.get(lesson.id, {})
    return (
        dict(record["runs"])
        if lesson.case and record.get("of") == [lesson.rule, lesson.case]
        else {}
    )


def record(clone: Clone, lesson: Lesson, run: Document, at_evidence: bool = False) -> None:
    roles = {
        "last": True,
        "passed": run["outcome"] == "passed",
        "decided": run["outcome"] in _STATES,
    }
    new = (
        {"at_evidence": run}
        if at_evidence
        else {role: run for role, holds in roles.items() if holds}
    )
    with store.editing(clone, FILE) as records:
        records[lesson.id] = {
            "of": [lesson.rule, lesson.case],
            "runs": _runs(records, lesson) | new,
        }


def forget(clone: Clone, lesson_id: str) -> None:
    if lesson_id in store.read(clone, FILE):
        with store.editing(clone, FILE) as records:
            records.pop(lesson_id, None)
