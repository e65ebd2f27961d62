"""Listings for someone who may not write to .git, or read some file."""

import os
import shutil

import pytest


@pytest.fixture
def unprivileged(taught):
    """Runs `git lessons` so that file modes hold, even for root."""
    prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    if prefix and (not shutil.which("setpriv") or taught.run(*prefix, "true", code=None).code):
        pytest.skip("root cannot give up its right to read everything here")
    yield lambda *args, **options: taught.run(*prefix, "git", "lessons", *args, **options)
    taught.run("chmod", "-R", "u+w", ".git")


def test_a_catalogue_that_cannot_be_renewed_is_not_shown(taught, unprivileged):
    taught.lessons("list")
    taught.run("chmod", "-R", "a-w", ".git")
    taught.write({".lessons/proposed/a.yaml": "rule: Think twice\n"})
    for args in (["list"], ["status"], ["show", "think"]):
        assert "Think twice" in unprivileged(*args).out


def test_status_promises_no_later_replay_where_none_can_be_kept(taught, unprivileged):
    taught.learn("never edit third/")
    taught.git("push", "--no-verify")
    taught.run("chmod", "-R", "a-w", ".git")
    taught.write({taught.home / "sitecustomize.py": "import gitlessons.proving.later as later\nlater._SECONDS = 0\n"})
    said = unprivileged("status", env={"PYTHONPATH": str(taught.home)}).err
    assert "no results can be kept" in said and "a later" not in said


def test_a_draft_that_may_not_be_read_is_reported_and_affects_no_other(taught, unprivileged):
    taught.write({".lessons/proposed/a.yaml": "rule: Think twice\n"})
    (taught.path / ".lessons/proposed/a.yaml").chmod(0)
    listed = unprivileged("list")
    assert "pnpm" in listed.out and ".lessons/proposed/a.yaml: you may not read it" in listed.err
