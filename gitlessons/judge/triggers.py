"""Which lessons a tool call can concern at all, so that the hook reads a few of a thousand.

A lesson is filed under triggers, and a call has triggers too. Sharing none proves that no check or reminder matches.
"""

import os
from collections.abc import Iterable, Iterator

from gitlessons.model.actions import UNKNOWN, Action, Read, Run, Track, Unseen, Write
from gitlessons.model.globs import spelled
from gitlessons.model.lesson import Document, Lesson
from gitlessons.shell.options import program_name, read_arguments

_ANY_FILE = "File"
_BY_KIND = {
    "branch": ("Commit", "NewBranch"),
    "message": ("Message",),
    "push": ("Push",),
    "reply": ("Reply",),
    "tool": ("Tool",),
}


def of_actions(actions: Iterable[Action]) -> set[str] | None:
    """None where any lesson may be concerned."""
    found = set()
    for action in actions:
        found.add(type(action).__name__)
        if isinstance(action, Unseen) or (isinstance(action, Write) and action.tree):
            return None
        if isinstance(action, Run):
            operands = read_arguments("git", action.args).operands if action.program == "git" else []
            if action.program in (UNKNOWN, "git-lessons", "gitlessons") or operands[:1] == ["lessons"]:
                return None
            found |= {f"run:{action.program}", *(f"git:{os.path.normpath(w).rpartition(':')[2]}" for w in operands)}
        elif isinstance(action, (Read, Track, Write)):
            names = spelled(action.path, any_case=True).split("/")
            found |= {_ANY_FILE, *(f"name:{name}" for name in names), *(f"end:{n.rpartition('.')[2]}" for n in names)}
    return found


def of_lesson(lesson: Lesson) -> set[str]:
    reminded = [f"run:{program_name(line.split()[0])}" for line in lesson.when.get("commands", []) if line.split()]
    checked = (trigger for kind, check in lesson.each_check() for trigger in _of_check(kind, check))
    return {*reminded, *map(_of_pattern, lesson.when.get("paths", [])), *checked}


def _of_check(kind: str, check: Document) -> Iterator[str]:
    yield from _BY_KIND.get(kind, ())
    if kind == "command":
        yield _of_command(check)
    elif kind == "path":
        yield from (_of_pattern(each) for access in ("write", "read", "commit") for each in check.get(access, []))
    elif kind == "text":
        yield from map(_of_pattern, check.get("in", ["*"]))
    elif kind == "run":
        for line in (*check["command"], *check.get("before", [])):
            yield line.capitalize() if line in ("commit", "push") else _of_line(line)


def _of_line(line: str) -> str:
    import shlex

    from gitlessons.kinds.shared.invocation import unwrapped

    return f"run:{program_name(unwrapped(shlex.split(line))[0])}"


def _of_command(check: Document) -> str:
    if "program" not in check:
        return "Run"
    program = program_name(check["program"])
    first = "".join(read_arguments(program, check.get("args", [])).operands[:1])
    return f"git:{first}" if program == "git" and first.replace("-", "").isalnum() else f"run:{program}"


def _of_pattern(pattern: str) -> str:
    """A name, or the end of one, that every matching path has."""
    for name in reversed(spelled(pattern, any_case=True).split("/")):
        start, dot, end = name.rpartition(".")
        if name.strip(".") and not set(name) & set("*?["):
            return f"name:{name}"
        if dot and end and "[" not in start and not set(end) & set("*?["):
            return f"end:{end}"
    return _ANY_FILE
