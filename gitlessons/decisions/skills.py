"""Drafts of skills, and the SKILL.md files that sealed ones are rendered to."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gitlessons.decisions import proposals
from gitlessons.decisions.drafts import save_private
from gitlessons.decisions.steps import Step, now
from gitlessons.decisions.workspace import Workspace
from gitlessons.files.reader import read_yaml
from gitlessons.model import skill
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.names import new_id, slug
from gitlessons.state import store

_FRONT_MATTER = re.compile(r"(?s)\A---[ \t]*\n(.*?)\n---[ \t]*\n")


def save_draft(workspace: Workspace, name: str, description: str, body: str, via: str) -> Document:
    """Under the name of a skill that is there already, this is a draft of its next version."""
    if not re.fullmatch(skill.NAME, name) or len(name) > skill.MAX_NAME:
        hint = f"use up to {skill.MAX_NAME} lower-case letters, digits and inner hyphens, as in release-notes"
        raise LessonsError(f"{name} cannot be a skill's name", hint)
    old = next(
        (item.content for item in workspace.skills if item.content["rule"] == name and item.status != "deleted"), {}
    )
    fields = {
        "id": old.get("id") or new_id(),
        "rule": name,
        "binds": ["agents"],
        "checks": [],
        "origin": {"via": via, "at": now()},
    }
    own = old.get("skill", {}) | {"description": " ".join(description.split()), "body": body.strip()}
    return save_private(workspace.clone, proposals.from_options(fields | {"skill": own})).content


def parts_of(text: str, source: str) -> tuple[Document, str]:
    """The front matter and the body of a SKILL.md."""
    found = _FRONT_MATTER.match(text)
    return (read_yaml(found[1].encode(), source).document, text[found.end() :]) if found else ({}, text)


def draft_of_procedure(workspace: Workspace, steps: list[str]) -> Document:
    words = (next((w for w in step.split()[::-1] if w[0] != "-"), "") for step in steps)
    stem = (
        slug(" ".join(dict.fromkeys(os.path.basename(word).partition(".")[0] for word in words)))[:36].strip("-")
        or "steps"
    )
    taken = {item.content["rule"] for item in workspace.skills}
    name = next(name for name in (stem, *(f"{stem}-{number}" for number in range(2, 999))) if name not in taken)
    description = f"Runs {', then '.join(steps)}. Use when the task calls for these steps."[:1024]
    lines = (f"{number}. `{step}`" for number, step in enumerate(steps, 1))
    body = (
        "Run these in order, and stop at the first that fails. Add the arguments that the task needs.\n\n"
        + "\n".join(lines)
    )
    return save_draft(workspace, name, description, body, "chat")


def _root(workspace: Workspace, scope: str) -> str:
    return os.path.expanduser("~") if scope == "account" else workspace.clone.root


def files_of(workspace: Workspace, content: Document, scope: str = "") -> list[Path]:
    return [Path(_root(workspace, scope or skill.scope_of(content)), path) for path in skill.paths_of(content)]


def _marked(path: Path) -> str:
    return skill.id_marked_in(path.read_text(errors="replace")) if path.is_file() else ""


def require_room(workspace: Workspace, step: Step, scope: str = "") -> None:
    """Nobody else's skill is overwritten."""
    if step.status != "active" or not skill.is_skill(step.content):
        return
    if not skill.paths_of(step.content):
        raise LessonsError(
            f"{step.content['rule']} cannot be a skill's name", "use lower-case letters, digits and hyphens"
        )
    was_shared = step.item.standing and skill.scope_of(step.item.standing.current.content) != "private"
    if was_shared and skill.scope_of(step.content) == "private":
        raise LessonsError(f"{step.item.name} is the team's already", "write a private one under another name")
    for path in files_of(workspace, step.content, scope):
        if os.path.lexists(path) and _marked(path) != step.item.id:
            raise LessonsError(f"{path} is there already, and is another skill", "move it away, or choose another name")


def committed_files(step: Step) -> dict[str, bytes | None]:
    """What a decision's commit writes and removes, besides the sealed file."""
    earlier = [version.content for version in step.item.standing.in_force] if step.item.standing else []
    old = [path for content in earlier if skill.scope_of(content) == "project" for path in skill.paths_of(content)]
    is_rendered = step.status == "active" and skill.scope_of(step.content) == "project"
    new = {path: skill.rendered(step.content).encode() for path in skill.paths_of(step.content)} if is_rendered else {}
    return {**dict.fromkeys(old), **new}


def render_here(workspace: Workspace, ids: set[str], scope: str = "") -> Iterator[Path]:
    """Bring the files that git does not track into line with what is in force, and give those that were written.

    An account's copy is made only for whoever asks for it with `scope`, and is then kept current.
    """
    for item in (item for item in workspace.items if item.id in ids and (item.is_skill or item.status == "deleted")):
        content = item.content if item.is_active else None
        copies = [path for place in ("account", "private") for path in _copies(workspace, place, item.id)]
        places = {scope, "account" * any(not path.is_relative_to(workspace.clone.root) for path in copies)}
        places = places - {"", "project"} | {skill.scope_of(content or {})} & {"private"}
        wanted = [path for place in places for path in files_of(workspace, content, place)] if content else []
        for path in (path for path in copies if path not in wanted and not _is_tracked(workspace, path)):
            path.unlink()
            with suppress(OSError):
                path.parent.rmdir()
        for path in (path for path in wanted if not path.is_file() or path.read_text() != skill.rendered(item.content)):
            store.replace_file(str(path), skill.rendered(item.content).encode())
            yield path
        if content and "private" in places:
            _exclude(workspace, skill.paths_of(content))


def _copies(workspace: Workspace, place: str, skill_id: str) -> list[Path]:
    folders = (Path(_root(workspace, place), folder) for folder in set(skill.FOLDERS.values()))
    return [path for folder in folders for path in folder.glob("*/SKILL.md") if _marked(path) == skill_id]


def _is_tracked(workspace: Workspace, path: Path) -> bool:
    return path.is_relative_to(workspace.clone.root) and bool(workspace.git.run("ls-files", "--", str(path)))


def _exclude(workspace: Workspace, paths: list[str]) -> None:
    file = Path(workspace.git.path("info/exclude"))
    lines = file.read_bytes().splitlines() if file.exists() else []
    missing = [line for path in paths if (line := f"/{path}".encode()) not in lines]
    store.replace_file(str(file), b"\n".join([*lines, *missing, b""]))
