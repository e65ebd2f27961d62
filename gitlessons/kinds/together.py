"""The `together` check: when certain files change, another must change too."""

from collections.abc import Callable, Iterator

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part, has_no_other_place
from gitlessons.kinds.shared import places, schema
from gitlessons.kinds.shared.words import exceptions_in_words, file_in, places_in_words
from gitlessons.model import gates, globs
from gitlessons.model.actions import Finish
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.globs import PathScope
from gitlessons.model.paths import Paths
from gitlessons.model.record import TypedDict
from gitlessons.model.text import listing

Fields = TypedDict(
    "Fields", {"when": list[str], "change": list[str], "except": list[str]}, total=False
)


class TogetherPart(Part):
    fields: Fields
    split_by = ("when",)
    defaults = {"when": ["*"]}
    limits = {"change": has_no_other_place, "except": has_no_other_place}
    is_ban = False

    def covers_value(self, narrow: Part) -> bool:
        return globs.includes([self.value], [narrow.value])

    def holds_value(self, narrow: Part) -> bool:
        if not self.is_like(narrow):
            return False
        is_as_picky = places.includes(narrow.files_to_change, self.files_to_change)
        return is_as_picky and places.includes([self.value], [narrow.value])

    def overlaps(self, other: Part) -> bool:
        return places.meet(self.files_to_change, other.files_to_change or other.files_to_leave)

    @property
    def clues(self) -> list[str]:
        """Such parts meet by their files to change."""
        return []

    @property
    def files_to_change(self) -> list[str]:
        return self.fields["change"]


class TogetherCheck(Check):
    fields: Fields
    summary = "One file changed without another"
    replayed_on = ("commit",)
    scope_fields = ("when",)
    other_path_fields = ("change", "except")
    can_hide_in_commands = False
    part_class = TogetherPart

    @staticmethod
    def schema() -> schema.Schema:
        properties = {
            "when": schema.field("paths", "If one of these changes; without it, any file."),
            "change": schema.field("paths", "One of these must change too."),
            "except": schema.field("paths"),
        }
        return schema.fields(properties, one_of=["change"])

    @staticmethod
    def forms() -> list[Fields]:
        return [{"when": ["api/"], "change": ["NEWS.md"]}]

    def gates(self) -> list[str]:
        return [gates.TURN, gates.PUSH, gates.CI]

    def needs(self) -> set[str]:
        return {needs.BRANCH_CHANGES}

    def places(self) -> list[str] | None:
        return self.fields.get("when")

    def watches(self, path: str) -> bool:
        return self.scope(self.fields.get("when")).contains(path)

    def triggers(self) -> list[str]:
        return []

    def matches(self, work: Work) -> Iterator[Match]:
        """The other file may change anywhere on the branch.

        A follow-up needs no second changelog entry.
        """
        if not any(isinstance(action, Finish) for action in work.actions):
            return
        changed = work.facts.handed_over
        causes = sorted(Paths(changed).near(self.places()))
        cause = next(filter(self.watches, causes), None)
        if cause is None or self._has_companion([*changed, *work.facts.on_branch]):
            return
        wanted = listing(self.fields["change"])
        subject = Subject("together", wanted, is_change=True)
        yield Match(f"changes {cause} but not {wanted}", subject, f"Update {wanted} too.", cause)

    def _has_companion(self, changed: list[str]) -> bool:
        companions = PathScope(self.fields["change"], [], self.any_case)
        return any(map(companions.contains, Paths(changed).near(companions.include)))

    def describe(self) -> str:
        causes = places_in_words(self.fields["when"]) if "when" in self.fields else "any file"
        wanted, but = listing(self.fields["change"]), exceptions_in_words(self.exceptions)
        return f"changing {causes} but not {wanted}{but}"

    def samples(self) -> Iterator[Example]:
        cause: Example = {"write": file_in(self.fields.get("when", ["src/"])[0])}
        companion: Example = {"write": file_in(self.fields["change"][0])}
        yield {"turn": [cause]}
        yield {"turn": [cause, companion]}
        yield {"turn": [{"write": "notes.txt"}]}
        yield {"turn": [companion]}

    def expected_patterns(self) -> list[list[str]]:
        return [*super().expected_patterns(), self.fields["change"]]

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"turn": [{"write": from_root(path)} for path in text.split()]}


KIND = TogetherCheck
