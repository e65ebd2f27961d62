"""What `list`, `status` and `show` need of a workspace, as plain data that can be kept.

It holds nothing that an agent's work or an ordinary commit changes. No verdict rests on it.
"""

import json
from typing import TYPE_CHECKING

from gitlessons.model.content import Content
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Any, Record, TypedDict

if TYPE_CHECKING:
    from gitlessons.proving.misfits import Approvals

Rows = list[tuple[str, list[str]]]


class Waiting(TypedDict):
    """A draft that waits."""

    kind: str
    reason: str
    rule: str
    label: str  # its level, or what else approving it would do
    branch: str
    path: str
    command: str


class Details(TypedDict):
    content: Content
    standing: dict[str, object]  # as --json has it
    history: Rows  # its linked twins, and the last decision
    changes: Rows  # what its draft would change


class Entry(Record):
    """An `Item`."""

    id: str
    name: str
    references: list[str]
    status: str
    level: str
    rule: str
    source: str
    is_skill: bool
    has_checks: bool
    has_case: bool
    expected_paths: list[list[str]]
    twins: list[str]  # the links by which it holds too
    waiting: Waiting | None
    encoded_details: bytes  # few commands need them

    @property
    def details(self) -> Details:
        details: Details = json.loads(self.encoded_details)
        return details

    @property
    def content(self) -> Content:
        return self.details["content"]

    @property
    def binds_here(self) -> bool:
        return self.status in ("active", "kept")

    @property
    def is_live(self) -> bool:
        return self.status == "active" or self.waiting is not None


class Catalogue(Record):
    entries: list[Entry]
    is_founded: bool
    notices: list[str]
    broken: list[str]  # what is wrong with each file that cannot be read
    queue: list[str]  # the ids of those that wait, in order
    chores: list[dict[str, str]]
    git_hooks: list[str]  # those that a lesson needs
    with_consent: list[list[Any]]  # the fields of the lessons that run a linter or ask a model
    approvals: "Approvals"

    @property
    def lessons(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.is_skill]

    def waiting(self) -> list[tuple[Entry, Waiting]]:
        by_id = {entry.id: (entry, entry.waiting) for entry in self.entries if entry.waiting}
        return [by_id[id_] for id_ in self.queue]

    def needing_consent(self) -> list[Lesson]:
        return [Lesson(*fields) for fields in self.with_consent]

    def live_one(self, reference: str) -> Entry | None:
        """If exactly one is meant. For anything else, `Workspace.find` has the words."""
        wanted = reference.lower()
        named = [entry for entry in self.entries if wanted in entry.references] or [
            entry
            for entry in self.entries
            if any(name.startswith(wanted) for name in entry.references)
        ]
        live = [entry for entry in named if entry.is_live]
        return live[0] if len(live) == 1 else None
