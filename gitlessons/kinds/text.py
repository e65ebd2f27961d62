"""The `text` check: certain text must not be added to files, or not be removed from them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.shared import line_ends, schema, triggers
from gitlessons.kinds.shared.banned import BannedText, occurrences, offending_lines
from gitlessons.kinds.shared.banned_parts import (
    TEXTS,
    BannedTextPart,
    banned_in_words,
    banned_samples,
    banned_schema,
)
from gitlessons.kinds.shared.words import exceptions_in_words, file_in, places_in_words, quoted
from gitlessons.model import gates
from gitlessons.model.actions import Write
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.globs import relative
from gitlessons.model.lesson import is_lessons_path
from gitlessons.model.record import TypedDict
from gitlessons.startup.on_use import collections

_SAME_LINE = 0.6  # how alike a removed and an added line must be to count as one line, edited
_COMPARED_LINES = 50  # bounds the comparisons, which would grow with the square of a rewritten file
_COMPARED_LENGTH = 1000


_Places = TypedDict("_Places", {"in": list[str], "except": list[str]}, total=False)


class Fields(BannedText, _Places, total=False):
    removing: bool


class TextPart(BannedTextPart):
    judges = "write"

    @property
    def place_field(self) -> str:
        return "in"


class TextCheck(Check):
    fields: Fields
    summary = "Text added to a file, or removed from it"
    replayed_on = ("commit", "command", "tool call")
    scope_fields = ("in",)
    is_blind_to_syntax = True
    part_class = TextPart

    @staticmethod
    def schema() -> schema.Schema:
        properties = banned_schema() | {
            "bare": schema.switch(
                "`contains` does not count after a dot: eval( but not model.eval(."
            ),
            "in": schema.field("paths"),
            "except": schema.field("paths"),
            "imports": schema.field("texts", "Modules that must not be imported."),
            "removing": schema.switch(
                "It forbids removing a line with the text, but not adding or editing one."
            ),
        }
        return schema.fields(properties, one_of=TEXTS)

    @staticmethod
    def forms() -> list[Fields]:
        return [
            {"contains": ["debugger"], "in": ["web/"]},
            {"contains": ["Copyright"], "removing": True, "in": ["core/"]},
        ]

    def gates(self) -> Sequence[str]:
        return gates.GATES

    def needs(self) -> set[str]:
        return {needs.WHOLE_FILES if self.fields.get("removing") else needs.ADDED_LINES}

    def of_a_tree(self) -> "TextCheck | None":
        return None if self.fields.get("removing") else self

    def places(self) -> list[str] | None:
        return self.fields.get("in")

    def reads(self, path: str) -> bool:
        # A lesson has to quote what it bans.
        return not is_lessons_path(path) and self.watches(path)

    def watches(self, path: str) -> bool:
        is_everywhere = "in" not in self.fields and "except" not in self.fields
        return is_everywhere or self.scope(self.fields.get("in")).contains(path)

    def offending_lines(self, text: str) -> dict[int, str]:
        if line_ends.has_editors_marks(text) and not line_ends.names_editors_marks(self.fields):
            text = line_ends.without_editors_marks(text)
        return offending_lines(self.fields, text)

    def line_patterns(self) -> list[str] | None:
        from gitlessons.kinds.shared.line_patterns import patterns_for  # only for a large change

        return patterns_for(self.fields)

    def triggers(self) -> list[str]:
        return list(map(triggers.of_pattern, self.fields.get("in", ["*"])))

    def matches(self, work: Work) -> Iterator[Match]:
        return self._removals(work) if self.fields.get("removing") else self._additions(work)

    def _removals(self, work: Work) -> Iterator[Match]:
        from gitlessons.kinds.shared.removed_lines import removed_lines  # few lessons need it

        for path, line in removed_lines(work, self.reads, self.offending_lines):
            what = f"removes a line with `{occurrences(self.fields, line)[0]}` from {path}"
            subject = Subject("remove-text", f"{path}:{line}", is_change=True)
            yield Match(what, subject, "Keep that line.", path)

    def _additions(self, work: Work) -> Iterator[Match]:
        for action in work.actions:
            if not isinstance(action, Write) or action.after is None:
                continue
            path = relative(action.path, work.root)
            if path is not None and self.reads(path):
                for number, line in self._new_lines(action, work.root).items():
                    yield self._match(path, line, 0 if action.partial else number)

    def _match(self, path: str, line: str, number: int) -> Match:
        what = f"adds `{occurrences(self.fields, line)[0]}` to {path}"
        subject = Subject("text", f"{path}:{line}", is_change=True)
        return Match(what, subject, "Write it without that text.", path, number)

    def _new_lines(self, write: Write, root: str) -> dict[int, str]:
        lines = self.offending_lines(write.after or "")
        if not lines or self._comes_into_scope(write, root):
            return lines
        new = set(lines)
        for before in filter(None, write.before):
            if new:
                new.intersection_update(_added(self.fields, lines, self._earlier(before)))
        return {number: line for number, line in lines.items() if number in new}

    def _earlier(self, before: str) -> collections.Counter[str]:
        """All new files of a change share the text of those that are gone."""
        if before not in self._earlier_by_text:
            lines = self.offending_lines(before).values()
            self._earlier_by_text[before] = collections.Counter(lines)
        return self._earlier_by_text[before]

    @cached_property
    def _earlier_by_text(self) -> dict[str, collections.Counter[str]]:
        return {}

    def _comes_into_scope(self, write: Write, root: str) -> bool:
        if not write.renamed_from:
            return False
        origin = relative(write.renamed_from, root)
        return origin is None or not self.reads(origin)

    def describe(self) -> str:
        where = places_in_words(self.fields["in"]) if "in" in self.fields else "any file"
        but = exceptions_in_words(self.exceptions)
        if self.fields.get("removing"):
            lines = f"a line with {banned_in_words(self.fields)}"
            return f"removing {lines} from {where}{but}; a whole file may be deleted"
        return f"adding {banned_in_words(self.fields)} to {where}{but}; lines that have it stay"

    def samples(self) -> Iterator[Example]:
        inside = self._sample_file()
        text, *near = banned_samples(self.fields)
        if self.fields.get("removing"):
            yield {"write": inside, "before": f"{text}\nold\n", "content": "old\n"}
            yield {"write": inside, "before": f"{text}\nold\n", "content": f"{text}\nnew\n"}
            return
        for each in (text, *near):
            yield {"write": inside, "content": each}
        yield {
            "write": file_in(self.fields.get("except", ["scripts/example.sh"])[0]),
            "content": text,
        }
        yield {"shell": f"echo {quoted(text)} >> {quoted(inside)}"}
        yield {"shell": f"grep -rnF -e {quoted(text)} ."}

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        if self.fields.get("removing"):
            return {"write": self._sample_file(), "before": f"{text}\nrest\n", "content": "rest\n"}
        return {"write": self._sample_file(), "content": text}

    def _sample_file(self) -> str:
        return file_in(self.fields.get("in", ["src/"])[0])


def _added(fields: Fields, lines: dict[int, str], before: collections.Counter[str]) -> set[int]:
    """The numbers of the lines that are neither anywhere in `before` nor edits of one that is."""
    earlier = before.copy()
    changed = {}
    for number, line in lines.items():
        if earlier[line]:
            earlier[line] -= 1
        else:
            changed[number] = line
    removed = list(earlier.elements()) if changed else []
    added = set()
    for number, line in changed.items():
        compared = removed[:_COMPARED_LINES]
        original = next((old for old in compared if _is_edit(fields, old, line)), None)
        if original is None:
            added.add(number)
        else:
            removed.remove(original)
    return added


def _is_edit(fields: Fields, old: str, new: str) -> bool:
    from difflib import SequenceMatcher  # needed only when an offending line was changed

    before, after = (collections.Counter(occurrences(fields, line)) for line in (old, new))
    if after - before:
        return False
    matcher = SequenceMatcher(None, old[:_COMPARED_LENGTH], new[:_COMPARED_LENGTH], autojunk=False)
    return matcher.quick_ratio() >= _SAME_LINE and matcher.ratio() >= _SAME_LINE


KIND = TextCheck
