"""What every kind of check provides.

Gates, cards and comparisons ask these, and never name a kind.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping

from gitlessons.kinds.needs import ADDED_LINES, OF_EVERY_FILE, OF_FILES, REPORTS, WHOLE_FILES
from gitlessons.kinds.part import Part
from gitlessons.model.actions import Action, Run
from gitlessons.model.content import CheckEntry, Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.globs import PathScope
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

    from gitlessons.kinds.shared.schema import Schema


class Check(ABC):
    summary: str  # what it catches, for the table in the docs
    # The units of past work that can show it: commit, command, tool call, turn.
    replayed_on: tuple[str, ...]
    scope_fields: tuple[str, ...] = ()  # the fields whose patterns say which files it is about
    other_path_fields: tuple[str, ...] = ("except",)
    can_hide_in_commands = True  # so a command that cannot be read is put to the person
    is_blind_to_syntax = False  # it reads lines, and cannot tell code from a comment
    part_class = Part

    def __init__(self, fields: Mapping[str, Any], any_case: bool = False) -> None:
        """A kind narrows the type of `fields`.

        With `any_case`, the file system takes Vendor/ for vendor/.
        """
        self.fields, self.any_case = fields, any_case

    # Every kind has these.

    @staticmethod
    @abstractmethod
    def schema() -> "Schema": ...

    @staticmethod
    @abstractmethod
    def forms() -> Iterable[Mapping[str, object]]:
        """The fields of a check of each form.

        The docs take its gates from these, and a test tries them there.
        """

    @abstractmethod
    def gates(self) -> Iterable[str]: ...

    @abstractmethod
    def triggers(self) -> Iterable[str]:
        """A tool call that has none of these is never shown to the check. See `shared.triggers`."""

    @abstractmethod
    def matches(self, work: Work) -> Iterator[Match]: ...

    @abstractmethod
    def describe(self) -> str:
        """What it catches, as a card says it."""

    @abstractmethod
    def samples(self) -> Iterator[Example]:
        """Actions that it is likely to catch, and near misses. Callers try which is which."""

    def fault(self) -> str:
        """What is wrong with it that its schema cannot show. Only drafts are asked."""
        return ""

    def why_useless(self) -> str:
        """Why it could never work. Such a draft can be read, but not proposed or approved."""
        return ""

    # What it asks of the gates.

    def needs(self) -> set[str]:
        """From `kinds.needs`. The actions of a tool call come unasked."""
        return set()

    def places(self) -> list[str] | None:
        """Patterns that cover each file whose change matters to it. None is every file.

        Of a large change, it may be shown no others.
        """
        return [] if self.needs().isdisjoint((*OF_FILES, *OF_EVERY_FILE, REPORTS)) else None

    def protects(self, path: str) -> bool:
        """Whether a change to the file may have to be undone."""
        return False

    def reads(self, path: str) -> bool:
        return False

    def offending_lines(self, text: str) -> dict[int, str]:
        """By number. With the need ADDED_LINES, a gate may keep only these of a file."""
        return {}

    def line_patterns(self) -> list[str] | None:
        """RE2 patterns, one of which matches each of its `offending_lines`, if there are such."""
        return None

    def watches(self, path: str) -> bool:
        """Whether it looks at the file, though a change does not by itself break it."""
        return False

    def is_met_by(self, run: Run) -> bool:
        """With the need RUNS, whether this is a command that it requires."""
        return False

    def falls_due_at(self, action: Action) -> bool:
        return False

    def subjects_in_git_hooks(self) -> list[Subject]:
        """What git's hooks would refuse for want of its command."""
        return []

    def holds_in_scripts(self, lesson: Lesson) -> bool:
        """Whether it judges what a script on disk would do. See `judge.indirect`."""
        return False

    def singles_out_deleting(self) -> bool:
        """So that even a script that cleans up may not delete its files."""
        return False

    # What it names, so that a card can warn of what is not there.

    def expected_patterns(self) -> list[list[str]]:
        return [self.fields[field] for field in self.scope_fields if field in self.fields]

    def programs(self) -> list[str]:
        return []

    def tools(self) -> list[str]:
        return []

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        """What a person who is on `branch` means by --violates TEXT."""
        return {"shell": text}

    def of_a_tree(self) -> "Self | None":
        """As much of it as files can break by being there, with no change to them."""
        return None if self.needs().isdisjoint((ADDED_LINES, WHOLE_FILES)) else self

    # Changing where it holds.

    def widened(self, paths: list[str]) -> "Self":
        wider = {
            field: list(dict.fromkeys(self.fields[field] + paths))
            for field in self._present(self.scope_fields)
        }
        exceptions = [path for path in self.exceptions if path not in paths]
        return self.changed(wider | {"except": exceptions})

    def narrowed(self, paths: list[str], exceptions: list[str]) -> "Self":
        if not self.scope_fields:
            return self
        fields = self._present(self.scope_fields) or self.scope_fields[:1]
        only = dict.fromkeys(fields, paths) if paths else {}
        return self.changed(only | {"except": list(dict.fromkeys([*self.exceptions, *exceptions]))})

    def with_patterns(self, placed: Callable[[str], str], only_scope: bool = False) -> "Self":
        fields = self.scope_fields if only_scope else self.scope_fields + self.other_path_fields
        return self.changed(
            {field: list(map(placed, self.fields[field])) for field in self._present(fields)}
        )

    def in_folder(self, folder: str, scope: list[str]) -> "Self":
        """As meant by an instruction file in `folder` that is about the files in `scope`."""
        if not (self.scope_fields and scope):
            return self
        field = self.scope_fields[0]
        if field not in self.fields:
            return self.changed({field: scope})
        # A kind of file, such as *.py, is wider than the globs of a rule file.
        is_a_kind = all(
            pattern.rpartition("/")[2].startswith("*.") for pattern in self.fields[field]
        )
        return self.changed({field: scope}) if is_a_kind and scope != [f"/{folder}"] else self

    # For all kinds alike.

    @property
    def kind(self) -> str:
        return type(self).__module__.rpartition(".")[2]

    @property
    def entry(self) -> CheckEntry:
        return {self.kind: dict(self.fields)}

    @property
    def exceptions(self) -> list[str]:
        return list(self.fields.get("except", []))

    def scope(self, patterns: list[str] | None) -> PathScope:
        return PathScope(patterns, self.exceptions, self.any_case)

    def changed(self, changes: Mapping[str, object]) -> "Self":
        """An empty list takes a field away."""
        fields = {**self.fields, **changes}
        kept = {field: value for field, value in fields.items() if value != []}
        return type(self)(kept, self.any_case)

    def parts(self) -> list[Part]:
        return self.part_class.split(self)

    def catches(self, example: Example) -> bool:
        from gitlessons.kinds.shared import examples  # it loads the shell reader

        works = examples.work_of(example)
        return any(match.certain for work in works for match in self.matches(work))

    def _present(self, fields: Iterable[str]) -> tuple[str, ...]:
        return tuple(field for field in fields if field in self.fields)
