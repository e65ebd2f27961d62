"""The SKILL.md files on this machine, and whether each still says what was signed."""

import os
from collections.abc import Iterator
from pathlib import Path

from gitlessons.hosts import skill
from gitlessons.model.findings import Problem
from gitlessons.state.clone import Clone
from gitlessons.trust.ledger import Ledger, LessonState


def text_of(path: Path) -> str:
    return path.read_text(errors="replace") if path.is_file() else ""


def copies_under(root: str) -> dict[Path, str]:
    """Each file of ours, with the id of its skill."""
    paths = (
        path
        for folder in sorted(set(skill.FOLDERS.values()))
        for path in Path(root, folder).glob("*/SKILL.md")
    )
    return {path: skill_id for path in paths if (skill_id := skill.id_marked_in(text_of(path)))}


def is_edited(path: Path, state: LessonState) -> bool:
    signed = (
        skill.rendered(version.content)
        for version in state.versions
        if skill.is_skill(version.content)
    )
    return text_of(path) not in signed


def drifted(clone: Clone, ledger: Ledger) -> Iterator[Problem]:
    """A committed file may rightly be an older version's, as on an old branch."""
    for path, skill_id in (
        copies_under(clone.root) | copies_under(os.path.expanduser("~"))
    ).items():
        if not (state := ledger.states.get(skill_id)):
            continue
        content = state.current.content
        is_local = not path.is_relative_to(clone.root) or skill.scope_of(content) == "private"
        if is_local and not state.in_force:
            fault = f"is still there, though its skill is {state.status}"
        elif skill.is_skill(content) and (
            text_of(path) != skill.rendered(content) if is_local else is_edited(path, state)
        ):
            fault = "differs from the skill that was signed"
        else:
            continue
        name = os.path.relpath(path, clone.root) if path.is_relative_to(clone.root) else str(path)
        yield Problem("skill", f"This file {fault}.", "put that right with: git lessons sync", name)
