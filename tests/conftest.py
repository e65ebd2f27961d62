import signal

import pytest
from hypothesis import settings

from tests.support.sandbox import Repo, copy_of

pytest_plugins = ["tests.support.agent_fixtures", "tests.support.team_fixtures"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

RULES = {
    "push": "never push to main",
    "npm": "use pnpm, not npm",
    "vendor": "never edit files in vendor/",
    "log": "never write console.log in src/",
    "reminder": "Keep functions small",
}


def pytest_collection_modifyitems(items):
    for item in items:
        starts_a_client = any("npm" in mark.kwargs["reason"] for mark in item.iter_markers("skipif"))
        if starts_a_client:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def plain(tmp_path):
    """A repository with one commit and no lessons."""
    return Repo.person(tmp_path).start()


@pytest.fixture(scope="session")
def founded_template(tmp_path_factory):
    repo = Repo.person(tmp_path_factory.mktemp("founded")).start().with_remote().init()
    repo.git("push", "-q")
    return repo


@pytest.fixture(scope="session")
def taught_template(founded_template, tmp_path_factory):
    repo = copy_of(founded_template, tmp_path_factory.mktemp("taught"))
    repo.ids = {name: repo.propose(rule) for name, rule in RULES.items()}
    repo.typed("approve", *repo.ids.values(), "--yes")
    repo.git("push", "-q", "--no-verify")
    return repo


@pytest.fixture
def repo(founded_template, tmp_path):
    """After `init`, pushed to a bare origin."""
    return copy_of(founded_template, tmp_path)


@pytest.fixture
def taught(taught_template, tmp_path):
    """With RULES in force and pushed; `ids` has their ids."""
    return copy_of(taught_template, tmp_path)
