"""The patches by which Codex, and Copilot with OpenAI's models, edit files."""

import re

from gitlessons.model.actions import Action, Tool, Unseen, Write
from gitlessons.shell.world import World, resolve

BEGIN = "*** Begin Patch"


def patch_actions(patch: str, directory: str, world: World) -> list[Action]:
    _, *parts = re.split(r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File: *(.+?)[ \t\r]*$", patch)
    actions: list[Action] = [Tool(directory, "apply_patch")]
    for verb, name, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        actions += [Tool(directory, "Write" if verb == "Add" else "Edit")]
        actions += _writes(verb, resolve(directory, name), body, directory, world)
    return actions if parts else [*actions, Unseen(directory, "the patch names no file")]


def _writes(verb: str, path: str, body: str, directory: str, world: World) -> list[Write]:
    if verb == "Delete":
        return [Write(path, removes=True)]
    added, removed = _lines_marked("+", body), _lines_marked("-", body)
    if verb == "Add":
        return [
            Write(
                path, added, (world.text(path),), age="settled" if world.exists(path) else "absent"
            )
        ]
    write = Write(path, added, (removed,), partial=True)
    if moved := re.search(r"(?m)^[ \t]*\*\*\* Move to: *(.+?)[ \t\r]*$", body):
        return [
            Write(path, removes=True),
            write._replace(path=resolve(directory, moved[1]), renamed_from=path, age="absent"),
        ]
    return [write]


def _lines_marked(sign: str, body: str) -> str:
    return "".join(f"{line[1:]}\n" for line in body.split("\n") if line.startswith(sign))
