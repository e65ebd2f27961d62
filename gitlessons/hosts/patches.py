"""The patches by which Codex, and Copilot with OpenAI's models, edit files."""

from gitlessons.model.actions import Action, Tool, Unseen, Write
from gitlessons.shell.world import World, resolve
from gitlessons.startup.on_use import re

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
    before = world.text(path)
    after = _applied(before, body)
    if after is None:
        write = Write(path, added, (removed,), partial=True)
    else:
        write = Write(path, after, (before,))
    if moved := re.search(r"(?m)^[ \t]*\*\*\* Move to: *(.+?)[ \t\r]*$", body):
        return [
            Write(path, removes=True),
            write._replace(path=resolve(directory, moved[1]), renamed_from=path, age="absent"),
        ]
    return [write]


def _lines_marked(sign: str, body: str) -> str:
    return "".join(f"{line[1:]}\n" for line in body.split("\n") if line.startswith(sign))


def _applied(text: str, body: str) -> str | None:
    """None if a hunk does not fit. As the clients do, this looks past spaces around a line."""
    lines, at = text.removesuffix("\n").split("\n"), 0
    for heading, old, new in _hunks(body):
        if heading:
            at = max(at, _place(lines, [heading], at) + 1)
        if not (old or new):
            continue
        at = _place(lines, old, at) if old else len(lines)
        if at < 0:
            return None
        lines[at : at + len(old)] = new
        at += len(new)
    return "\n".join(lines) + "\n"


def _hunks(body: str) -> list[tuple[str, list[str], list[str]]]:
    """Each with the line that its @@ names, the lines that it replaces, and the new ones."""
    hunks: list[tuple[str, list[str], list[str]]] = [("", [], [])]
    for line in body.strip("\n").split("\n"):
        if line.startswith("@@"):
            hunks.append((line.removeprefix("@@").strip(), [], []))
        elif not line.startswith("***"):
            _, old, new = hunks[-1]
            if not line.startswith("+"):
                old.append(line[1:])
            if not line.startswith("-"):
                new.append(line[1:])
    return [hunk for hunk in hunks if any(hunk)]


def _place(lines: list[str], wanted: list[str], start: int) -> int:
    """-1 if they are nowhere after `start`."""
    bare = [line.strip() for line in wanted]
    for at in range(start, len(lines) - len(wanted) + 1):
        if all(lines[at + step].strip() == line for step, line in enumerate(bare)):
            return at
    return -1
