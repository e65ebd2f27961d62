"""Which lessons a command, a path or a text would meet.

Nothing is run, and no permission is used up.
"""

import os
import re
import shutil
from collections.abc import Iterator

from gitlessons.changes.real_world import RealWorld
from gitlessons.gates.agent.call_exceptions import with_exceptions
from gitlessons.gates.agent.guarded import guarded
from gitlessons.gates.agent.judged_call import judge_call
from gitlessons.hosts.presence import running_agent
from gitlessons.hosts.table import DEFAULT_HOST
from gitlessons.judge.tampering import tampering
from gitlessons.kinds import needs
from gitlessons.kinds.table import checks_of, needing
from gitlessons.model.actions import (
    UNKNOWN,
    Action,
    Commit,
    Message,
    Push,
    Read,
    Reply,
    Run,
    Tool,
    Track,
    Unseen,
    Write,
    may_have_exception,
)
from gitlessons.model.findings import NO_SUBJECT, Finding, Match, Tampering
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Record
from gitlessons.shell.actions import shell_actions
from gitlessons.shell.options import program_name
from gitlessons.shell.world import resolve
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import by_clone
from gitlessons.state.clone import Clone
from gitlessons.wording.lexicon import known

INPUTS = ("command", "path", "text", "message", "reply", "tool")
_CODE = r"\w\(.*\);?$|^(?:import|from|const|let|var) "
_PATH = r"[./\\]"
_PATH_WITH_SPACES = r"^[^\s:]+/.*\.\w+$"
_SHELL = r"&&|\|\||\$\(| \| |^\w+=|^\(|^\./|^(?:for|if|while) .*; (?:do|then) "


class Explanation(Record):
    effects: list[str]
    findings: list[Finding]
    guards: list[Tampering]


def kind_of(text: str) -> str:
    first, *rest = text.split() or [""]
    if (first in known("tools") and not rest) or first.startswith("mcp__"):
        return "tool"
    programs = known("programs") | known("word_programs")
    is_program = program_name(first) in programs or bool(shutil.which(first))
    if os.path.lexists(text):
        return "path"
    if is_program:
        return "command"
    if re.search(_CODE, text):
        return "text"
    if re.search(_PATH_WITH_SPACES if rest else _PATH, text):
        return "path"
    return "command" if re.search(_SHELL, text) else "message"


def explanation(
    clone: Clone, kind: str, text: str, content: str | None, proposed: list[Lesson]
) -> Explanation:
    """As an agent's hook would see it, with the `proposed` lessons as if they were in force."""
    snapshots = Snapshots(patience=None)
    in_force = snapshots.of(clone).lessons + proposed
    if kind == "text":
        actions = _written(text, in_force, clone.root)
    else:
        actions = _actions(kind, text, content, RealWorld(snapshots))
    effects = list(dict.fromkeys(_effects(actions, clone.root))) if kind == "command" else []
    agent = running_agent() or DEFAULT_HOST
    findings: list[Finding] = []
    guards: list[Tampering] = []
    for each, own in by_clone(actions, [clone]).items():
        snapshot = snapshots.of(each)
        lessons = snapshot.lessons + (proposed if each == clone else [])
        found = judge_call(each, snapshot._replace(lessons=_only(kind, lessons)), own, agent)
        if any(map(may_have_exception, own)):
            found = with_exceptions(each, lessons, own, found)
        findings += found
        guards += dict.fromkeys(tampering(own, guarded(each, snapshot, own), snapshot.lessons))
        if kind == "path":
            for path in {relative(action.path, each.root) for action in own}:
                if path is not None:
                    findings += _watching(lessons, path, content)
    return Explanation(effects, findings, guards)


def _only(kind: str, lessons: list[Lesson]) -> list[Lesson]:
    return [lesson for lesson in lessons if kind != "text" or needing([lesson], needs.ADDED_LINES)]


def _written(text: str, lessons: list[Lesson], root: str) -> list[Action]:
    """To a file of each kind that some lesson looks at."""
    examples = [check.example_from(text, "", str) for check in needing(lessons, needs.ADDED_LINES)]
    paths = sorted({example["write"] for example in examples if "write" in example})
    return [Write(resolve(root, path), text, partial=True, found=True) for path in paths]


def _actions(kind: str, text: str, content: str | None, world: RealWorld) -> list[Action]:
    here = os.getcwd()
    if kind == "command":
        return shell_actions(text, here, world)
    if kind == "path":
        path = resolve(here, os.path.expanduser(text))
        is_folder = world.is_directory(path) or text.endswith("/")
        age = "settled" if world.exists(path) else "absent"
        return [
            Write(path, content, tree=is_folder, age=age),
            Read(path, is_folder),
            Track(path, is_folder),
        ]
    if kind == "message":
        return [Message(here, text)]
    if kind == "reply":
        return [Reply(here, text)]
    return [Tool(here, text)]


def _effects(actions: list[Action], root: str) -> Iterator[str]:
    for action in actions:
        if effect := _effect(action, root):
            yield effect.replace(UNKNOWN, "...")


def _effect(action: Action, root: str) -> str:
    path = relative(action.path, root) or action.path
    if isinstance(action, Run) and action.program:
        return f"runs {' '.join([action.program, *action.args])}"
    if isinstance(action, Push):
        return f"{'force-pushes' if action.force else 'pushes'} to {action.branch}"
    if isinstance(action, Commit):
        return f"commits on {action.branch or 'no branch'}"
    if isinstance(action, Read):
        return f"reads {path}"
    if isinstance(action, Write):
        return f"{'deletes' if action.removes else 'changes'} {path}"
    if isinstance(action, Unseen):
        return f"cannot be followed: {action.reason}"
    return ""


def _watching(lessons: list[Lesson], path: str, content: str | None) -> Iterator[Finding]:
    """The lessons that look at this file, though changing it does not by itself break them."""
    path = f"{path}/{UNKNOWN}" if os.path.isdir(path) else path
    for lesson in lessons:
        for check in checks_of(lesson):
            was_judged = content is not None and needs.ADDED_LINES in check.needs()
            if check.watches(path) and not was_judged:
                match = Match(f"file is watched for {check.describe()}", NO_SUBJECT)
                yield Finding(lesson, match, "remind")
