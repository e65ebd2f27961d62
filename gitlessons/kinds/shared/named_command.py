"""Whether a program that runs is the one that a whole command line names.

Whoever runs the very line has run it, whatever the shell made of its words.
"""

from gitlessons.kinds.shared.invocation import (
    given_to,
    is_dry_run,
    is_invocation,
    unwrapped,
    without_dashes,
)
from gitlessons.model.actions import Run
from gitlessons.shell.options import program_name, read_arguments
from gitlessons.startup.on_use import re, shlex

_ANY = "?*"
_SUBSTITUTION = r"(?s)\$\(.*\)|`.*`"
_FILLED_IN = r"^~|\$\{[^}]*\}|\$\w+|\{[^{}]*,[^{}]*\}"


def words_of(line: str) -> list[str]:
    return unwrapped(shlex.split(line))


def is_run_of(line: str, run: Run) -> bool:
    typed, *args = words_of(line)
    program = program_name(typed)
    if program != run.program:
        return False
    if args == list(run.args):
        return True
    patterns = _as_patterns(args)
    if "--" not in patterns and _is_like(program, patterns, run):
        return True
    if "--" not in (*patterns, *run.args):
        return False
    # An option for another program counts on either side of `--`.
    undivided = [word for word in patterns if word != "--"]
    return _is_like(program, undivided, without_dashes(run))


def _is_like(program: str, patterns: list[str], run: Run) -> bool:
    if _is_named(program, patterns, run):
        return True
    # A variable may be empty, or hold options.
    return _ANY in patterns and _is_named(program, [word for word in patterns if word != _ANY], run)


def _as_patterns(args: list[str]) -> list[str]:
    """What the shell fills in can be anything. A substitution may have been split at its spaces."""
    words = re.sub(_SUBSTITUTION, _ANY, "\0".join(args)).split("\0") if args else []
    patterns = (re.sub(_FILLED_IN, _ANY, word) for word in words)
    return [word for word in patterns if not _is_unknown_option(word)]


def _is_unknown_option(word: str) -> bool:
    return word.startswith("-") and _ANY in word.partition("=")[0]


def _is_named(program: str, args: list[str], run: Run) -> bool:
    wanted = read_arguments(program, args)
    if is_dry_run(program, given_to(program, run)) != is_dry_run(program, wanted):
        return False
    # Most tools work on the current folder unless told otherwise.
    operands = [word for word in wanted.operands if word != "."]
    return is_invocation(run, program, operands, wanted.flags())
