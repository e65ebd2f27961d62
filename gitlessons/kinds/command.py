"""The `command` check: a program, with certain arguments and flags, must not run."""

import os
import re
from collections.abc import Iterator

from gitlessons.kinds.check import Check
from gitlessons.kinds.part import (
    Part,
    has_every_choice,
    has_every_place,
    has_no_more,
    has_no_other_place,
    is_left_out,
)
from gitlessons.kinds.shared import schema, triggers
from gitlessons.kinds.shared.invocation import given_to, has_flag, is_invocation, variables_of
from gitlessons.kinds.shared.words import exceptions_in_words, file_in, in_code, quoted
from gitlessons.model import gates
from gitlessons.model.actions import UNKNOWN, Run
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.globs import relative
from gitlessons.model.record import TypedDict
from gitlessons.model.secrets import redacted
from gitlessons.model.text import listing, shorten
from gitlessons.shell.options import program_name, read_arguments
from gitlessons.shell.runners import RUNNERS

_TELLING_GIT_COMMANDS = ("cherry-pick", "merge", "rebase", "stash", "submodule", "worktree")
_LONGEST = 2000  # characters of a command that are kept

Fields = TypedDict(
    "Fields",
    {
        "program": str,
        "args": list[str],
        "flags": list[str],
        "without": list[str],
        "exact": bool,
        "into": list[str],
        "in": list[str],
        "except": list[str],
    },
    total=False,
)


def _starts(mine: list[str] | None, theirs: list[str] | None) -> bool:
    """`npm` is wider than `npm install`."""
    start = mine or []
    return (theirs or [])[: len(start)] == start


class CommandPart(Part):
    check: "CommandCheck"
    fields: Fields
    judges = "shell"
    limits = {
        "program": is_left_out,
        "args": _starts,
        "flags": has_no_more,
        "without": has_no_more,
        "exact": is_left_out,
        "into": has_every_choice,
        "in": has_every_place,
        "except": has_no_other_place,
    }

    def covers_value(self, narrow: Part) -> bool:
        return "exact" not in self.fields or self.fields.get("args") == narrow.fields.get("args")

    def holds_value(self, narrow: Part) -> bool:
        if not (narrow.line and self.covers_value(narrow)):
            return False
        return self.without("in", "except", "into", "without").check.catches({"shell": narrow.line})

    def telling_words(self) -> list[str]:
        """Words such as `update` and `add` are too common to count alone. `rebase` is not."""
        if "without" in self.fields:
            return []
        words = [self.fields.get("program", ""), *self.fields.get("args", [])]
        if "flags" in self.fields:
            return [_telling_flag(flag, words) for flag in self.fields["flags"]]
        is_telling = words[0] == "git" and words[-1] in _TELLING_GIT_COMMANDS
        return [words[-1] if is_telling else " ".join(words)]

    @property
    def command_name(self) -> str:
        program = self.fields.get("program", "")
        if program == "git":
            return " ".join([program, *self.fields.get("args", [])[:1]])
        return program

    @property
    def line(self) -> str:
        return self.check.changed({"program": self.fields.get("program", "anything")}).line

    @property
    def whole_command(self) -> str:
        return self.line if self.fields.keys() == {"program", "args"} else ""

    @property
    def ways_to_run(self) -> list[str]:
        return [_run_with(self.line, word) for word in self.fields.get("without", [])]

    @property
    def place_field(self) -> str:
        return "in"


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
            "in": schema.field("paths", "Only when run in these folders."),
            "except": schema.field("paths"),
        }
        return schema.fields(properties, one_of=["program", "flags"])

    @staticmethod
    def forms() -> list[Fields]:
        return [{"program": "terraform", "args": ["apply"]}]

    def gates(self) -> list[str]:
        return [gates.TOOL]

    def triggers(self) -> list[str]:
        if "program" not in self.fields:
            return ["Run"]
        program = program_name(self.fields["program"])
        first = "".join(read_arguments(program, self.fields.get("args", [])).operands[:1])
        if program == "git" and first.replace("-", "").isalnum():
            return [triggers.of_git_command(first)]
        return [triggers.of_program(program)]

    def matches(self, work: Work) -> Iterator[Match]:
        for action in work.actions:
            if (
                isinstance(action, Run)
                and self._is_banned(action)
                and self._is_in_place(action, work.root)
            ):
                yield self._match(action)

    def _is_banned(self, run: Run) -> bool:
        fields, program = self.fields, self._program_for(run)
        may_be_it = run.program == UNKNOWN and "args" in fields
        if program != run.program and not may_be_it:
            return False
        args, flags = fields.get("args", []), fields.get("flags", [])
        if not is_invocation(run, program, args, flags, fields.get("exact", False)):
            return False
        if "into" in fields and set(fields["into"]).isdisjoint(run.into):
            return False
        return not self._is_excused(program, run)

    def _program_for(self, run: Run) -> str:
        return program_name(self.fields.get("program", run.program))

    def _is_excused(self, program: str, run: Run) -> bool:
        """`without` holds flags, operands, variables, and runners or spellings of the program."""
        given = given_to(program, run)
        present = {*given.operands, *run.via, *_endings("".join(run.via[-1:])), *variables_of(run)}

        def is_present(word: str) -> bool:
            return has_flag(program, given, word) if word.startswith("-") else word in present

        return any(map(is_present, self.fields.get("without", [])))

    def _is_in_place(self, run: Run, root: str) -> bool:
        folder = relative(run.path, root)
        if folder is None:
            return "in" not in self.fields
        return self.scope(self.fields.get("in")).contains(f"{folder}/{UNKNOWN}".lstrip("/"))

    def _match(self, run: Run) -> Match:
        is_certain = self._program_for(run) == run.program
        command = " ".join((run.program, *run.args)).replace(UNKNOWN, "...")[:_LONGEST]
        what = f"{'runs' if is_certain else 'may run'} `{shorten(redacted(command))}`"
        instead = "Leave this command out, or ask the person to run it."
        if "without" in self.fields:
            lacking = listing(in_code(self.fields["without"]))
            what += f" without {lacking}"
            instead = f"Run it with {lacking}."
        if "into" in self.fields:
            what += f" piped into {run.into[-1]}"
        return Match(what, Subject("run", command), instead, certain=is_certain)

    @property
    def line(self) -> str:
        flags = self.fields.get("flags", [])
        variables = [flag for flag in flags if not flag.startswith("-")]
        options = [flag for flag in flags if flag.startswith("-")]
        words = [
            *variables,
            *filter(None, [self.fields.get("program")]),
            *self.fields.get("args", []),
            *options,
        ]
        return " ".join(map(quoted, words)).replace("'?*'", "FILE")

    def describe(self) -> str:
        fields = self.fields
        running = "running" if "program" in fields else "running any program with"
        words = [f"{running} `{self.line}`"]
        if fields.get("exact"):
            words.append("with no further argument")
        if "without" in fields:
            words.append(f"without {listing(in_code(fields['without']))}")
        if "into" in fields:
            words.append(f"piped into {listing(fields['into'])}")
        if "in" in fields:
            words.append(f"in {listing(fields['in'])}")
        return " ".join(words) + exceptions_in_words(self.exceptions)

    def samples(self) -> Iterator[Example]:
        fields = self.fields
        plain = CommandCheck({"program": "git", "args": ["commit"], **fields}).line
        if "program" in fields:
            plain = self.line
        line = f"{plain} | {fields['into'][0]}" if "into" in fields else plain
        folder = os.path.dirname(file_in(fields.get("in", ["app/"])[0])) or "app"
        yield {"shell": line}
        yield {"shell": f"cd {quoted(folder)} && time {line}"}
        for word in fields.get("without", [])[:1]:
            yield {"shell": _run_with(line, word)}
            yield {"shell": f"{word} {line.partition(' ')[2]}".strip()}
        if fields.get("exact") or line == "git tag":
            yield {"shell": f"{line} one"}
        if "into" in fields:
            yield {"shell": plain}
        yield {"shell": f"echo {quoted(f'Explain {line}')}"}
        yield {"shell": f"{plain} --help"}

    def programs(self) -> list[str]:
        return [self.fields["program"]] if "program" in self.fields else []

    def in_folder(self, folder: str, scope: list[str]) -> "CommandCheck":
        return self.changed({"in": [f"/{folder}"]}) if folder and "in" not in self.fields else self


def _telling_flag(flag: str, command: list[str]) -> str:
    return flag if flag.startswith("--") else " ".join([*command, flag])


def _run_with(line: str, word: str) -> str:
    """`word` is from `without`: a runner or a variable goes before the command, a flag after it."""
    return f"{word} {line}" if word in RUNNERS or re.match(r"\w+=", word) else f"{line} {word}"


def _endings(typed: str) -> list[str]:
    """/srv/shop/.venv/bin/python is also .venv/bin/python, and python."""
    parts = typed.split("/")
    return ["/".join(parts[at:]) for at in range(len(parts))]


KIND = CommandCheck
