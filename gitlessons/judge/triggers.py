"""Which lessons a tool call can concern at all, so that the hook reads a few of a thousand.

A lesson is filed under triggers, and a call has triggers too, as have a prompt and a turn's end.
Sharing none proves that no check or reminder matches.
"""

import os
from collections.abc import Collection, Iterable

from gitlessons.kinds.shared import triggers
from gitlessons.model.actions import UNKNOWN, Action, Read, Run, Track, Unseen, Write
from gitlessons.model.lesson import Lesson

PROMPT = "Prompt"  # a reminder that a prompt's words may call up
CONSENT = "Consent"  # a lesson that holds in full only if its linter or model may run
_SOME_CHANGE = "Change"  # any lesson about changed files
_MOST_PATHS = 200  # for more, to choose among those takes longer than to decode them all


def of_changes(paths: Collection[str]) -> set[str]:
    """Of the end of a turn that changed these files and made no commit."""
    if len(paths) > _MOST_PATHS:
        return {"Reply", _SOME_CHANGE}
    of_files = {trigger for path in paths for trigger in triggers.of_path(path)}
    return {"Reply", *map(_for_changing, of_files)}


def _for_changing(of_a_file: str) -> str:
    return f"changed {of_a_file}"


def of_actions(actions: Iterable[Action]) -> set[str] | None:
    """None where any lesson may be concerned."""
    found = set()
    for action in actions:
        if _may_concern_any(action):
            return None
        found.add(type(action).__name__)
        if isinstance(action, Run):
            found |= _of_run(action)
        elif isinstance(action, Read):
            found.update(map(triggers.for_reading, triggers.of_path(action.path)))
        elif isinstance(action, (Track, Write)):
            found |= triggers.of_path(action.path)
    return found


def _may_concern_any(action: Action) -> bool:
    if isinstance(action, Run):
        is_ours = (
            action.program == "git"
            and "lessons" in action.args
            and _git_operands(action)[:1] == ["lessons"]
        )
        may_be_any = action.program == UNKNOWN and not action.scripts
        return is_ours or may_be_any or action.program in ("git-lessons", "gitlessons")
    return isinstance(action, Unseen) or (isinstance(action, Write) and action.tree)


def _of_run(run: Run) -> set[str]:
    names = (os.path.normpath(word).rpartition(":")[2] for word in _git_operands(run))
    found = {triggers.of_program(run.program), *map(triggers.of_git_command, names)}
    if "test" in run.program.lower() or "test" in run.args or "--test" in run.args:
        found.add(triggers.TESTS)
    return found


def _git_operands(run: Run) -> list[str]:
    from gitlessons.shell.options import read_arguments  # only a shell command needs it

    return read_arguments("git", run.args).operands if run.program == "git" else []


def of_lesson(lesson: Lesson) -> set[str]:
    from gitlessons.kinds import needs
    from gitlessons.kinds.table import checks_of  # the hook finds these in the snapshot

    files = list(map(triggers.of_pattern, lesson.when.get("paths", [])))
    found = {*files, *map(triggers.for_reading, files)}
    for line in lesson.when.get("commands", []):
        found.update(map(triggers.of_program, line.split()[:1]))
    for check in checks_of(lesson):
        found.update(check.triggers())
        if needs.REPORTS in check.needs():
            found.add(CONSENT)
        places = check.places()
        for place in ["*"] if places is None else places:
            found |= {_SOME_CHANGE, _for_changing(triggers.of_pattern(place))}
    if lesson.when and not lesson.checks:
        found.add(PROMPT)
    return found
