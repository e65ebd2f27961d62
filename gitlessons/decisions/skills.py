"""Drafts of skills, and the SKILL.md files that sealed ones are rendered to."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gitlessons.decisions import proposals
from gitlessons.decisions.drafts import save_private
from gitlessons.decisions.journal import set_aside
from gitlessons.decisions.skill_copies import copies_under, is_edited, text_of
from gitlessons.decisions.steps import Step, now
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.files.reader import read_yaml
from gitlessons.hosts import skill
from gitlessons.model.content import Content
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.model.names import new_id, slug
from gitlessons.repo import history, index
from gitlessons.repo.git import Git
from gitlessons.state import store

_FRONT_MATTER = re.compile(r"(?s)\A---[ \t]*\n(.*?)\n---[ \t]*\n")


def save_draft(workspace: Workspace, name: str, description: str, body: str, via: str) -> Content:
    """Under the name of a skill that is there already, this is a draft of its next version."""
    if not re.fullmatch(skill.NAME, name) or len(name) > skill.MAX_NAME:
        hint = f"use up to {skill.MAX_NAME} lower-case letters, digits and inner hyphens, as in release-notes"
        raise LessonsError(f"{name} cannot be a skill's name", hint)
    known = (item.content for item in workspace.skills if item.status != "deleted")
    old = next((content for content in known if content["rule"] == name), {})
    fields = {
        "id": old.get("id") or new_id(),
        "rule": name,
        "binds": ["agents"],
        "checks": [],
        "origin": {"via": via, "at": now()},
    }
    own = old.get("skill", {}) | {
        "description": " ".join(description.split()),
        "body": body.strip(),
    }
    return save_private(workspace.clone, proposals.from_options(fields | {"skill": own})).content


def parts_of(text: str, source: str) -> tuple[Document, str]:
    """The front matter and the body of a SKILL.md."""
    found = _FRONT_MATTER.match(text)
    return (
        (read_yaml(found[1].encode(), source).document, text[found.end() :])
        if found
        else ({}, text)
    )


def draft_of_procedure(workspace: Workspace, steps: list[str]) -> Content:
    words = (next((w for w in step.split()[::-1] if w[0] != "-"), "") for step in steps)
    named = slug(
        " ".join(dict.fromkeys(os.path.basename(word).partition(".")[0] for word in words))
    )
    stem = f"{named}-"[:37].rpartition("-")[0] or "steps"
    taken = {item.content["rule"] for item in workspace.skills}
    name = next(
        name
        for name in (stem, *(f"{stem}-{number}" for number in range(2, 999)))
        if name not in taken
    )
    description = f"Runs {', then '.join(steps)}. Use when the task calls for these steps."[:1024]
    lines = (f"{number}. `{step}`" for number, step in enumerate(steps, 1))
    body = (
        "Run these in order, and stop at the first that fails. Add the arguments that the task needs.\n\n"
        + "\n".join(lines)
    )
    return save_draft(workspace, name, description, body, "chat")


def files_of(workspace: Workspace, content: Content, scope: str = "") -> list[Path]:
    root = Path.home() if (scope or skill.scope_of(content)) == "account" else workspace.clone.root
    return [Path(root, path) for path in skill.paths_of(content)]


def require_room(workspace: Workspace, step: Step, scope: str = "") -> None:
    """Nobody else's skill is overwritten."""
    if step.status != "active" or not skill.is_skill(step.content):
        return
    if not skill.paths_of(step.content):
        raise LessonsError(
            f"{step.content['rule']} cannot be a skill's name",
            "use lower-case letters, digits and hyphens",
        )
    was_shared = step.item.state and skill.scope_of(step.item.state.current.content) != "private"
    if was_shared and skill.scope_of(step.content) == "private":
        raise LessonsError(
            f"{step.item.name} is the team's already", "write a private one under another name"
        )
    for path in files_of(workspace, step.content, scope):
        if os.path.lexists(path) and skill.id_marked_in(text_of(path)) != step.item.id:
            raise LessonsError(
                f"{path} is there already, and is another skill",
                "move it away, or choose another name",
            )


def committed_files(step: Step) -> dict[str, bytes | None]:
    """What a decision's commit writes and removes, besides the sealed file."""
    earlier = [version.content for version in step.item.state.in_force] if step.item.state else []
    old = [
        path
        for content in earlier
        if skill.scope_of(content) == "project"
        for path in skill.paths_of(content)
    ]
    is_rendered = step.status == "active" and skill.scope_of(step.content) == "project"
    new = (
        {path: skill.rendered(step.content).encode() for path in skill.paths_of(step.content)}
        if is_rendered
        else {}
    )
    return {**dict.fromkeys(old), **new}


def render_here(workspace: Workspace, ids: set[str], scope: str = "") -> Iterator[str]:
    """Bring the files that git does not track into line with what is in force, and say what was done.

    An account's copy is made only for whoever asks for it with `scope`, and is then kept current.
    """
    roots = [*history.worktree_roots(workspace.git), os.path.expanduser("~")]
    found = {path: id_ for root in roots for path, id_ in copies_under(root).items()}
    for item in (item for item in workspace.items if item.id in ids and item.state):
        copies = [
            path
            for path, id_ in found.items()
            if id_ == item.id and not _is_tracked(path, roots[:-1])
        ]
        wanted = _wanted(workspace, item, scope, copies) if item.is_active and item.is_skill else []
        for path in copies:
            if item.state and item.status != "deleted" and is_edited(path, item.state):
                yield f"note: your unsigned edit was kept in {set_aside(workspace.clone, str(path))}"
        for path in (path for path in copies if path not in wanted):
            path.unlink()
            with suppress(OSError):
                path.parent.rmdir()
            yield f"removed {path}"
        for path in (path for path in wanted if text_of(path) != skill.rendered(item.content)):
            store.replace_file(str(path), skill.rendered(item.content).encode())
            yield f"wrote {path}"


def _wanted(workspace: Workspace, item: Item, scope: str, copies: list[Path]) -> list[Path]:
    at_home = [path for path in copies if path.parents[3] == Path.home()]
    wanted = files_of(workspace, item.content, "account") if at_home or scope == "account" else []
    if skill.scope_of(item.content) != "private":
        return wanted
    _exclude(workspace, skill.paths_of(item.content))
    roots = {
        Path(workspace.clone.root),
        *(path.parents[3] for path in copies if path not in at_home),
    }
    return [
        *wanted,
        *(root / path for root in sorted(roots) for path in skill.paths_of(item.content)),
    ]


def _is_tracked(path: Path, work_trees: list[str]) -> bool:
    root = str(path.parents[3])
    return root in work_trees and bool(index.tracked(Git(root), str(path)))


def _exclude(workspace: Workspace, paths: list[str]) -> None:
    file = Path(workspace.git.path("info/exclude"))
    lines = file.read_bytes().splitlines() if file.exists() else []
    missing = [line for path in paths if (line := f"/{path}".encode()) not in lines]
    store.replace_file(str(file), b"\n".join([*lines, *missing, b""]))
