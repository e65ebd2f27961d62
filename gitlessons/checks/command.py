"""The `command` check: a program, with certain arguments and flags, must not run."""

import os
from collections.abc import Iterator

from gitlessons.model.actions import UNKNOWN, Action, Run
from gitlessons.model.findings import Match
from gitlessons.model.lesson import Document
from gitlessons.model.text import shorten
from gitlessons.shell import programs
from gitlessons.shell.options import Arguments, is_lookup, program_name, read_arguments


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, Run):
        return
    program = program_name(check.get("program", action.program))
    args, flags = check.get("args", []), check.get("flags", [])
    certain = program == action.program
    if not certain and not (action.program == UNKNOWN and args):
        return
    given = read_arguments(program, action.args, stop_after=programs.WRAPPERS.get(program))
    # A flag's meaning can depend on the subcommand: -n is --no-verify only for git commit.
    wanted_flags = read_arguments(program, [*(args or given.operands)[:1], *flags]).options
    if program == "git" and given.operands[:1] == ["push"] and any(word[:1] == "+" for word in given.operands):
        given.options.append(("-f", None))
    if is_lookup(action.args, given) or _only_looks(program, args, given) or not _has_flags(given, wanted_flags):
        return
    if _has_operands(given, read_arguments(program, args).operands):
        command = " ".join((action.program, *action.args)).replace(UNKNOWN, "...")
        what = f"{'runs' if certain else 'may run'} `{shorten(command)}`"
        yield Match(what, f"run:{command}", "Leave this command out, or ask the person to run it.", certain=certain)


def _only_looks(program: str, args: list[str], given: Arguments) -> bool:
    """A rule against `git stash` is not about `git stash list`."""
    following = "".join(given.operands[len(args) : len(args) + 1])
    return following in programs.LOOKING_SUBCOMMANDS.get(" ".join([program, *args]), ())


def _has_flags(given: Arguments, wanted: list[tuple[str, str | None]]) -> bool:
    pairs = {*given.options, *((name, given.operands[at]) for at, name in given.after_option.items())}
    return all(given.has(name) if value is None else (name, value) in pairs for name, value in wanted)


def _has_operands(given: Arguments, wanted: list[str]) -> bool:
    """Subcommands must come first and in order; a path may stand anywhere after them."""
    at = 0
    for word in wanted:
        if "/" in word or word.startswith("."):
            if os.path.normpath(word) not in map(os.path.normpath, filter(None, given.operands[at:])):
                return False
            continue
        while at in given.after_option and given.operands[at] != word:
            at += 1
        if given.operands[at : at + 1] != [word]:
            return False
        at += 1
    return True
