"""The git hooks: pre-commit, prepare-commit-msg, commit-msg and pre-push."""

import os
import sys
from contextlib import suppress

from gitlessons.gates.verdict import Verdict, explain, way_out
from gitlessons.hosts.presence import running_agent, running_session
from gitlessons.linting.linters import Linters
from gitlessons.model.errors import in_words
from gitlessons.model.findings import Problem
from gitlessons.model.text import plain
from gitlessons.repo import history
from gitlessons.repo.git import Git, open_clone
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import activity, errands, personal, turns
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot


def main(hook: str, args: list[str]) -> int:
    if probe := os.environ.get(activity.PROBE):
        with open(probe, "w") as file:
            file.write(hook)
        return 1  # which also keeps the person's own hooks from running for a self-test
    try:
        if hook == "pre-push" and not Git(".").has_work_tree():
            return 0
        clone = personal.with_lessons(open_clone())
        return _run(clone, hook, args) if clone else 0
    except ImportError as error:
        # CI is the last gate, and a broken installation must lock nobody out.
        _say(plain(f"git lessons cannot start, so the lessons were not checked: {error}"))
        _say("hint: install the program again, then run: git lessons install")
        return 0
    except Exception as error:
        _say(plain(f"git lessons could not check this: {in_words(error)}"))
        _say(
            "hint: find the cause with: git lessons doctor"
            " (a person can skip the hooks with --no-verify)"
        )
        return 3


def _run(clone: Clone, hook: str, args: list[str]) -> int:
    activity.note_run(clone, f"git-{hook}")
    if hook == "prepare-commit-msg" and not history.is_clean_pick(clone):
        return 0
    errands.wait(clone, errands.ANSWER)  # a lesson that was kept a moment ago holds here too
    snapshots = Snapshots(patience=None)
    snapshot = snapshots.of(clone)
    linters = Linters.at_gate(clone)
    verdict, problems = _judged(clone, snapshot, hook, args, linters)
    refused = bool(verdict.held or problems)
    verdict.record(refused)
    if hook == "pre-commit" and not refused:
        with suppress(OSError):  # a squash merge leaves no sign of itself once it is committed
            turns.note_merged(clone, running_session(), history.commits_being_merged(clone))
    notices = snapshot.notices if hook in ("pre-commit", "pre-push") else []
    for notice in snapshots.warnings + notices + linters.notices():
        _say(plain(f"git lessons: {notice}"))
    if verdict.told:
        _say(f"git lessons: note\n{explain(verdict.told)}")
    if refused:
        _say(refusal(verdict, problems))
    return int(refused)


def _judged(
    clone: Clone, snapshot: Snapshot, hook: str, args: list[str], linters: Linters
) -> tuple[Verdict, list[Problem]]:
    """Each hook loads only its own gate."""
    if hook == "pre-push":
        from gitlessons.gates.push_gate import Update, push

        return push(clone, snapshot, [Update(*each) for each in _read_updates()], linters), []
    from gitlessons.gates import commit_gate

    if hook == "pre-commit":
        return commit_gate.staged(clone, snapshot, linters=linters)
    if hook == "commit-msg":
        return commit_gate.message(clone, snapshot, args[0], linters)
    return commit_gate.clean_pick(clone, snapshot.lessons), []


def _read_updates() -> list[list[str]]:
    """Each line of the pre-push hook's input starts with the local ref, which we do not need."""
    lines = os.fsdecode(sys.stdin.buffer.read()).split("\n")
    return [line.rsplit(" ", 3)[1:] for line in lines if line]


def refusal(verdict: Verdict, problems: list[Problem]) -> str:
    """Problems come first: a faulty exception is the cause of the finding that it was meant for."""
    lines = [f"git lessons: {verdict.gate} refused"]
    for problem in problems:
        place = f"{problem.path}:{problem.line}" if problem.line else problem.path
        lines += [plain(f"{place}: {problem.message}"), f"  {plain(problem.hint)}"]
    lines.append(explain(verdict.held, way_out(running_agent())))
    return "\n".join(filter(None, lines))


def _say(text: str) -> None:
    if text:
        print(text, file=sys.stderr)
