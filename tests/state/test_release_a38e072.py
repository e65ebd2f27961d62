"""What release a38e072 stored, installed and documented works in every later version.

That release made the data, which is frozen: never make it anew. These tests use the programs only, never our modules.
"""

import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.sandbox import BIN, Answer, Repo, copy_of
from tests.support.tools import CONDA_BIN, needs_conda

pytestmark = pytest.mark.slow

FROZEN = Path(__file__).parents[1] / "data/release-a38e072"
LISTED = {
    "No terraform apply": ("active", "block"),
    "No pushes to release": ("active", "block"),
    "No commits on stable": ("active", "block"),
    "Leave vendor alone": ("active", "block"),
    "No console.log": ("active", "block"),
    "No WIP in messages": ("active", "block"),
    "No flattery": ("active", "block"),
    "No web fetches": ("active", "block"),
    "Test before publishing": ("active", "block"),
    "Document the schema": ("active", "block"),
    "Keep functions small": ("active", "remind"),
    "Ask before sudo": ("active", "block"),  # signed at ask, and tightened in the clone
    "No helm": ("active", "block"),  # unpublished
    "No curl": ("active", "block"),  # suspended, by a clock that was a century ahead
    "Never run kubectl delete": ("kept", "block"),
    "No yarn": ("retired", "block"),
    "No wget": ("proposed", "block"),  # shared
    "No rsync": ("proposed", "block"),  # private
    "No make clean": ("rejected", "block"),
}


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    repo = Repo.person(tmp_path_factory.mktemp("release"))
    origin = repo.path.parent / "origin.git"
    repo.git("clone", "-q", "--bare", FROZEN / "repository.bundle", origin)
    repo.git("clone", "-q", origin, ".")
    shutil.copytree(FROZEN / "state", repo.path / ".git/lessons")
    return repo


@pytest.fixture
def old(template, tmp_path):
    """The clone as the release left it, but for its git hooks."""
    return copy_of(template, tmp_path)


def test_every_lesson_is_listed_and_verifies(old):
    assert {row["rule"]: (row["status"], row["level"]) for row in old.listed().values()} == LISTED
    assert "note:" not in old.lessons("verify").text
    assert old.status() == ""


def test_the_skill_is_found(old):
    shown = old.lessons("skills", "show", "release").out
    assert "Tag the commit" in shown
    assert shown == (old.path / ".claude/skills/release/SKILL.md").read_text()


def test_the_active_lessons_hold_before_a_tool(old):
    refused = {
        "terraform apply": "No terraform apply",
        "git push origin HEAD:release": "No pushes to release",
        "git switch -c stable && git commit -m Work": "No commits on stable",
        "rm vendor/lib.js": "Leave vendor alone",
        "echo 'console.log(1)' > src/new.js": "No console.log",
        "git commit -m WIP": "No WIP in messages",
        "npm publish": "Test before publishing",
        "sudo ls": "Ask before sudo",
        "helm install shop": "No helm",
        "kubectl delete pod web": "Never run kubectl delete",
    }
    for command, rule in refused.items():
        answer = old.shell(command)
        assert answer.decision == "deny" and rule in answer.reason, command

    answer = old.hook("PreToolUse-mcp", tool_name="WebFetch", tool_input={"url": "https://example.com"})
    assert answer.decision == "deny" and "No web fetches" in answer.reason


def test_what_is_suspended_retired_proposed_rejected_or_obeyed_passes(old):
    for command in ("curl example.com", "yarn", "wget example.com", "rsync a b", "make clean"):
        assert old.shell(command).decision is None, command
    assert old.shell("make test && npm publish").decision is None


def test_the_suspended_lesson_holds_again_when_the_suspension_is_ended(old):
    old.typed("allow", "no-curl", "--for", "0")
    assert old.shell("curl example.com").decision == "deny"


def test_the_reply_and_the_changes_are_judged_at_the_end_of_a_turn(old):
    old.hook("UserPromptSubmit-typed", prompt="Add a table.")
    old.script_writes({"schema.sql": "create table orders ();\n"})

    answer = old.hook("Stop-plain", last_assistant_message="You are absolutely right.")

    assert answer.decision == "block"
    assert "No flattery" in answer.reason and "Document the schema" in answer.reason


class Agent(NamedTuple):
    settings: str
    shell_tool: str
    start: str = "SessionStart"
    prompt: str = "UserPromptSubmit"
    before_tool: str = "PreToolUse"
    after_tool: str = "PostToolUse"
    stop: str = "Stop"
    shell_result: dict | None = None


AGENTS = {
    "claude": Agent(".claude/settings.json", "Bash"),
    "codex": Agent(".codex/hooks.json", "Bash"),
    "copilot": Agent(".github/hooks/gitlessons.json", "Bash"),
    "gemini": Agent(
        ".gemini/settings.json",
        "run_shell_command",
        prompt="BeforeAgent",
        before_tool="BeforeTool",
        after_tool="AfterTool",
        stop="AfterAgent",
        shell_result={"llmContent": "Output: (empty)\nProcess Group PGID: 100"},
    ),
    "cursor": Agent(
        ".cursor/hooks.json",
        "Shell",
        start="sessionStart",
        prompt="beforeSubmitPrompt",
        before_tool="preToolUse",
        after_tool="postToolUse",
        stop="stop",
    ),
}


def fire(repo, agent, event, **fields):
    """Run the project's entry for this event in a shell, as the agent would."""
    (entry,) = json.loads((repo.path / agent.settings).read_text())["hooks"][event]
    if not re.fullmatch(entry.get("matcher", ".*"), fields.get("tool_name", "")):
        return Answer()
    (hook,) = entry.get("hooks", [entry])
    payload = {"hook_event_name": event, "session_id": "s", "cwd": str(repo.path)} | fields
    result = repo.run("sh", "-c", hook["command"], stdin=json.dumps(payload))
    return Answer(json.loads(result.out or "{}"))


def shell_call(agent, command):
    return {"tool_name": agent.shell_tool, "tool_input": {"command": command}, "tool_use_id": command}


@pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)
def test_an_agents_entries_brief_it_refuse_a_call_and_send_a_turn_back(old, agent):
    assert "Keep functions small" in str(fire(old, agent, agent.start))
    fire(old, agent, agent.prompt, prompt="Go on.")

    refusal = fire(old, agent, agent.before_tool, **shell_call(agent, "terraform apply"))
    assert "deny" in (refusal.decision, refusal.get("permission"))
    assert "No terraform apply" in str(refusal)

    script = shell_call(agent, "./script.sh")
    assert "deny" not in str(fire(old, agent, agent.before_tool, **script))
    old.write({"vendor/lib.js": "// changed\n"})
    fire(old, agent, agent.after_tool, **script, tool_response=agent.shell_result or {})

    sent_back = fire(old, agent, agent.stop, status="completed")
    assert sent_back.decision in ("block", "deny") or "followup_message" in sent_back
    assert "Leave vendor alone" in str(sent_back)


@pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)
def test_an_agents_entry_finds_a_program_that_is_not_on_the_path(old, agent):
    old.git("config", "lessons.hook", BIN / "git-lessons-hook")
    old.env["PATH"] = old.env["PATH"].partition(":")[2]

    refusal = fire(old, agent, agent.before_tool, **shell_call(agent, "terraform apply"))

    assert "No terraform apply" in str(refusal)


def test_the_mcp_entry_starts_the_server(old):
    server = json.loads((old.path / ".mcp.json").read_text())["mcpServers"]["lessons"]
    client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client}

    result = old.run(server["command"], *server["args"], stdin=json.dumps(request) + "\n")

    assert "tools" in json.loads(result.out)["result"]["capabilities"]


def add_hook_scripts(repo):
    shutil.copytree(FROZEN / "hooks", repo.path / ".git/hooks", dirs_exist_ok=True)


def add_hook_settings(repo):
    """Only git 2.54 and later run these."""
    repo.env["PATH"] = f"{CONDA_BIN}:{repo.env['PATH']}"
    repo.git("config", "include.path", FROZEN / "git-config")


@pytest.mark.parametrize("add_hooks", [add_hook_scripts, pytest.param(add_hook_settings, marks=needs_conda("git"))])
def test_the_git_hooks_refuse_commits_and_pushes(old, add_hooks):
    add_hooks(old)

    def refused_commit(files, message="Work"):
        text = old.commit(files, message=message, code=1).text
        old.git("reset", "-q", "--hard")
        return text

    assert "Leave vendor alone" in refused_commit({"vendor/lib.js": "// changed\n"})
    assert "No console.log" in refused_commit({"src/app.js": "console.log(1)\n"})
    assert "No WIP in messages" in refused_commit({"notes.txt": "one\n"}, message="WIP")

    old.commit({"schema.sql": "create table orders ();\n"})
    assert "Document the schema" in old.git("push", code=1).text
    old.commit({"CHANGELOG.md": "Orders\n"})
    assert "No pushes to release" in old.git("push", "origin", "HEAD:release", code=1).text
    old.git("push")

    old.git("switch", "-q", "-c", "stable")
    assert "No commits on stable" in refused_commit({"notes.txt": "one\n"})


def options_in(help_text):
    """Those that have a row of their own, and not those that a description mentions."""
    rows = re.findall(r"(?m)^  (-\S+(?: \S+)*)", help_text)
    return {word.rstrip(",") for row in rows for word in row.split()}


def test_every_documented_command_and_option_is_still_there(old):
    missing = []
    for line in (FROZEN / "commands.txt").read_text().splitlines():
        command = [word for word in line.split() if not word.startswith("-")]
        options = [word for word in line.split() if word.startswith("-")]
        offered = options_in(old.lessons(*command, "-h").out)
        missing += [(*command, option) for option in options if option not in offered]
    assert missing == []
