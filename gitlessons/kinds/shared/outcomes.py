"""What a command line shows of each program: how it ended, and what may have changed after it."""

from collections.abc import Iterable, Sequence

from gitlessons.kinds.shared.nesting import Nesting
from gitlessons.model.actions import UNKNOWN, Action, Run, Write
from gitlessons.model.facts import Ran
from gitlessons.model.globs import relative

# The second is of a command that ran no test; the third, of one that ignored how its tests ended.
PASSES = ("passed", "passed-empty", "passed-anyway")

_STASHED = "the stashed work"


def observed(
    actions: Sequence[Action], root: str, result: str, command: str = "", output: str = ""
) -> list[Ran]:
    """`result` and `output` are those of the whole line, which is `command`."""
    line = Nesting(actions)
    outcomes = _by_exit_status(line, root, result)
    if outcomes and result not in ("pending", "background"):
        from gitlessons.kinds.shared.suites.verdicts import corrected  # only once a call has ended

        outcomes = corrected(line, outcomes, result, command, output)
    writes = writes_by_place(actions, root)
    return [
        Ran(line.runs[at], outcome, written_after(line, at, writes) if outcome in PASSES else [])
        for at, outcome in outcomes.items()
    ]


def _by_exit_status(line: Nesting, root: str, result: str) -> dict[int, str]:
    runs = {at: run for at, run in line.runs.items() if is_here(run, root)}
    shown = [at for at, run in runs.items() if run.status == "shown"]
    last = line.chain(shown[-1]) if shown else []
    outcomes = {}
    for at, run in runs.items():
        outcome = result if run.status == "shown" or result == "background" else run.status
        outcomes[at] = "shared" if outcome == "failed" and at not in last else outcome
    return outcomes


def writes_by_place(actions: Sequence[Action], root: str) -> list[tuple[int, str]]:
    return [(at, path) for at, action in enumerate(actions) for path in written([action], root)]


def written_after(line: Nesting, at: int, writes: list[tuple[int, str]]) -> list[str]:
    """What a script writes as it runs does not spoil that run."""
    return written_from(line, line.end(at), writes)


def written_from(line: Nesting, start: int, writes: list[tuple[int, str]]) -> list[str]:
    """What is stashed from there on, and then popped, is as it was."""
    stashes = (at for at, run in line.runs.items() if at >= start and _makes_stash(run))
    stashed = next(stashes, len(line.actions))
    later = [(place, path) for place, path in writes if place >= start]
    return [path for place, path in later if path != _STASHED or place < stashed]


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
            paths.append(_STASHED)
    return paths


def _applies_stash(run: Run) -> bool:
    return run.program == "git" and run.args[:2] in (("stash", "pop"), ("stash", "apply"))


def _makes_stash(run: Run) -> bool:
    is_stash = run.program == "git" and run.args[:1] == ("stash",)
    following = "".join(run.args[1:2])
    return is_stash and (following in ("", "push", "save") or following.startswith("-"))
