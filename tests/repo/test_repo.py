import os
import re

import pytest
from gitlessons.repo.blobs import each_blob
from gitlessons.repo.commits import hash_files, store_files
from gitlessons.repo.diffs import blobs_at
from gitlessons.repo.git import Git, GitError

from tests.support.tools import PROJECT


@pytest.fixture
def git(plain, monkeypatch):
    monkeypatch.setattr(os, "environ", plain.env)
    return Git(str(plain.path))


def test_a_failure_names_the_git_command_and_not_an_option_before_it(git):
    with pytest.raises(GitError, match=r"^git checkout failed"):
        git.run("-c", "advice.detachedHead=false", "checkout", "nowhere")


def test_a_blob_is_called_missing_only_if_git_gives_no_other_cause(plain, git):
    with pytest.raises(GitError, match="is missing"):
        list(each_blob(git, ["1" * 40], 100))

    blob = plain.head("HEAD:README.md")
    plain.write({".git/config": "[broken"})
    with pytest.raises(GitError, match="bad config line"):
        list(each_blob(git, [blob], 100))


def test_files_are_hashed_together_as_they_would_be_one_by_one(plain, git):
    files = {name: f"{name}\r\n".encode() for name in ("a.yaml", '"b".yaml', "c\nd", "e\\n", "f\r", "ü ä")}
    plain.write({**files, ".gitattributes": "*.yaml text\n"})

    assert hash_files(git, list(files)) == store_files(git, files)
    assert hash_files(git, []) == {}


def test_more_paths_than_fit_on_a_command_line_are_looked_up(plain, git):
    absent = [f"src/{number:0200}" for number in range(40_000)]

    found = blobs_at(git, "HEAD", ["README.md", "src/app.js", *absent])

    assert [path for path, blob in found.items() if blob] == ["README.md", "src/app.js"]


def test_only_the_repo_package_gives_git_its_arguments():
    raw_call = re.compile(r"(?:git|Git\([^()]*\))\.(?:run|text|lines|ask)\(")
    sources = [path for path in (PROJECT / "gitlessons").rglob("*.py") if raw_call.search(path.read_text())]
    assert {path.parent.name for path in sources} == {"repo"}
