"""The `command` check: a program, with certain arguments and flags, must not run."""

from collections.abc import Iterator

from gitlessons.kinds.shared.invocation import given_to, has_flag, is_invocation, variables_of
from gitlessons.model.actions import UNKNOWN, Action, Run
from gitlessons.model.findings import Match
from gitlessons.model.globs import names, relative
from gitlessons.model.lesson import Document
from gitlessons.model.secrets import redacted
from gitlessons.model.text import listing, shorten
from gitlessons.shell.options import program_name


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, Run):
        return
    program = program_name(check.get("program", action.program))
    certain = program == action.program
    if not certain and not (action.program == UNKNOWN and "args" in check):
        return
    if not is_invocation(action, program, check.get("args", []), check.get("flags", []), check.get("exact", False)):
        return
    if _is_excused(check, program, action) or not _is_in_place(check, action, root):
        return
    if "into" in check and not set(check["into"]) & set(action.into):
        return
    command = " ".join((action.program, *action.args)).replace(UNKNOWN, "...")
    lacking = listing(f"`{word}`" for word in check["without"]) if "without" in check else ""
    what = (
        f"{'runs' if certain else 'may run'} `{shorten(redacted(command[:2000]))}`{lacking and f' without {lacking}'}"
    )
    what += f" piped into {action.into[-1]}" if "into" in check else ""
    instead = f"Run it with {lacking}." if lacking else "Leave this command out, or ask the person to run it."
    yield Match(what, f"run:{command[:2000]}", instead, certain=certain)


def _is_excused(check: Document, program: str, run: Run) -> bool:
    """An entry of `without` is a flag, an operand, a variable, a runner around the program or a spelling of it."""
    given = given_to(program, run)
    present = {*given.operands, *run.via, *_endings("".join(run.via[-1:])), *variables_of(run)}
    return any(
        has_flag(program, given, word) if word.startswith("-") else word in present for word in check.get("without", [])
    )


def _endings(typed: str) -> list[str]:
    """/srv/shop/.venv/bin/python is also .venv/bin/python, and python."""
    parts = typed.split("/")
    return ["/".join(parts[at:]) for at in range(len(parts))]


def _is_in_place(check: Document, run: Run, root: str) -> bool:
    folder = relative(run.path, root)
    return "in" not in check if folder is None else names(check, "in", f"{folder}/{UNKNOWN}".lstrip("/"))
