"""The product as users get it: built and installed outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.sandbox import Repo
from tests.support.tools import PROJECT

pytestmark = pytest.mark.slow

# Only how to reach the package index, which pip would otherwise read from this person's own settings.
INDEX = {
    name: value
    for name, value in os.environ.items()
    if name.startswith(("PIP_", "UV_", "SSL_CERT_")) or name.upper().endswith(("_PROXY", "_CA_BUNDLE"))
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository with the project as it is now, uncommitted changes included."""
    source = Repo.person(tmp_path_factory.mktemp("source"))
    names = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard", "-z"], cwd=PROJECT, text=True)
    for name in (name for name in names.split("\0") if (PROJECT / name).is_file()):
        (source.path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, source.path / name)
    source.git("init", "-q")
    source.commit()
    source.env |= INDEX
    return source


@pytest.mark.parametrize("installer", ["pipx", "uv"])
def test_the_story_runs_from_an_installation(source, tmp_path, installer):
    repo = Repo.person(tmp_path, programs=[tmp_path / "dev-home/.local/bin"]).start().with_remote()
    command = ["pipx", "install"] if installer == "pipx" else ["uv", "tool", "install", "--python", sys.executable]
    repo.at(source.path).run(sys.executable, "-m", *command, ".", env=INDEX | {"PIPX_DEFAULT_BACKEND": "pip"})
    if installer == "uv":
        repo.write({repo.home / ".local/share/man/man1/git-lessons.1": repo.lessons("manual").out})
    if shutil.which("man"):
        assert "EXIT STATUS" in repo.lessons("--help").out
    assert "_git_lessons" in repo.lessons("completion", "bash").out

    repo.typed("init")
    repo.lessons("propose", "never push to main")
    repo.typed("approve", "never-push")

    assert repo.git("config", "lessons.hook").out.startswith(str(tmp_path))
    assert repo.shell("git push").decision == "deny"
    repo.git("push", code=1)
    repo.typed("rollback", "never-push")
    repo.git("push")


def test_the_pre_commit_framework_runs_our_hooks_from_a_git_url(source, taught, tmp_path):
    taught.learn("never add Co-Authored-By")
    colleague = Repo.person(tmp_path, "colleague", programs=[])  # who has not installed gitlessons
    colleague.env |= INDEX
    colleague.git("clone", "-q", taught.path, ".")
    hooks = "[{id: lessons}, {id: lessons-commit-msg}]"
    config = f"repos: [{{repo: 'file://{source.path}', rev: '{source.head()}', hooks: {hooks}}}]"
    colleague.commit({".pre-commit-config.yaml": config})
    colleague.run(sys.executable, "-m", "pre_commit", "install", "-t", "pre-commit", "-t", "commit-msg")

    colleague.git("rm", "vendor/lib.js")
    assert "Lesson never-edit-files-in-vendor" in colleague.git("commit", "-m", "x", code=1).text
    colleague.git("reset", "--hard")
    assert "in the commit message" in colleague.commit({"a": "1"}, message="x\n\nCo-authored-by: y", code=1).text
    colleague.commit()
