"""The hook's bundle of compiled modules, in a copy of the program that these tests may change."""

import json
import shutil
import sys
import time
from pathlib import Path

import gitlessons
import pytest

from tests.support.sandbox import PAYLOADS

LAUNCHERS = {
    "uv": "from gitlessons.gates.main import main; main()",
    "old pip": "import re; from gitlessons.gates.main import main; main()",
}


class Copy:
    def __init__(self, repo, folder):
        self.repo, self.package = repo, folder / "gitlessons"
        shutil.copytree(Path(gitlessons.__file__).parent, self.package, ignore=shutil.ignore_patterns("__pycache__"))
        self.bundle = (
            self.package / "startup/__pycache__" / f"gitlessons.shell.actions.{sys.implementation.cache_tag}.bundle"
        )

    def run(self, *args, stdin=""):
        return self.repo.run(sys.executable, *args, stdin=stdin, env={"PYTHONPATH": str(self.package.parent)})

    def make_bundle(self):
        self.run("-m", "gitlessons.startup.bundling")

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


def test_a_call_without_a_bundle_has_one_made_and_later_calls_answer_alike_from_it(copy):
    reason, is_from_files = copy.refusal()
    assert is_from_files

    deadline = time.monotonic() + 60
    while not (copy.bundle.exists() and copy.bundle.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.1)

    assert [copy.refusal(launcher) for launcher in LAUNCHERS] == [(reason, False)] * 2


def test_a_changed_source_file_takes_effect_at_once(copy):
    copy.make_bundle()
    source = copy.package / "kinds/command.py"
    source.write_text(source.read_text().replace("'runs' if", "'does' if"))

    assert "This does `npm ci`" in copy.refusal()[0]


@pytest.mark.parametrize("kept", [0, 3, 50_000])
def test_a_bundle_that_is_cut_short_is_not_used(copy, kept):
    copy.make_bundle()
    copy.bundle.write_bytes(copy.bundle.read_bytes()[:kept])

    assert copy.refusal()[1]


def test_where_no_bundle_can_be_written_the_verdict_stands(copy):
    copy.bundle.parent.write_text("not a folder")

    assert copy.refusal()[1]
