"""The marked block in AGENTS.md, for agents that have no hooks."""

import re
from pathlib import Path

from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.marks import BLOCK, BLOCK_END, BLOCK_START
from gitlessons.model.text import plain
from gitlessons.state import store

FILE = "AGENTS.md"
_OPENING = (
    "## Lessons\n\nRules that a person approved. Follow them. To change one, use `git lessons`, not this block.\n"
)


def block(workspace: Workspace) -> str:
    """As they were signed. What is personal, or tighter in this clone alone, is not the team's."""
    ledger = workspace.ledger
    standings = (*ledger.standings.values(), *ledger.linked)
    contents = (v.content for each in standings for v in each.in_force if v not in each.unpublished)
    lines = dict.fromkeys(_line(content) for content in contents if "skill" not in content)
    return "\n".join([BLOCK_START, "", _OPENING, *lines, "", BLOCK_END])


def _line(content: Document) -> str:
    agents = [name for name in content["binds"] if name not in ("everyone", "agents")]
    notes = [f"{key.capitalize()}: {content[key]}" for key in ("why", "instead") if key in content]
    notes += [f"Only for {', '.join(agents)}."] if agents == content["binds"] else []
    text = plain(content["rule"] + (f" ({' '.join(notes)})" if notes else ""))
    # Markup could end the block or hide what follows, and an agent would load the file that @path names.
    return "- " + re.sub(r"(`[^`]*`)|(<|(?<!\S)@)", lambda found: found[1] or f"\\{found[2]}", text)


def updated(workspace: Workspace) -> bytes:
    old = _bytes(workspace).decode(errors="surrogateescape")
    newline = "\r\n" if "\r\n" in old else "\n"
    new = block(workspace).replace("\n", newline)
    marks = re.findall(rf"(?m)^\ufeff?({re.escape(BLOCK_START)}|{re.escape(BLOCK_END)})", old)
    if marks not in ([], [BLOCK_START, BLOCK_END]) or "\0" in old:
        problem = "is not UTF-8 text" if "\0" in old else "has marks of ours that do not pair up"
        raise LessonsError(f"{FILE} {problem}", "correct it, then run: git lessons export")
    if marks:
        return re.sub(BLOCK, lambda _: new, old).encode(errors="surrogateescape")
    gap = newline * (2 - old.endswith("\n")) if old else ""
    return (old + gap + new + newline).encode(errors="surrogateescape")


def _bytes(workspace: Workspace) -> bytes:
    path = Path(workspace.clone.root, FILE)
    return path.read_bytes() if path.exists() else b""


def is_current(workspace: Workspace) -> bool:
    return updated(workspace) == _bytes(workspace)


def write(workspace: Workspace) -> None:
    path = Path(workspace.clone.root, FILE).resolve()  # it is often a link to CLAUDE.md
    if not path.is_relative_to(workspace.clone.root) or path.is_relative_to(workspace.clone.common):
        raise LessonsError(f"{FILE} is a link to a file outside the work tree", "make it a file of its own")
    store.replace_file(str(path), updated(workspace))


def refresh(workspace: Workspace) -> list[str]:
    """Once there is a block, it follows every decision. Returns what to tell the person."""
    try:
        if BLOCK_START.encode() not in _bytes(workspace) or is_current(workspace):
            return []
        write(workspace)
    except (LessonsError, OSError) as error:
        return [f"note: the lessons in {FILE} are out of date: {error}"]
    return [f"Updated the lessons in {FILE}; commit that too"]
