"""`install` and `doctor` on the entries that release a38e072 wrote."""

import json
import subprocess

import pytest
from gitlessons.hosts.table import HOSTS

from tests.state.test_release_a38e072 import AGENTS, FROZEN, add_hook_scripts, fire, shell_call
from tests.support import real_client
from tests.support.sandbox import Repo
from tests.support.tools import NPM_PATH, needs_npm

pytestmark = pytest.mark.slow

THEIRS = {"hooks": [{"type": "command", "command": "./mine"}]}


@pytest.fixture
def old(tmp_path):
    """With the release's entries in the person's own settings too."""
    repo = Repo.person(tmp_path)
    repo.git("clone", "-q", FROZEN / "repository.bundle", ".")
    for name in AGENTS:
        row = HOSTS[name]
        text = (repo.path / row.project_hooks).read_text()
        if name not in ("claude", "gemini"):
            text = text.replace(f'\\" {name}', f'\\" {name} user')
        repo.write({repo.home / row.home / row.user_hooks: text})
    return repo


def test_doctor_names_old_entries_and_install_updates_them_unasked(old):
    add_hook_scripts(old)
    before = old.lessons("doctor", code=1).out
    assert "fires from .git/hooks/pre-push, but is out of date" in before
    for title in (HOSTS[name].title for name in AGENTS if name != "cursor"):
        assert f"{title}: the hooks in the project settings are edited or out of date" in before
        assert f"{title}: the hooks in the user settings are edited or out of date" in before
    assert "broken Cursor: the hooks in the project settings are out of date" in before
    assert "Cursor: the hook answers" not in before

    said = old.lessons("install").text

    assert "Brought the entries in ~/.gemini/settings.json up to date" in said
    assert "skips a changed hook" not in said
    assert "out of date" not in old.lessons("doctor").out
    assert "Brought" not in old.lessons("install").text
    for agent in AGENTS.values():
        assert "No terraform apply" in str(fire(old, agent, agent.before_tool, **shell_call(agent, "terraform apply")))


@pytest.mark.parametrize("name", ["claude", "gemini"])
def test_an_old_entry_beside_a_new_one_hears_a_call_once(old, name):
    """Their texts differ, so the client runs both."""
    agent = AGENTS[name]
    call = shell_call(agent, "terraform apply")
    old.lessons("install")
    assert "No terraform apply" in str(fire(old, agent, agent.before_tool, **call))
    old.git("checkout", agent.settings)
    assert not fire(old, agent, agent.before_tool, **call)


def test_install_says_when_codex_has_to_trust_an_entry_again(old):
    path = old.path / ".codex/hooks.json"
    path.write_text(path.read_text().replace('"timeout": 30', '"timeout": 5'))
    assert "Codex skips a changed hook" in old.lessons("install", "--agent", "codex").text


def hashes_that_codex_trusts_by(repo):
    env = real_client.prepare("codex", repo.path, repo.home, "http://127.0.0.1:9", NPM_PATH)
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(repo.path)]}},
    ]
    argv = [*real_client._unshare(), real_client.executable("codex"), "app-server"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(argv, cwd=repo.path, env=env, text=True, **pipes) as server:
        print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
        answer = next(row for row in map(json.loads, server.stdout) if row.get("id") == 2)
    (listed,) = answer["result"]["data"]
    return {hook["key"]: hook["currentHash"] for hook in listed["hooks"]}


@needs_npm("codex")
def test_codex_still_trusts_our_entries_and_the_persons_own(old):
    path = old.path / ".codex/hooks.json"
    settings = json.loads(path.read_text())
    settings["hooks"]["PreToolUse"].append(THEIRS)
    path.write_text(json.dumps(settings))
    before = hashes_that_codex_trusts_by(old)

    old.lessons("install", "--agent", "codex")

    assert "commandWindows" in path.read_text() and f"{path}:pre_tool_use:1:0" in before
    assert before.items() <= hashes_that_codex_trusts_by(old).items()


@needs_npm("codex")
def test_doctor_expects_the_hashes_that_codex_does(old):
    old.lessons("install", "--agent", "codex")
    old.git("worktree", "add", "-q", old.path.parent / "linked")
    linked = old.at(old.path.parent / "linked")
    hashes = hashes_that_codex_trusts_by(linked)
    assert "have trusted the hooks" in linked.lessons("doctor", code=None).out

    of_project = {key: digest for key, digest in hashes.items() if key.startswith(f"{old.path}/")}
    states = (f'[hooks.state."{key}"]\ntrusted_hash = "{digest}"\n' for key, digest in of_project.items())
    old.write({old.home / ".codex/config.toml": "".join(states)})

    assert "note   Codex:" not in old.lessons("doctor", code=None).out
    assert "have trusted the hooks" not in linked.lessons("doctor", code=None).out


def test_install_lets_claude_code_go_on_without_the_reports_of_calls(old):
    old.lessons("install")
    for path in (old.path / ".claude/settings.json", old.home / ".claude/settings.json"):
        hooks = json.loads(path.read_text())["hooks"]
        in_background = {event for event, (group,) in hooks.items() if group["hooks"][0].get("async")}
        assert in_background == {"PermissionRequest", "PostToolUse", "PostToolUseFailure", "PostToolBatch"}
