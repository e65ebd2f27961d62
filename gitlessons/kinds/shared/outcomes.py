"""What one command line shows about each program in it: how it ended, and what may have changed after it."""

import re
from collections.abc import Iterable, Sequence

from gitlessons.model.actions import UNKNOWN, Action, Run, Write
from gitlessons.model.facts import Ran
from gitlessons.model.globs import relative
from gitlessons.shell import programs

_REWRITING_TASK = r"fmt|format|fix|gen|\.sh$"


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
        outcome = "shared" if outcome == "failed" and at != last else outcome
        found.append(
            Ran(
                run,
                outcome,
                [path for after, path in writes if after > at] if outcome == "passed" else [],
            )
        )
    return found


def is_here(run: Run, root: str) -> bool:
    """A container's folder has no name here, and is taken to hold this work tree."""
    return relative(run.path, root) is not None or run.path.startswith((f"/{UNKNOWN}", "/*"))


def written(actions: Iterable[Action], root: str) -> list[str]:
    """The files that these plainly change. A program's own output is left out, since a log is no change."""
    paths = []
    for action in actions:
        if (
            isinstance(action, Write)
            and not action.captured
            and (path := relative(action.path, root))
        ):
            paths += [] if path.startswith(".git/") else [path]
        elif (
            isinstance(action, Run)
            and action.program == "git"
            and action.args[:2] in (("stash", "pop"), ("stash", "apply"))
        ):
            paths.append("the stashed work")
    return paths


def may_be_rewritten(run: Run, actions: Sequence[Action]) -> bool:
    """Whether a formatter, a generator or a script comes after `run`. Only the files themselves can show its effect."""
    later = (each for each in actions if isinstance(each, Run) and each.step > run.step)
    return any(
        _may_rewrite(each)
        for each in later
        if each.via[: len(run.via)] != run.via or each.via == run.via
    )


def _may_rewrite(run: Run) -> bool:
    words = run.args[:1] if run.program == "git" else (run.program, *run.args[:2])
    if run.program == "git":
        return bool(
            {"checkout", "merge", "pull", "rebase", "reset", "restore", "switch"} & set(words)
        )
    is_formatter = run.program in programs.FORMATTERS or " ".join(words[:2]) in programs.FORMATTERS
    return is_formatter or (
        run.program not in ("echo", "printf")
        and any(re.search(_REWRITING_TASK, word) for word in words)
    )
