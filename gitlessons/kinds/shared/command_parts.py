"""The fields of a `command` check, the commands that they spell, and how two checks compare."""

from itertools import takewhile

from gitlessons.kinds.part import (
    Part,
    has_every_choice,
    has_every_place,
    has_no_more,
    has_no_other_place,
    is_left_out,
)
from gitlessons.kinds.shared.respellings import IMPLIED_WORDS
from gitlessons.kinds.shared.words import quoted
from gitlessons.model.record import TypedDict
from gitlessons.shell import programs
from gitlessons.shell.options import program_name, read_arguments
from gitlessons.shell.runners import RUNNERS
from gitlessons.startup.on_use import re

_TELLING_GIT_COMMANDS = ("cherry-pick", "merge", "rebase", "stash", "submodule", "worktree")
# By a check's `args`, what makes a sample of them discard.
_TO_DISCARD = {
    "": "reset --hard",
    "checkout": "-- README.md",
    "clean": "-fd",
    "reset": "--hard",
    "restore": "README.md",
    "rm": "-f README.md",
    "stash": "drop",
    "switch": "--discard-changes main",
}

Fields = TypedDict(
    "Fields",
    {
        "program": str,
        "args": list[str],
        "flags": list[str],
        "without": list[str],
        "exact": bool,
        "into": list[str],
        "discards": bool,
        "on_files": bool,
        "sql": list[str],
        "outside": list[str],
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
    fields: Fields
    judges = "shell"
    limits = {
        "program": is_left_out,
        "args": _starts,
        "flags": has_no_more,
        "without": has_no_more,
        "exact": is_left_out,
        "into": has_every_choice,
        "discards": is_left_out,
        "on_files": is_left_out,
        "sql": has_every_choice,
        "outside": has_no_more,
        "in": has_every_place,
        "except": has_no_other_place,
    }

    def covers_value(self, narrow: Part) -> bool:
        return "exact" not in self.fields or self.fields.get("args") == narrow.fields.get("args")

    def holds_value(self, narrow: Part) -> bool:
        if narrow.fields.keys() & {"discards", "sql"}:  # no one line stands for all of it
            return self.covers(narrow)
        if not (narrow.line and self.covers_value(narrow)):
            return False
        return self.without("in", "except", "into", "without").check.catches({"shell": narrow.line})

    @property
    def clues(self) -> list[str]:
        return [" ".join([self.fields.get("program", ""), *self.fields.get("args", [])])]

    @property
    def example_clue(self) -> str:
        """Without paths and patterns, which can be met in other words."""
        program = program_name(self.fields.get("program", ""))
        operands = read_arguments(program, self.fields.get("args", [])).operands if program else []
        names = (word for word in operands if re.fullmatch(r"\w[\w:.-]*", word))
        return " ".join(name for name in names if name not in IMPLIED_WORDS)

    def telling_words(self) -> list[str]:
        """Words such as `update` and `add` are too common to count alone. `rebase` is not."""
        if "sql" in self.fields:
            return [statement.lower() for statement in self.fields["sql"]]
        if "without" in self.fields or "discards" in self.fields:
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
        if self.fields.keys() & {"discards", "on_files", "sql"}:
            return sample_line(self.fields)
        return line_of({"program": "anything", **self.fields})

    @property
    def whole_command(self) -> str:
        return self.line if self.fields.keys() == {"program", "args"} else ""

    @property
    def ways_to_run(self) -> list[str]:
        return [run_with(self.line, word) for word in self.fields.get("without", [])]

    @property
    def place_field(self) -> str:
        return "in"


def _telling_flag(flag: str, command: list[str]) -> str:
    return flag if flag.startswith("--") else " ".join([*command, flag])


def run_with(line: str, word: str) -> str:
    """`word` is from `without`: a runner or a variable goes before the command, a flag after it."""
    return f"{word} {line}" if word in RUNNERS or re.match(r"\w+=", word) else f"{line} {word}"


def line_of(fields: Fields) -> str:
    flags = fields.get("flags", [])
    variables = [flag for flag in flags if not flag.startswith("-")]
    options = [flag for flag in flags if flag.startswith("-")]
    args = fields.get("args", [])
    own = list(takewhile(lambda word: word[:1] != "-", args)) if "--" in flags else args
    passed_on = args[len(own) :]
    words = [*variables, *filter(None, [fields.get("program")]), *own, *options, *passed_on]
    return " ".join(map(_on_one_line, words)).replace("'?*'", "FILE").replace("?*", "NAME")


def _on_one_line(word: str) -> str:
    if "\n" not in word:
        return quoted(word)
    escaped = word.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n")
    return f"$'{escaped}'"


def sample_line(fields: Fields) -> str:
    """A command that it is likely to catch."""
    line = line_of(fields)
    if "sql" in fields:
        return f"echo {quoted(fields['sql'][0])} | {line or 'psql'}"
    if fields.get("discards"):
        return f"{line} {_TO_DISCARD.get(' '.join(fields.get('args', [])), '')}".strip()
    if fields.get("on_files"):
        pattern = " p" if fields.get("program") in programs.FILTERS else ""
        return f"{line}{pattern} README.md"
    if "program" in fields:
        return line
    return line_of({"program": "git", "args": ["commit"], **fields})
