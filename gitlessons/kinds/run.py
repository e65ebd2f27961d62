"""The `run` check: a command must have succeeded, since the last change, before some later step."""

import shlex
from collections.abc import Collection, Iterable, Iterator, Sequence

from gitlessons.kinds.shared.invocation import given_to, is_dry_run, is_invocation, unwrapped
from gitlessons.kinds.shared.outcomes import is_here, written
from gitlessons.model.actions import Action, Commit, Finish, Push, Run
from gitlessons.model.facts import Facts, Ran
from gitlessons.model.findings import Match
from gitlessons.model.globs import names
from gitlessons.model.lesson import Document, is_lessons_path
from gitlessons.model.text import listing
from gitlessons.shell.options import program_name, read_arguments

_VERBS = {"commit": "commits", "push": "pushes", "end": "ends the turn"}
_REASONS = {
    "failed": "failed",
    "shared": "was part of a command that failed",
    "piped": "was piped, which hid its exit status (put `set -o pipefail;` first, or leave the pipe out)",
    "lost": "had its exit status dropped by what followed it (join commands with &&, not with ; or ||)",
    "background": "ran in the background, where its result is not seen",
}


def matches(check: Document, actions: Sequence[Action], root: str, facts: Facts) -> Iterator[Match]:
    failed = set()
    for at, action in enumerate(actions if facts.runs is not None else ()):
        if not (moment := moment_of(check, action)) or moment in failed:
            continue
        earlier = actions[:at]
        pending = {"commit": facts.uncommitted, "end": facts.handed_over}.get(moment, facts.on_branch)
        is_due = _relevant(check, [*pending, *written(earlier, root)]) or (moment != "end" and "after" not in check)
        if is_due and (problem := _problem(check, _runs_before(action, earlier, root, facts))):
            failed.add(moment)
            what = f"{_VERBS.get(moment, f'runs `{moment}`')}, but {wanted(check)} {problem}"
            yield Match(what, subject(check, moment), f"Run {wanted(check)} after your last change, and see it pass.")


def subject(check: Document, moment: str) -> str:
    return f"before-{moment}:{check['command'][0]}"


def wanted(check: Document) -> str:
    first, *others = (f"`{line}`" for line in check["command"])
    return listing([first, *others]) if len(others) < 3 else f"{first}, {others[0]} or the like"


def is_required(check: Document, run: Run) -> bool:
    return any(_is_run_of(line, run) for line in check["command"])


def _is_run_of(line: str, run: Run) -> bool:
    argv = unwrapped(shlex.split(line))
    program = program_name(argv[0])
    if program != run.program or is_dry_run(program, given_to(program, run)):
        return False
    arguments = read_arguments(program, argv[1:])
    # Most tools work on the current folder unless told otherwise.
    return is_invocation(run, program, [word for word in arguments.operands if word != "."], arguments.flags())


def moment_of(check: Document, action: Action) -> str:
    """The entry of `before` that this action is, if any."""
    before: list[str] = check.get("before", ["end"])
    if isinstance(action, Run):
        return next((line for line in before if line not in _VERBS and _is_run_of(line, action)), "")
    moments = {
        "commit": isinstance(action, Commit),
        "push": isinstance(action, Push) and not action.removes,
        "end": isinstance(action, Finish) and action.of == "turn",
    }
    return next((moment for moment in before if moments.get(moment)), "")


def _relevant(check: Document, paths: Collection[str]) -> list[str]:
    return sorted(path for path in paths if names(check, "after", path) and not is_lessons_path(path))


def _runs_before(action: Action, earlier: Sequence[Action], root: str, facts: Facts) -> Iterator[Ran]:
    """Newest first: those of this command line, then those that were observed."""
    given = action.given if isinstance(action, (Commit, Push, Run)) else ()
    changed: list[str] = []
    for each in reversed(earlier):
        changed += [path for path in written([each], root) if path not in facts.idle]
        if isinstance(each, Run) and is_here(each, root):
            yield Ran(each, "passed" if each.step in given else "piped" if each.status == "piped" else "lost", changed)
    yield from (ran._replace(changed=[*ran.changed, *changed]) for ran in reversed(facts.runs or ()))


def _problem(check: Document, runs: Iterable[Ran]) -> str:
    """A run whose result nobody saw takes nothing from an earlier success that still stands."""
    problems = []
    for ran in (ran for ran in runs if is_required(check, ran.run)):
        stale = _relevant(check, ran.changed)
        if ran.outcome == "passed" and not stale:
            return ""
        problems.append(f"last ran before {stale[0]} changed" if stale else _REASONS[ran.outcome])
        if ran.outcome in ("passed", "failed"):
            break
    return problems[0] if problems else "has not been run"
