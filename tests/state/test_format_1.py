"""What a user stored in format 1 opens, whole, in every later version. The data is frozen: never make it anew."""

import shutil
from pathlib import Path

import pytest

from tests.support.sandbox import Repo

pytestmark = pytest.mark.slow

FROZEN = Path(__file__).parents[1] / "data/format-1"
IN_HISTORY = {
    "never push to main": ("active", "block"),
    "use pnpm, not npm": ("active", "ask"),
    "never use em dashes in docs": ("active", "block"),
    "never edit go.sum": ("active", "block"),
    "never add Co-Authored-By": ("active", "block"),
    "Réponds en français 👩\u200d💻": ("active", "remind"),
    "avoid running sudo": ("active", "ask"),
    "never edit files in vendor/": ("active", "block"),  # by an approver who was then removed
    "never run yarn": ("retired", "block"),
    "": ("deleted", ""),
    "never read .env": ("proposed", "block"),
}
IN_THE_CLONES_STATE = {
    "never run terraform apply": ("active", "block"),  # seen on main before a force-push
    "never force push": ("active", "block"),  # unpublished
    "avoid running sudo": ("active", "block"),  # tightened
    "Keep functions small": ("proposed", "remind"),
    "Shout": ("rejected", "remind"),
}


@pytest.mark.parametrize("with_state", [False, True])
def test_the_frozen_repository_reads_as_it_was_written(tmp_path, with_state):
    repo = Repo.person(tmp_path)
    repo.git("clone", "-q", FROZEN / "repository.bundle", ".")
    if with_state:
        shutil.copytree(FROZEN / "state", repo.path / ".git/lessons")

    listed = {row["rule"]: (row["status"], row["level"]) for row in repo.listed().values()}

    assert listed == IN_HISTORY | (IN_THE_CLONES_STATE if with_state else {})
    assert "note:" not in repo.lessons("verify").text
    held = ["git push", "rm vendor/lib.js", "rm go.sum", "echo — > a.md", "git commit -m 'co-authored-by: x'"]
    assert [repo.shell(command).decision for command in (*held, "npm ci", "yarn")] == [*["deny"] * 5, "ask", None]
