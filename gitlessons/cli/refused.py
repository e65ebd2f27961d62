"""Recent refusals, for `status` and `show`."""

from gitlessons.cli.catalogue import Entry
from gitlessons.cli.terminal import ago
from gitlessons.model.record import Record
from gitlessons.model.text import listing
from gitlessons.state import refusal_history, refusals
from gitlessons.state.clone import Clone

_MOST = 10


class Refused(Record):
    lesson: Entry
    at: float
    agent: str | None
    what: str
    can_be_allowed: bool

    def in_words(self) -> str:
        return f"{ago(self.at)}: {self.what}"

    def as_json(self) -> dict[str, object]:
        return {"at": self.at, "agent": self.agent, "what": self.what}


def recent_refusals(clone: Clone, lessons: list[Entry]) -> list[Refused]:
    """The newest first."""
    on_record = refusal_history.lessons(clone)
    found = []
    for lesson in (lesson for lesson in lessons if lesson.id in on_record):
        found += [(lesson, entry) for entry in refusal_history.recent(clone, lesson.id)]
    found.sort(key=lambda pair: -pair[1]["at"])
    return [_refused(clone, lesson, entry) for lesson, entry in found[:_MOST]]


def _refused(clone: Clone, lesson: Entry, entry: refusal_history.Entry) -> Refused:
    waiting = {refusal.at for refusal in refusals.waiting(clone, lesson.id)}
    what = listing(entry["what"], "and")
    return Refused(lesson, entry["at"], entry["agent"], what, entry["at"] in waiting)
