"""Starter files that make CI and code review enforce the lessons."""

import os
from collections.abc import Iterable
from pathlib import Path

from gitlessons.files.resources import resource
from gitlessons.install import scripts
from gitlessons.repo.hook_slots import CLOSE, OPEN, content_of
from gitlessons.state import store
from gitlessons.state.clone import Clone

FILES = {
    "github": (".github/workflows/lessons.yml", "templates/github-workflow.yml"),
    "gitlab": (".gitlab/lessons.yml", "templates/gitlab-ci.yml"),
}
_CODEOWNERS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")


def write_ci(clone: Clone, service: str, source: str) -> str | None:
    """The path written, or None if a file is there: it may have been edited, so it stays."""
    name, template = FILES[service]
    if os.path.lexists(os.path.join(clone.root, name)):
        return None
    store.replace_file(
        os.path.join(clone.root, name), resource(template).replace("@SOURCE@", source).encode()
    )
    return name


def write_codeowners(clone: Clone, owners: Iterable[str]) -> str:
    """Our lines go last, where they win over earlier patterns."""
    name = next(
        (name for name in _CODEOWNERS if os.path.isfile(os.path.join(clone.root, name))),
        "CODEOWNERS",
    )
    path = Path(clone.root, name)
    theirs = scripts.without_blocks(content_of(path))
    ours = (
        resource("templates/CODEOWNERS")
        .replace("@OWNERS@", " ".join(owners))
        .replace("@CODEOWNERS@", name)
    )
    gap = b"" if not theirs or theirs.endswith(b"\n") else b"\n"
    store.replace_file(str(path.resolve()), theirs + gap + OPEN + ours.encode() + CLOSE)
    return name
