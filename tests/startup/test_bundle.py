"""The hook's bundle of compiled modules, in a copy of the program that these tests may change."""

import json
import os
import shutil
import sys
from pathlib import Path

import gitlessons
import pytest

from tests.gates.agent.test_before_tool import LISTING_MODULES
from tests.support.sandbox import PAYLOADS
from tests.support.waiting import until

LAUNCHERS = {
    "uv": "from gitlessons.gates.main import main; main()",
    "old pip": "import re; from gitlessons.gates.main import main; main()",
}
BUNDLE = f"hook.{sys.implementation.cache_tag}.bundle"
is_root = os.geteuid() == 0
pytestmark = pytest.mark.slow


class Copy:
    def __init__(self, repo, folder):
        self.repo, self.package, self.prefix = repo, folder / "gitlessons", []
        shutil.copytree(Path(gitlessons.__file__).parent, self.package, ignore=shutil.ignore_patterns("__pycache__"))
        self.bundle = self.package / "startup/__pycache__" / BUNDLE

    def make_read_only(self):
        self.repo.run("chmod", "-R", "a-w", self.package)
        self.prefix = ["setpriv", "--bounding-set=-dac_override"] if is_root else []
        if self.repo.run("env", *self.prefix, "true", code=None).code:
            pytest.skip("root cannot give up its right to write here")
        self.bundle = Path(f"{self.repo.home}/.cache/gitlessons{self.package}/startup/{BUNDLE}")

    def run(self, *args, **options):
        env = {"PYTHONPATH": str(self.package.parent)}
        return self.repo.run(*self.prefix, sys.executable, *args, env=env, **options)

    def make_bundle(self):
        self.run("-m", "gitlessons.startup.bundling")

    def loaded_for(self, tool, **given):
        payload = json.loads((PAYLOADS / "PreToolUse-bash.json").read_text())
        payload |= {"cwd": str(self.repo.path), "tool_name": tool, "tool_input": given}
        # Without site-packages, whose start-up files may import anything.
        done = self.run("-S", "-c", LISTING_MODULES, "claude", stdin=json.dumps(payload), code=1)
        assert "could not" not in done.out
        return set(done.err.split())

    def refusal(self, launcher="uv"):
        """The reason, and whether the parser was read from a file of its own."""
        payload = json.loads((PAYLOADS / "PreToolUse-bash.json").read_text())
        payload |= {"cwd": str(self.repo.path), "tool_input": {"command": 'echo "$HOME" && npm ci'}}
        done = self.run("-v", "-c", LAUNCHERS[launcher], "claude", stdin=json.dumps(payload))
        answer = json.loads(done.out)["hookSpecificOutput"]
        assert answer["permissionDecision"] == "deny"
        return answer["permissionDecisionReason"], f"{self.package}/shell/parser.py" in done.err


@pytest.fixture
def copy(taught, tmp_path):
    for _ in range(2):  # the copy has no schemas to build a snapshot with
        taught.shell("ls")
    return Copy(taught, tmp_path / "program")


@pytest.mark.parametrize("is_read_only", [False, True])
def test_a_call_without_a_bundle_has_one_made_and_later_calls_answer_alike_from_it(copy, is_read_only):
    if is_read_only:
        copy.make_read_only()
    reason, is_from_files = copy.refusal()
    assert is_from_files

    until(copy.bundle.exists)

    assert [copy.refusal(launcher) for launcher in LAUNCHERS] == [(reason, False)] * 2
    assert (copy.repo.home / ".cache").exists() == is_read_only


def test_everyday_calls_load_none_of_pythons_slow_modules(copy):
    copy.make_bundle()
    copy.repo.hook("UserPromptSubmit-typed")
    path = str(copy.repo.path / "src/a.py")
    lines = ["git status", "sed -n 1,40p a", "cat > b <<'END'\nText\nEND", "pytest -q | tail", "git commit -m Fix"]

    loaded = copy.loaded_for("Read", file_path=path) | copy.loaded_for("Write", file_path=path, content="a = 1")
    loaded = loaded.union(*(copy.loaded_for("Bash", command=line) for line in lines))

    assert "gitlessons.shell.parser" in loaded
    assert not loaded & {"collections", "contextlib", "functools", "operator", "re"}


def test_a_changed_source_file_takes_effect_at_once(copy):
    copy.make_bundle()
    source = copy.package / "kinds/command.py"
    source.write_text(source.read_text().replace("'runs' if", "'does' if"))

    assert "This does `npm ci`" in copy.refusal()[0]


def test_a_bundle_that_is_cut_short_is_not_used(copy):
    copy.make_bundle()
    whole = copy.bundle.read_bytes()
    copy.bundle.with_name(f"{BUNDLE}.claim").touch()  # so that none is made meanwhile
    for kept in (0, 3, 500, len(whole) - 1):
        copy.bundle.write_bytes(whole[:kept])

        assert copy.refusal()[1]


@pytest.mark.skipif(not is_root, reason="only root can give a file to another user")
def test_another_users_bundle_is_not_used(copy):
    copy.make_bundle()
    os.chown(copy.bundle, 12345, 12345)

    assert copy.refusal()[1]


def test_where_no_bundle_can_be_written_the_verdict_stands(copy):
    copy.bundle.parent.write_text("not a folder")
    (copy.repo.home / ".cache").write_text("nor is this")

    assert copy.refusal()[1]
