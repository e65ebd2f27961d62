import pytest

from tests.support.sandbox import Repo, copy_of

HOSTS = ["claude", "codex", "gemini", "copilot"]
RULES = [
    ["never push to main"],
    ["use pnpm, not npm"],
    ["never edit files in vendor/"],
    ["never write console.log in src/"],
    ["ask before running `mkdir`", "--command", "mkdir", "--level", "ask"],
    ["Keep functions small"],
    ["Mind the units in prices", "--when-path", "prices.txt"],
    ["Never say delve", "--reply", "delve"],
]


@pytest.fixture(scope="session")
def mixed_template(tmp_path_factory):
    repo = Repo.person(tmp_path_factory.mktemp("mixed")).start().with_remote()
    for host in (*HOSTS, "cursor"):
        (repo.home / f".{host}").mkdir()
    repo.init()
    repo.typed("approve", *(repo.propose(*rule) for rule in RULES), "--yes", "--keep-all")
    repo.git("push", "-q", "--no-verify")
    return repo


@pytest.fixture
def mixed(mixed_template, tmp_path):
    """Every agent was found at `init`, so each has hooks in the project's settings and in the person's."""
    return copy_of(mixed_template, tmp_path)
