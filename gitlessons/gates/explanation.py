"""Which lessons a command, a path or a text would meet. Nothing is run, and no permission is used up."""

import os
import re
import shutil
from collections.abc import Iterator

from gitlessons.changes.real_world import RealWorld
from gitlessons.gates.agent.before_tool import guarded, judge_call
from gitlessons.hosts.presence import running_agent
from gitlessons.hosts.table import DEFAULT_HOST
from gitlessons.judge.tampering import Tampering, tampering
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
)
from gitlessons.model.findings import NO_SUBJECT, Finding, Match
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

KINDS = ("command", "path", "text", "message", "reply", "tool")


class Explanation(Record):
    effects: list[str]
    findings: list[Finding]
    guards: list[Tampering]


def kind_of(text: str) -> str:
    first, *rest = text.split() or [""]
    if (first in known("tools") and not rest) or first.startswith("mcp__"):
        return "tool"
    is_program = program_name(first) in known("programs") | known("word_programs") or bool(
        shutil.which(first)
    )
    if (
        not is_program
        and not os.path.lexists(text)
        and re.search(r"\w\(.*\);?$|^(?:import|from|const|let|var) ", text)
    ):
        return "text"
    if os.path.lexists(text) or (
        not is_program and re.search(r"^[^\s:]+/.*\.\w+$" if rest else r"[./\\]", text)
    ):
        return "path"
    is_shell = re.search(
        r"&&|\|\||\$\(| \| |^\w+=|^\(|^\./|^(?:for|if|while) .*; (?:do|then) ", text
    )
    return "command" if is_program or is_shell else "message"


def explanation(
    clone: Clone, kind: str, text: str, content: str | None, proposed: list[Lesson]
) -> Explanation:
    """As an agent's hook would see it, with the `proposed` lessons as if they were in force."""
    snapshots = Snapshots(patience=None)
    in_force = snapshots.of(clone).lessons + proposed
    actions = (
        _written(text, in_force, clone.root)
        if kind == "text"
        else _actions(kind, text, content, RealWorld(snapshots))
    )
    result = Explanation(
        [] if kind != "command" else list(dict.fromkeys(_effects(actions, clone.root))), [], []
    )
    for each, own in by_clone(actions, [clone]).items():
        snapshot = snapshots.of(each)
        lessons = snapshot.lessons + (proposed if each == clone else [])
        result.findings.extend(
            judge_call(
                each,
                snapshot._replace(lessons=_only(kind, lessons)),
                own,
                running_agent() or DEFAULT_HOST,
            )
        )
        result.guards.extend(
            dict.fromkeys(tampering(own, guarded(each, snapshot, own), snapshot.lessons))
        )
        paths = {relative(action.path, each.root) for action in own if kind == "path"} - {None}
        result.findings.extend(
            found for path in paths for found in _watching(lessons, str(path), content)
        )
    return result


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
    return [
        Message(here, text)
        if kind == "message"
        else Reply(here, text)
        if kind == "reply"
        else Tool(here, text)
    ]


def _effects(actions: list[Action], root: str) -> Iterator[str]:
    for action in actions:
        path = relative(action.path, root) or action.path
        if isinstance(action, Run) and action.program:
            effect = f"runs {' '.join([action.program, *action.args])}"
        elif isinstance(action, Push):
            effect = f"{'force-pushes' if action.force else 'pushes'} to {action.branch}"
        elif isinstance(action, Commit):
            effect = f"commits on {action.branch or 'no branch'}"
        elif isinstance(action, (Read, Write)):
            effect = f"{'reads' if isinstance(action, Read) else 'deletes' if action.removes else 'changes'} {path}"
        else:
            effect = f"cannot be followed: {action.reason}" if isinstance(action, Unseen) else ""
        if effect:
            yield effect.replace(UNKNOWN, "...")


def _watching(lessons: list[Lesson], path: str, content: str | None) -> Iterator[Finding]:
    """The lessons that look at this file, though changing it does not by itself break them."""
    path = f"{path}/{UNKNOWN}" if os.path.isdir(path) else path
    for lesson in lessons:
        for check in checks_of(lesson):
            was_judged = content is not None and needs.ADDED_LINES in check.needs()
            if check.watches(path) and not was_judged:
                yield Finding(
                    lesson, Match(f"file is watched for {check.describe()}", NO_SUBJECT), "remind"
                )
