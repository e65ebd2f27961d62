"""Whether a program that runs is the one that a whole command line names.

Whoever runs the very line has run it, whatever the shell made of its words.
"""

from itertools import takewhile

from gitlessons.kinds.shared.invocation import given_to, is_dry_run, is_invocation, unwrapped
from gitlessons.model.actions import UNKNOWN, Run
from gitlessons.shell.options import Arguments, program_name, read_arguments
from gitlessons.startup.on_use import re, shlex

_SUBSTITUTION = r"\$\([^)]*\)|`[^`]*`"
# From where the shell fills something in, a word can be anything.
_EXPANDED = r"^~.*|\$.*|\{.*,.*"


def words_of(line: str) -> list[str]:
    return unwrapped(shlex.split(line))


def is_run_of(line: str, run: Run) -> bool:
    typed, *args = words_of(re.sub(_SUBSTITUTION, "$_", line))
    program = program_name(typed)
    if program != run.program:
        return False
    args = [re.sub(_EXPANDED, UNKNOWN, word) for word in args]
    if args == list(run.args):
        return True
    own, passed_on = _at_dashes(args)
    wanted = read_arguments(program, own)
    if is_dry_run(program, given_to(program, run)) != is_dry_run(program, wanted):
        return False
    has_the_rest = all(_is_among(word, run) for word in passed_on)
    return has_the_rest and is_invocation(run, program, _operands(wanted), _flags(wanted))


def _at_dashes(args: list[str]) -> tuple[list[str], list[str]]:
    """What follows `--` is for another program, as in `cargo clippy -- -D warnings`."""
    at = args.index("--") if "--" in args else len(args)
    return args[:at], args[at + 1 :]


def _is_among(word: str, run: Run) -> bool:
    """Also as a part of a word, since that program's options are not known: -Dwarnings."""
    return word.partition(UNKNOWN)[0] in " ".join(run.args)


def _operands(wanted: Arguments) -> list[str]:
    """Most tools work on the current folder unless told otherwise."""
    known = takewhile(lambda word: UNKNOWN not in word, wanted.operands)
    return [word for word in known if word != "."]


def _flags(wanted: Arguments) -> list[str]:
    return [flag for flag in wanted.flags() if UNKNOWN not in flag]
