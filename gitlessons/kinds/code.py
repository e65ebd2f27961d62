"""The `code` check: code of a certain shape, as an ast-grep rule gives it, must not be added."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from gitlessons.kinds import needs
from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part, has_every_place, has_no_other_place
from gitlessons.kinds.shared import schema, triggers
from gitlessons.kinds.shared.edits import Edit, earlier_edits, edits_in, unchecked
from gitlessons.kinds.shared.novelty import Found, newcomers, on_new_lines
from gitlessons.kinds.shared.words import exceptions_in_words, file_in, places_in_words
from gitlessons.model import gates
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.record import TypedDict
from gitlessons.model.secrets import redacted
from gitlessons.model.text import listing, shorten
from gitlessons.syntax.languages import ALIASES, ENDINGS, endings_of, language_of
from gitlessons.syntax.limits import why_unreadable

_OF_AST_GREP = ("rule", "constraints", "utils")
# The files of a second language that people mean as well, and the grammar that reads them.
_ALSO = {"typescript": ("tsx", "tsx"), "cpp": ("h", "cpp")}
_INSTEAD = "Write it another way. If you are moving old code, take it out of its old place first."
_LONGEST = 2000  # characters of a match that are kept

Fields = TypedDict(
    "Fields",
    {
        "languages": list[str],
        "rule": dict[str, object],
        "constraints": dict[str, object],
        "utils": dict[str, object],
        "in": list[str],
        "except": list[str],
    },
    total=False,
)


class _UncheckedError(Exception):
    pass


class CodePart(Part):
    split_by = ("languages",)
    limits = {"in": has_every_place, "except": has_no_other_place}
    judges = "write"

    def holds_value(self, narrow: Part) -> bool:
        is_same_rule = all(self.fields.get(key) == narrow.fields.get(key) for key in _OF_AST_GREP)
        return is_same_rule and super().holds_value(narrow)

    @property
    def clues(self) -> list[str]:
        return [str(self.fields["rule"])]

    @property
    def example_clue(self) -> str:
        """The rule's own pattern, without its metavariables."""
        pattern = self.fields["rule"].get("pattern")
        return re.sub(r"\w*\$[\w$]*", " ", pattern) if isinstance(pattern, str) else ""

    @property
    def place_field(self) -> str:
        return "in"


class CodeCheck(Check):
    fields: Fields
    summary = "Code of a certain shape"
    replayed_on = ("commit",)
    scope_fields = ("in",)
    can_hide_in_commands = False  # the end of the turn sees what any command has written
    part_class = CodePart

    @staticmethod
    def schema() -> schema.Schema:
        properties = {
            "languages": schema.choices([*ENDINGS, *ALIASES], "Files in others are not read."),
            "rule": schema.mapping("A rule object of ast-grep's."),
            "constraints": schema.mapping("By meta-variable, a rule that it must match."),
            "utils": schema.mapping("By name, rules that `matches` can refer to."),
            "in": schema.field("paths"),
            "except": schema.field("paths"),
        }
        return schema.fields(properties) | {"required": ["languages", "rule"]}

    @staticmethod
    def forms() -> list[Fields]:
        return [{"languages": ["python"], "rule": {"pattern": "exec($$$A)"}, "in": ["shop/"]}]

    def fault(self) -> str:
        from gitlessons.syntax.drafts import fault_of

        for language in self._languages:
            if fault := fault_of(self._config, language):
                return f"code rule is not valid for {language}: {fault}"
        return ""

    def gates(self) -> Sequence[str]:
        return gates.GATES

    def needs(self) -> set[str]:
        return {needs.WHOLE_FILES}

    def places(self) -> list[str] | None:
        return self.fields.get("in")

    def reads(self, path: str) -> bool:
        return bool(self._language_for(path)) and self.scope(self.fields.get("in")).contains(path)

    def watches(self, path: str) -> bool:
        return self.reads(path)

    def triggers(self) -> list[str]:
        others = [_ALSO[language][0] for language in self._languages if language in _ALSO]
        return [triggers.of_pattern(f"*.{end}") for end in (*endings_of(*self._languages), *others)]

    def matches(self, work: Work) -> Iterator[Match]:
        edits = edits_in(work, self.reads)
        unread = {edit: why for edit in edits if (why := self._why_unread(edit))}
        for edit, why in unread.items():
            if edit.changes_text and self._may_match(edit.after):
                yield unchecked(edit.path, why)
        readable = [edit for edit in edits if edit not in unread]
        try:
            new = [(edit, found) for edit in readable for found in self._new_in(edit)]
            if not new:
                return
            earlier = earlier_edits(work, self.reads)
            readable += [edit for edit in earlier if not self._why_unread(edit)]
            moved = self._taken_out(readable, new)
        except _UncheckedError as error:
            yield Match(
                f"could not be checked: {error}", Subject("code", "unchecked"), certain=False
            )
            return
        for edit, found in new:
            if moved[found.bare] > 0:
                moved[found.bare] -= 1
            elif not any(found.text in each.befores[0] for each in unread):  # else it may be moved
                yield _match(edit.path, found)

    def _why_unread(self, edit: Edit) -> str:
        return why_unreadable(*filter(self._may_match, (edit.after, *edit.befores)))

    def _may_match(self, text: str) -> bool:
        return bool(text) and all(word in text for word in self._needed_words)

    def _new_in(self, edit: Edit) -> list[Found]:
        found = self._found(edit.path, edit.after)
        new = found
        for before in filter(None, edit.befores):
            if new:
                added = set(self._added(edit, found, before))
                new = [each for each in new if each in added]
        return new

    def _added(self, edit: Edit, found: list[Found], before: str) -> list[Found]:
        from gitlessons.syntax.trees import has_errors, tree_of

        new = newcomers(found, edit.after, self._found(edit.old_path, before), before)
        trees = (tree_of(text, self._language_for(edit.path)) for text in (before, edit.after))
        if new and any(map(has_errors, trees)):
            return on_new_lines(new, edit.after, before)
        return new

    def _taken_out(self, edits: list[Edit], new: list[tuple[Edit, Found]]) -> Counter[str]:
        """How many of each the files have lost, apart from those in `new`."""
        lost = Counter(found.bare for _, found in new)
        for edit in edits:
            lost.update(found.bare for found in self._found(edit.old_path, edit.befores[0]))
            lost.subtract(found.bare for found in self._found(edit.path, edit.after))
        return lost

    def _found(self, path: str, text: str) -> list[Found]:
        if not self._may_match(text):
            return []
        key = (self._language_for(path), text)
        if key not in self._searched:
            self._searched[key] = self._search(*key)
        return self._searched[key]

    @cached_property
    def _searched(self) -> dict[tuple[str, str], list[Found]]:
        return {}

    def _search(self, language: str, text: str) -> list[Found]:
        from gitlessons.syntax.rules import RuleError, search
        from gitlessons.syntax.trees import line_of, tree_of

        try:
            nodes = search(tree_of(text, language), self._config, language)
        except RuleError as error:
            if language in self._languages:
                raise _UncheckedError(f"ast-grep refuses the lesson's rule ({error})") from error
            return []  # it is about something that .tsx files cannot hold
        return [Found(node.text()[:_LONGEST], line_of(node)) for node in nodes]

    @cached_property
    def _needed_words(self) -> list[str]:
        """A file without them needs no tree."""
        code = re.split(r"#|//|/\*", self._pattern)[0]
        return re.findall(r"(?<![$\w])[A-Za-z_]\w*", code)

    def _language_for(self, path: str) -> str:
        if (language := language_of(path)) in self._languages:
            return language
        also = (_ALSO[language] for language in self._languages if language in _ALSO)
        return next((grammar for ending, grammar in also if path.endswith(f".{ending}")), "")

    @cached_property
    def _languages(self) -> list[str]:
        return [ALIASES.get(name, name) for name in self.fields["languages"]]

    @property
    def _config(self) -> dict[str, object]:
        return {key: value for key, value in self.fields.items() if key in _OF_AST_GREP}

    @property
    def _pattern(self) -> str:
        """One that every match has."""
        pattern = self.fields["rule"].get("pattern")
        return pattern if isinstance(pattern, str) else ""

    def describe(self) -> str:
        from gitlessons.kinds.shared.code_words import config_in_words

        shape = f"like `{self._pattern}`"
        if self._config != {"rule": {"pattern": self._pattern}}:
            shape = f"that {config_in_words(self._config)},"
        where = places_in_words(self.fields["in"]) if "in" in self.fields else "any file"
        but = exceptions_in_words(self.exceptions)
        return f"adding {listing(self._languages)} code {shape} to {where}{but}; old code stays"

    def samples(self) -> Iterator[Example]:
        from gitlessons.syntax.drafts import code_like

        code = code_like(self._pattern, self._languages[0]) if self._pattern else ""
        if not code:
            return
        path = self._sample_file(self.fields.get("in", ["src/"])[0])
        yield {"write": path, "content": code}
        if "\n" not in code:
            yield {"write": path, "content": f"note = {json.dumps(code, ensure_ascii=False)}"}
        for pattern in self.exceptions[:1]:
            yield {"write": self._sample_file(pattern), "content": code}

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"write": self._sample_file(self.fields.get("in", ["src/"])[0]), "content": text}

    def _sample_file(self, pattern: str) -> str:
        path, ending = file_in(pattern), endings_of(*self._languages)[0]
        if self._language_for(path):
            return path
        name = path.removesuffix(".txt").removesuffix(".example")
        return f"{name}.{ending}" if "example" in path else f"{path}/example.{ending}"


def _match(path: str, found: Found) -> Match:
    code = " ".join(redacted(found.text).split())
    subject = Subject("code", f"{path}:{shorten(code)}", is_change=True)
    what, last_line = f"adds `{shorten(code)}` to {path}", found.line + found.text.count("\n")
    return Match(what, subject, _INSTEAD, path, found.line, last_line=last_line)


KIND = CodeCheck
