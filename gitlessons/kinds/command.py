"""The `command` check: a program, with certain arguments and flags, must not run."""

import os
from collections.abc import Iterator

from gitlessons.kinds.check import Check
from gitlessons.kinds.shared import schema, triggers
from gitlessons.kinds.shared.command_parts import (
    CommandPart,
    Fields,
    line_of,
    run_with,
    sample_line,
)
from gitlessons.kinds.shared.invocation import (
    given_to,
    has_flag,
    is_invocation,
    variables_of,
    without_dashes,
)
from gitlessons.kinds.shared.respellings import other_name, respellings
from gitlessons.kinds.shared.words import exceptions_in_words, file_in, in_code, quoted
from gitlessons.model import gates
from gitlessons.model.actions import UNKNOWN, Action, Discard, Query, Run
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Lesson
from gitlessons.model.secrets import redacted
from gitlessons.model.text import listing, shorten
from gitlessons.shell.flow import effects_of, reads_files
from gitlessons.shell.options import program_name, read_arguments

_LONGEST = 2000  # characters of a command that are kept


class CommandCheck(Check):
    fields: Fields
    summary = "A program with certain arguments"
    replayed_on = ("command",)
    scope_fields = ("in",)
    part_class = CommandPart

    @staticmethod
    def schema() -> schema.Schema:
        ways = (
            "Any one lets it pass: a flag, an argument, NAME=value, "
            "a runner such as `uv run`, or a spelling."
        )
        properties = {
            "program": schema.field("text"),
            "args": schema.field("texts", "Subcommands, in order, and paths."),
            "flags": schema.field("texts", "All must be present."),
            "without": schema.field("texts", ways),
            "exact": schema.switch("Only with no further argument."),
            "into": schema.field("texts", "Only when piped into one of these programs."),
            "discards": schema.switch("Only when git throws away uncommitted changes."),
            "on_files": schema.switch("Only when it reads files; a filter in a pipe passes."),
            "sql": schema.field("texts", "Only when given one of these statements."),
            "outside": schema.field(
                "texts", "Passes if given only paths in these absolute folders."
            ),
            "in": schema.field("paths", "Only when run in these folders."),
            "except": schema.field("paths"),
        }
        return schema.fields(properties, one_of=["program", "flags", "sql"])

    @staticmethod
    def forms() -> list[Fields]:
        return [{"program": "terraform", "args": ["apply"]}]

    def gates(self) -> list[str]:
        return [gates.TOOL]

    def holds_in_scripts(self, lesson: Lesson) -> bool:
        from gitlessons.kinds.shared.command_effects import bans_an_effect

        return bans_an_effect(self.fields, lesson)

    def triggers(self) -> list[str]:
        if "sql" in self.fields:
            return ["Query"]
        if self.fields.get("discards"):
            return ["Discard"]
        if "program" not in self.fields:
            return ["Run"]
        program, args = program_name(self.fields["program"]), self.fields.get("args", [])
        first = "".join(read_arguments(program, args).operands[:1])
        if program == "git" and first.replace("-", "").isalnum():
            names = ["checkout", "switch"] if first in ("checkout", "switch") else [first]
            return list(map(triggers.of_git_command, names))
        return [triggers.of_program(name) for name in (program, other_name(program, args)) if name]

    def fault(self) -> str:
        if self.fields.get("discards") and self.fields.get("program") != "git":
            return "`discards` needs `program: git`"
        return ""

    def why_useless(self) -> str:
        program, flag = self.fields.get("program", ""), self.fields.get("flags", ["-"])[0]
        if not set(program).isdisjoint(",|*"):
            return f"program `{program}` is not one name: give each program a check of its own"
        if not flag.startswith("-") and "=" not in flag:
            return f"flag `{flag}` has no dash: write it as it is typed, or put it in `args`"
        return ""

    def matches(self, work: Work) -> Iterator[Match]:
        for at, run in enumerate(work.actions):
            if not isinstance(run, Run):
                continue
            effects = effects_of(work.actions, at)
            if not (self._is_banned(run, effects) and self._is_in_place(run, work.root)):
                continue
            if "sql" in self.fields:
                yield from self._sql_matches(run, effects)
            elif not self.fields.get("on_files") or reads_files(work.actions, at):
                yield self._match(run)

    def _is_banned(self, run: Run, effects: list[Action]) -> bool:
        fields = self.fields
        if fields.get("discards") and not any(isinstance(each, Discard) for each in effects):
            return False
        if "into" in fields and set(fields["into"]).isdisjoint(run.into):
            return False
        if "outside" in fields and self._stays_inside(run):
            return False
        others = respellings(run, effects, fields.get("args", []), fields.get("flags", []))
        is_named = self._names(run) or any(map(self._names, others))
        return is_named and not self._is_excused(self._program_for(run), run)

    def _stays_inside(self, run: Run) -> bool:
        operands = given_to(self._program_for(run), run).operands
        named = operands[len(self.fields.get("args", [])) :]
        paths = [os.path.normpath(os.path.join(run.path, name)) for name in named]
        folders = [folder.rstrip("*") for folder in self.fields["outside"]]
        is_known = bool(named) and not any(name.startswith(UNKNOWN) for name in named)
        return is_known and all(any(relative(path, each) for each in folders) for path in paths)

    def _names(self, run: Run) -> bool:
        fields, program = self.fields, self._program_for(run)
        may_be_it = run.program == UNKNOWN and "args" in fields
        if program != run.program and not may_be_it:
            return False
        args, flags = fields.get("args", []), fields.get("flags", [])
        return is_invocation(run, program, args, flags, fields.get("exact", False))

    def _sql_matches(self, run: Run, effects: list[Action]) -> Iterator[Match]:
        from gitlessons.kinds.shared.sql import statement_in  # few checks need it

        for query in (each for each in effects if isinstance(each, Query)):
            if statement := statement_in(query.text, run.program, self.fields["sql"]):
                instead = "Leave this statement out, or ask the person to run it."
                match = self._match(run)
                yield Match(f"{match.what}, which does {statement}", match.subject, instead)

    def _program_for(self, run: Run) -> str:
        return program_name(self.fields.get("program", run.program))

    def _is_excused(self, program: str, run: Run) -> bool:
        """`without` holds flags, operands, variables, and runners or spellings of the program."""
        if "without" not in self.fields:
            return False
        given = given_to(program, run)
        passed_on = given_to(program, without_dashes(run)) if "--" in run.args else given
        present = {*given.operands, *_ways_of_starting(run), *variables_of(run)}

        def is_present(word: str) -> bool:
            if word.startswith("-"):
                return has_flag(program, given, word) or has_flag(program, passed_on, word)
            return word in present or f"{word}=" in present or _is_its_place(word, run)

        return any(map(is_present, self.fields["without"]))

    def _is_in_place(self, run: Run, root: str) -> bool:
        folder = relative(run.path, root)
        if folder is None:
            return "in" not in self.fields
        return self.scope(self.fields.get("in")).contains(f"{folder}/{UNKNOWN}".lstrip("/"))

    def _match(self, run: Run) -> Match:
        is_certain = run.program != UNKNOWN or "program" not in self.fields
        command = " ".join((run.program, *run.args)).replace(UNKNOWN, "...")[:_LONGEST]
        what = f"{'runs' if is_certain else 'may run'} `{shorten(redacted(command))}`"
        instead = "Leave this command out, or ask the person to run it."
        if self.fields.get("discards"):
            what += ", which discards uncommitted changes"
            instead = "Leave the changes as they are, or ask the person to run it."
        if self.fields.get("on_files"):
            what += " on files"
        if "without" in self.fields and not self.fields.get("discards"):
            lacking = listing(in_code(self.fields["without"]))
            what += f" without {lacking}"
            instead = f"Run it with {lacking}."
        if "into" in self.fields:
            what += f" piped into {run.into[-1]}"
        return Match(what, Subject("run", command), instead, certain=is_certain)

    @property
    def line(self) -> str:
        return line_of(self.fields)

    def describe(self) -> str:
        fields = self.fields
        running = "running" if "program" in fields else "running any program with"
        words = [f"{running} `{self.line}`"]
        if "sql" in fields:
            client = f"`{self.line}`" if self.line else "a database client"
            words = [f"giving {listing(in_code(fields['sql']))} to {client}"]
        if fields.get("discards"):
            words.append("in a way that discards uncommitted changes")
        if fields.get("on_files"):
            words.append("on files, but not as a filter in a pipe")
        if fields.get("exact"):
            words.append("with no further argument")
        if "without" in fields:
            words.append(f"without {listing(in_code(fields['without']))}")
        if "into" in fields:
            words.append(f"piped into {listing(fields['into'])}")
        if "outside" in fields:
            words.append(f"on anything outside {listing(fields['outside'])}")
        if "in" in fields:
            words.append(f"in {listing(fields['in'])}")
        return " ".join(words) + exceptions_in_words(self.exceptions)

    def samples(self) -> Iterator[Example]:
        fields, plain = self.fields, sample_line(self.fields)
        line = f"{plain} | {fields['into'][0]}" if "into" in fields else plain
        folder = os.path.dirname(file_in(fields.get("in", ["app/"])[0])) or "app"
        yield {"shell": line}
        yield {"shell": f"cd {quoted(folder)} && {line}"}
        if fields.get("discards"):
            yield {"shell": "git checkout -b fix/totals"}
            yield {"shell": "git restore --staged README.md"}
        if fields.get("on_files"):
            yield {"shell": f"git branch | {plain.removesuffix(' README.md')}"}
        for word in fields.get("without", [])[:1]:
            yield {"shell": run_with(line, word)}
            yield {"shell": f"{word} {line.partition(' ')[2]}".strip()}
        if fields.get("exact") or line == "git tag":
            yield {"shell": f"{line} one"}
        if "into" in fields:
            yield {"shell": plain}
        yield from (Example(shell=near) for near in self._near_misses())
        yield {"shell": f"{plain} --help"}
        yield {"shell": f"grep -rn -e {quoted(line)} docs/"}

    def _near_misses(self) -> Iterator[str]:
        """Everyday commands that look like the banned one."""
        fields = self.fields
        if "program" not in fields or fields.keys() & {"sql", "discards", "on_files", "into"}:
            return
        if "flags" in fields:
            yield line_of({"program": fields["program"], "args": fields.get("args", [])})
        elif self.line == "git stash":
            yield "git stash list"
        elif fields["program"] == "git" and "args" in fields:
            yield "git status"

    def programs(self) -> list[str]:
        return [self.fields["program"]] if "program" in self.fields else []

    def in_folder(self, folder: str, scope: list[str]) -> "CommandCheck":
        return self.changed({"in": [f"/{folder}"]}) if folder and "in" not in self.fields else self


def _ways_of_starting(run: Run) -> Iterator[str]:
    """`uv run` is also uv. /srv/shop/.venv/bin/python is also .venv/bin/python, and python."""
    for runner in map(str.split, run.via):
        yield from (" ".join(runner[:end]) for end in range(1, len(runner) + 1))
    parts = "".join(run.via[-1:]).split("/")
    yield from ("/".join(parts[at:]) for at in range(len(parts)))


def _is_its_place(word: str, run: Run) -> bool:
    """As .venv, tools/ and ./bin/rails can be. A plain word, such as `local`, is an argument."""
    place, typed = word.removeprefix("./"), "".join(run.via[-1:])
    is_a_place = not place.startswith("/") and ("/" in place or place.startswith("."))
    return is_a_place and f"/{place.strip('/')}/" in f"/{typed}/"


KIND = CommandCheck
