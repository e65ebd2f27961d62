"""Turning the repository's instruction files, and its ast-grep rules, into proposals."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gitlessons.decisions import ast_grep_files, instruction_files, proposals
from gitlessons.decisions.confirming import Tree, without_impossible_duties
from gitlessons.decisions.drafts import save_private
from gitlessons.decisions.instruction_files import File
from gitlessons.decisions.placing import patterns_of, placed
from gitlessons.decisions.steps import now
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.content import CheckEntry, Content, Origin
from gitlessons.model.errors import LessonsError
from gitlessons.model.names import new_id
from gitlessons.model.passwords import without_passwords
from gitlessons.model.sameness import rule_key
from gitlessons.wording.compile import MAX_LENGTH, Compiled
from gitlessons.wording.instructions import RULE, Line, lines_in
from gitlessons.wording.occasions import when_it_is_met
from gitlessons.wording.screening import objection
from gitlessons.wording.shortcuts import with_shortcuts

_MOST_REPEATS_NAMED = 3  # of one file


class Found(NamedTuple):
    file: str
    line: int
    fields: Content  # the rule, and what it compiles to
    known_as: str  # the status of a lesson that says the same, if there is one
    is_rule: bool = True
    reads_as: str = RULE  # with no model
    heading: str = ""
    source: File | None = None  # None for a rule that states its own check

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass
class Survey:
    """All that the files say, each thing once, descriptions too."""

    found: list[Found] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on each line or file that was left out
    files: int = 0


def survey(workspace: Workspace, paths: list[str]) -> Survey:
    collector, root = _Collector(workspace), workspace.clone.root
    paths = [file for path in paths for file in instruction_files.files_meant_by(path, root)]
    for path in paths:
        try:
            file = instruction_files.opened(path, root)
            if path.endswith(ast_grep_files.ENDINGS):
                collector.add_stated(file.name, ast_grep_files.rules_in(Path(path), root))
                continue
            for each in instruction_files.with_includes(file, root, collector.survey.notes):
                collector.add_file(each)
        except LessonsError as error:
            if len(paths) == 1:
                raise
            collector.survey.notes.append(instruction_files.left_out(error))
    return collector.survey


def _by_words(workspace: Workspace) -> dict[str, list[Item]]:
    known: dict[str, list[Item]] = {}
    for item in workspace.items:
        known.setdefault(rule_key(item.content["rule"]), []).append(item)
    return known


class _Collector:
    def __init__(self, workspace: Workspace) -> None:
        self.survey = Survey()
        self._spelled = workspace.viewpoint.with_branch_named
        self._tree = Tree(workspace.git)
        self._places: dict[tuple[str, ...], str] = {}  # where each thing was first said
        self._names: dict[tuple[str, ...], str] = {}  # of the first file with each text and scope
        self._known = _by_words(workspace)

    def add_file(self, file: File) -> None:
        key = (file.text.strip(), *patterns_of(file))
        if key in self._names:
            if self._names[key] != file.name:
                self.survey.notes.append(f"{file.name} says the same as {self._names[key]}")
            return
        self._names[key] = file.name
        self.survey.files += 1
        repeats = []
        for line in self._lines_of(file):
            if problem := _problem_with(line.rule):
                self.survey.notes.append(f"{file.name}:{line.number} is left out: it {problem}")
            elif (earlier := self._add(file, line)) and line.is_rule:
                repeats.append(f"{file.name}:{line.number} is left out: it repeats {earlier}")
        if len(repeats) > _MOST_REPEATS_NAMED:
            repeats = [f"{file.name}: {len(repeats)} rules are left out: they repeat earlier ones"]
        self.survey.notes += repeats

    def _lines_of(self, file: File) -> list[Line]:
        lines = list(lines_in(file.text, file.scope, file.folder, self._spelled))
        readings = (each for line in lines for each in (line.compiled, line.unproven))
        self._tree.search_for([check for each in readings for check in each.checks])
        lines = [line._replace(compiled=self._borne_out(line, file)) for line in lines]
        return with_shortcuts(without_impossible_duties(lines))

    def _borne_out(self, line: Line, file: File) -> Compiled:
        if unproven := placed(line.unproven.checks, file):
            return self._if_proven(line.unproven, unproven, file)
        checks = placed(line.compiled.checks, file)
        is_misread = any(self._tree.contradicts(check, line.rule) for check in checks)
        if is_misread:
            return Compiled([])
        if patterns_of(file):
            return line.compiled
        return line.compiled._replace(checks=[self._tree.at_the_top(c, line.rule) for c in checks])

    def _if_proven(self, compiled: Compiled, checks: list[CheckEntry], file: File) -> Compiled:
        """`checks` are the compiled ones, placed. Only those of the top have the root's paths."""
        if not all(map(self._tree.does_without, checks)):
            return Compiled([])
        if patterns_of(file):
            return compiled
        return compiled._replace(checks=list(map(self._tree.sparing_wrappers, checks)))

    def _add(self, file: File, line: Line) -> str:
        """Returns where it was said before, if it was."""
        fields = _fields(line, file)
        # To a check, Makefile is not makefile.
        key = (rule_key(line.rule), str(fields["checks"]), line.reads_as, *patterns_of(file))
        if key in self._places:
            return self._places[key]
        found = Found(
            file.name, line.number, fields, "", line.is_rule, line.reads_as, line.heading, file
        )
        if lesson := self._lesson_for(line, file):
            found = _as_known(found, lesson)
        self._places[key] = found.place
        self.survey.found.append(found)
        return ""

    def _lesson_for(self, line: Line, file: File) -> Item | None:
        """The same words about another folder are another rule."""
        scope = patterns_of(file)
        for item in self._known.get(_key(line.rule), []):
            paths = item.content.get("when", {}).get("paths", [])
            has_same_scope = paths in (scope, scope or when_it_is_met(line.rule).get("paths"))
            is_from_here = _imported_from(item).startswith(f"{file.name}:")
            if has_same_scope or is_from_here or not (scope or _imported_from(item)):
                return item
        # It may have been imported without its heading.
        earlier = self._known.get(_key(line.said), [])
        same = (item for item in earlier if _imported_from(item) == f"{file.name}:{line.number}")
        return next(same, None)

    def add_stated(self, name: str, rules: Iterable[ast_grep_files.Rule]) -> None:
        self.survey.files += 1
        for line, fields, problem in rules:
            if problem := problem or _refusal_of(fields):
                self.survey.notes.append(f"{name}:{line} is left out: it {problem}")
            elif (name, str(line)) not in self._places:
                found = Found(name, line, fields, self._status_of_stated(fields))
                self._places[name, str(line)] = found.place
                self.survey.found.append(found)

    def _status_of_stated(self, fields: Content) -> str:
        known = self._known.get(rule_key(fields["rule"]), [])
        same = (item for item in known if item.content.get("checks") == fields["checks"])
        return next((item.status for item in same), "")


def _as_known(found: Found, lesson: Item) -> Found:
    """A model may have read it for an earlier import, and is not asked again."""
    fields = found.fields
    if _imported_from(lesson) and (lesson.is_active or lesson.waiting) and not fields["checks"]:
        fields = fields | Content(
            checks=lesson.content.get("checks", []), level=lesson.content["level"]
        )
    return found._replace(fields=fields, known_as=lesson.status, is_rule=True)


def _key(rule: str) -> str:
    return rule_key(without_passwords(rule, only_sure=True))


def _problem_with(rule: str) -> str | None:
    return f"is longer than {MAX_LENGTH} characters" if len(rule) > MAX_LENGTH else objection(rule)


def _refusal_of(fields: Content) -> str:
    try:
        proposals.from_options(fields | {"id": new_id()})
    except LessonsError as error:
        return f"cannot be a lesson, since {error}"
    return ""


def _imported_from(item: Item) -> str:
    origin = item.content.get("origin", {})
    return origin.get("file", "") if origin.get("via") == "import" else ""


def _fields(line: Line, file: File) -> Content:
    rule = without_passwords(line.rule, only_sure=True)
    # With a word of it redacted, its check would still hold that word.
    checks = placed(line.compiled.checks, file) if rule == line.rule else []
    fields = Content(rule=rule, level=line.compiled.level if checks else "remind", checks=checks)
    if checks and line.compiled.instead:
        fields["instead"] = line.compiled.instead
    if scope := patterns_of(file):
        fields["when"] = {"paths": scope}
    elif not checks and (when := when_it_is_met(rule)):
        fields["when"] = when
    return fields


def propose(workspace: Workspace, picked: list[Found]) -> list[str]:
    """Their ids. An instruction file speaks to agents, so that is whom its lessons bind."""
    known = _by_words(workspace)
    ids = []
    for found in picked:
        origin = Origin(via="import", file=found.place, at=now())
        fields = Content(binds=["agents"], origin=origin) | found.fields
        if alike := known.get(rule_key(fields["rule"])):
            ids.append(proposals.propose(workspace, fields, {}, alike)[0])
        else:
            content = proposals.from_options(fields | {"id": new_id()})
            ids.append(save_private(workspace.clone, content).id)
    return ids
