"""Verifying that the SKILL.md files which agents read say what was sealed."""

from collections.abc import Iterator

from gitlessons.files.reader import MAX_BYTES
from gitlessons.hosts import skill
from gitlessons.model.findings import Problem
from gitlessons.repo.blobs import cat_objects, files_at
from gitlessons.repo.git import Git
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.verify.policy import SYNC_HINT


def skill_problems(tree: ProposedTree, tip: str) -> Iterator[Problem]:
    wanted = _signed_texts(tree)
    texts = _texts_at(tree.sealed_files.git, tip)
    for path in sorted(wanted.keys() | texts.keys()):
        if path in wanted and texts.get(path) != wanted[path]:
            if path in texts:
                message = "This file differs from the skill that was signed."
            else:
                message = "This file is missing, though its skill is signed."
            hint = f"{SYNC_HINT}. To change a skill: git lessons skills write"
            yield Problem("skill", message, hint, path)
        elif path not in wanted and skill.id_marked_in(texts[path]):
            message = "This file belongs to no skill that is in force for the project."
            yield Problem("skill", message, SYNC_HINT, path)


def _signed_texts(tree: ProposedTree) -> dict[str, str]:
    texts = {}
    for version in tree.versions.values():
        is_active_skill = version.status == "active" and version.may_have("skill")
        if is_active_skill and skill.scope_of(version.content) == "project":
            for path in skill.paths_of(version.content):
                texts[path] = skill.rendered(version.content).replace("\r\n", "\n")
    return texts


def _texts_at(git: Git, tip: str) -> dict[str, str]:
    found = files_at(git, tip, *set(skill.FOLDERS.values()))
    blobs = {path: blob for path, blob in found.items() if skill.is_rendered_path(path) and blob}
    contents = cat_objects(git, blobs.values(), MAX_BYTES)
    return {
        path: (contents[blob] or b"").decode(errors="replace").replace("\r\n", "\n")
        for path, blob in blobs.items()
    }
