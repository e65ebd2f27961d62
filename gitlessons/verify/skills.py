"""Verifying that the SKILL.md files which agents read say what was sealed."""

from collections.abc import Iterator

from gitlessons.files.reader import MAX_BYTES
from gitlessons.hosts import skill
from gitlessons.model.findings import Problem
from gitlessons.repo.objects import files_at, read_objects
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.verify.policy import SYNC_HINT


def skill_problems(tree: ProposedTree, tip: str) -> Iterator[Problem]:
    git = tree.sealed_files.git
    active = (
        v.content
        for v in tree.versions.values()
        if v.status == "active" and skill.scope_of(v.content) == "project"
    )
    wanted = {
        path: skill.rendered(content) for content in active for path in skill.paths_of(content)
    }
    found = files_at(git, tip, *set(skill.FOLDERS.values()))
    blobs = {path: blob for path, blob in found.items() if skill.is_rendered_path(path) and blob}
    contents = read_objects(git, blobs.values(), MAX_BYTES)
    texts = {
        path: (contents[blob] or b"").decode(errors="replace").replace("\r\n", "\n")
        for path, blob in blobs.items()
    }
    for path in sorted(wanted.keys() | texts.keys()):
        if path in wanted and texts.get(path) != wanted[path].replace("\r\n", "\n"):
            fault = (
                "differs from the skill that was signed"
                if path in texts
                else "is missing, though its skill is signed"
            )
            yield Problem(
                "skill",
                f"This file {fault}.",
                f"{SYNC_HINT}. To change a skill: git lessons skills write",
                path,
            )
        elif path not in wanted and skill.id_marked_in(texts[path]):
            yield Problem(
                "skill",
                "This file belongs to no skill that is in force for the project.",
                SYNC_HINT,
                path,
            )
