"""What a command line shows of each program: how it ended, and what may have changed after it."""

import re
from collections.abc import Iterable, Sequence

from gitlessons.model.actions import UNKNOWN, Action, Run, Write
from gitlessons.model.facts import Ran
from gitlessons.model.globs import relative
from gitlessons.shell import programs

_REWRITING_TASK = r"fmt|format|fix|gen|\.sh$"
_REWRITING_GIT_COMMANDS = {"checkout", "merge", "pull", "rebase", "reset", "restore", "switch"}


def observed(actions: Sequence[Action], root: str, result: str) -> list[Ran]:
    """`result` is that of the whole line."""
    runs = [
        (at, action)
        for at, action in enumerate(actions)
        if isinstance(action, Run) and is_here(action, root)
    ]
    last = max((at for at, run in runs if run.status == "shown"), default=-1)
    writes = [(at, path) for at, action in enumerate(actions) for path in written([action], root)]
    found = []
    for at, run in runs:
        outcome = result if run.status == "shown" or result == "background" else run.status
        if outcome == "failed" and at != last:
            outcome = "shared"
        written_later = [path for after, path in writes if after > at]
        found.append(Ran(run, outcome, written_later if outcome == "passed" else []))
    return found


def is_here(run: Run, root: str) -> bool:
    """A container's folder has no name here, and is taken to hold this work tree."""
    return relative(run.path, root) is not None or run.path.startswith((f"/{UNKNOWN}", "/*"))


def written(actions: Iterable[Action], root: str) -> list[str]:
    """The files that these plainly change.

    A program's own output is left out, since a log is no change.
    """
    paths = []
    for action in actions:
        if isinstance(action, Write) and not action.captured:
            path = relative(action.path, root)
            if path and not path.startswith(".git/"):
                paths.append(path)
        elif isinstance(action, Run) and _applies_stash(action):
            paths.append("the stashed work")
    return paths


def _applies_stash(run: Run) -> bool:
    return run.program == "git" and run.args[:2] in (("stash", "pop"), ("stash", "apply"))


def may_be_rewritten(run: Run, actions: Sequence[Action]) -> bool:
    """Whether a formatter, a generator or a script comes after `run`.

    Only the files themselves can show its effect.
    """
    later = (each for each in actions if isinstance(each, Run) and each.step > run.step)
    return any(
        _may_rewrite(each)
        for each in later
        if each.via[: len(run.via)] != run.via or each.via == run.via
    )


def _may_rewrite(run: Run) -> bool:
    if run.program == "git":
        return not _REWRITING_GIT_COMMANDS.isdisjoint(run.args[:1])
    words = (run.program, *run.args[:2])
    if run.program in programs.FORMATTERS or " ".join(words[:2]) in programs.FORMATTERS:
        return True
    if run.program in ("echo", "printf"):
        return False
    return any(re.search(_REWRITING_TASK, word) for word in words)
