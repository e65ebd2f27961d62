"""The product as users get it: built and installed outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.docs.pages import installers_in
from tests.docs.player import README, Player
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


@pytest.fixture(scope="module")
def places(source):
    """What an installer can be given: the clone, as in the README, a built wheel and a git URL."""
    wheels = source.home / "wheels"
    source.run(sys.executable, "-m", "uv", "build", "--quiet", "--python", sys.executable, "--out-dir", wheels)
    (wheel,) = wheels.glob("*.whl")
    return {"clone": ".", "wheel": wheel, "git": f"git+file://{source.path}"}


@pytest.mark.parametrize(
    ("installer", "place"), [("pipx", "clone"), ("pipx", "wheel"), ("pipx", "git"), ("uv", "wheel"), ("uv", "git")]
)
def test_the_story_in_the_readme_runs_from_an_installation(source, places, tmp_path, installer, place):
    (line,) = (line for line in installers_in(README[0].read_text()) if line.startswith(installer))
    command = [places[place] if word == "." else word for word in line.split()]
    programs = tmp_path / "installer-home/.local/bin"
    person = Repo.person(tmp_path, "installer", [programs])
    settings = {"PIPX_DEFAULT_BACKEND": "pip", "UV_PYTHON": sys.executable}
    person.at(source.path).run(sys.executable, "-m", *command, env=INDEX | settings)

    player = Player(tmp_path, [programs])
    player.check(README)

    assert player.you.git("config", "lessons.hook").out.startswith(str(person.home))
    assert "_git_lessons" in person.lessons("completion", "bash").out
    if installer == "uv":
        person.write({person.home / ".local/share/man/man1/git-lessons.1": person.lessons("manual").out})
    if shutil.which("man"):
        assert "EXIT STATUS" in person.lessons("--help").out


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
