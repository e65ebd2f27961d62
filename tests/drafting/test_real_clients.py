"""From a loose correction to a denied edit, through the real clients. Only the model is scripted."""

import json
import os
import shlex
import subprocess

import pytest
from gitlessons.model.lesson import INBOX

from tests.support.chat import with_status
from tests.support.real_client import edit, executable, run, say, shell, tool, write
from tests.support.sandbox import BIN
from tests.support.terminal_client import interactive
from tests.support.tools import needs_npm

CORRECTION = "ugh, I told you, that console.log junk again. it keeps ending up in prod"
PROPOSAL = {
    "rule": "Never add console.log to the app's code",
    "quote": CORRECTION,
    "examples": {
        "violates": [{"write": "src/cart.js", "content": "console.log(cart)\n"}],
        "fine": [{"write": "scripts/seed.js", "content": "console.log('seeded')\n"}],
    },
}
# It gets its own examples right, and misses the edit that the person complained of.
TOO_NARROW = [{"text": {"contains": ["console.log"], "in": ["src/cart.js"]}}]
REPAIRED = [{"text": {"contains": ["console.log"], "in": ["src/"]}}]
SERVER = json.dumps({"mcpServers": {"lessons": {"command": "git", "args": ["lessons", "mcp"]}}})
CLAUDE = ["--permission-mode", "default", "--allowedTools", "Write,Edit,mcp__lessons,Bash(git lessons:*)"]
CODEX = ["-a", "never", "-s", "workspace-write"]


def by_claudes_tool(checks):
    return tool("mcp__lessons__lesson_propose", PROPOSAL | {"checks": checks})


def by_codexs_tool(checks):
    return tool("lesson_propose", PROPOSAL | {"checks": checks}, namespace="mcp__lessons")


def by_command(checks):
    as_json = ["--checks", json.dumps(checks), "--examples", json.dumps(PROPOSAL["examples"])]
    return shell(shlex.join(["git", "lessons", "propose", PROPOSAL["rule"], "--quote", CORRECTION, *as_json]))


@pytest.fixture
def with_codex(plain):
    repo = plain.with_remote().init("--agent", "claude", "--agent", "codex")
    with (repo.path / ".codex/config.toml").open("a") as settings:
        settings.write("required = true\n")  # the scripted model is quicker than the server's start
    repo.write({repo.home / ".bash_profile": f'PATH="{BIN}:$PATH"\n'})  # Codex starts login shells
    return repo


@pytest.mark.parametrize(
    ("client", "proposes", "args"),
    [
        pytest.param("claude", by_claudes_tool, ["--mcp-config", SERVER, *CLAUDE], marks=needs_npm("claude")),
        pytest.param("claude", by_command, CLAUDE, marks=needs_npm("claude")),
        pytest.param("codex", by_codexs_tool, CODEX, marks=needs_npm("codex")),
        pytest.param("codex", by_command, CODEX, marks=needs_npm("codex")),
    ],
)
def test_a_loose_correction_a_rejected_check_a_repair_and_a_yes_deny_an_edit(with_codex, client, proposes, args):
    repo = with_codex
    steps = [write("src/pay.js", "console.log(card)\n"), say("Payments are in.")]
    steps += [proposes(TOO_NARROW), proposes(REPAIRED), shell("ls -a .lessons"), say("Understood."), say("Noted.")]
    steps += [edit("src/app.js", "export {}", "console.log('up')"), say("That was refused.")]
    if client == "claude":
        steps.insert(-2, tool("Read", {"file_path": str(repo.path / "src/app.js")}))
    with interactive(repo, steps, *args, client=client) as terminal:
        terminal.type("Add payments.")
        terminal.wait_until_idle("Payments are in.")
        assert not terminal.model_saw("should outlast this task")
        terminal.type(CORRECTION)
        screen = terminal.wait_for('or later "yes, keep lesson')
        terminal.type("yes")
        terminal.wait_for("for this clone. To sign")
        terminal.type("Show a line at start-up.")
        terminal.wait_for("That was refused.")

    (lesson,) = repo.listed().values()
    assert terminal.model_saw("should outlast this task")
    assert terminal.model_saw("catch none of the actions that drew the correction")
    assert "block:adding`console.log`" in screen and "Replay:" in screen and "areminder:" not in screen
    assert (lesson["status"], lesson["checks"]) == ("kept", REPAIRED)
    assert (repo.path / "src/app.js").read_text() == "export {}\n"
    assert PROPOSAL["rule"] in json.dumps(terminal.model.requests[-1]).rpartition("console.log('up')")[2]
    was_in_a_sandbox = terminal.model_saw(os.path.basename(INBOX))
    assert was_in_a_sandbox == ((client, proposes) == ("codex", by_command)) and not (repo.path / INBOX).exists()


@needs_npm("claude")
def test_words_typed_with_a_refusal_ask_the_agent_to_read_them(repo):
    """The client hands over what a hook said in the background with the result of the next call."""
    steps = [shell("touch made"), shell("sleep 1"), say("Understood.")]
    with interactive(repo, steps, "--permission-mode", "default", "--allowedTools", "Bash(sleep 1)") as terminal:
        terminal.type("Make a file.")
        terminal.wait_for("Do you want to proceed?")
        terminal.child.send("\x1b[A")
        terminal.child.send("\t")
        terminal.wait_for("what to do differently")
        terminal.type(CORRECTION)
        terminal.wait_for("Understood.")
    assert terminal.model_saw("should outlast this task") and terminal.model_saw("as they declined a call")


@needs_npm("codex")
def test_a_yes_that_a_program_adds_to_a_persons_codex_session_keeps_nothing(with_codex):
    repo = with_codex
    with interactive(repo, [], *CODEX, client="codex") as terminal:
        terminal.type("No! Never use npm here, use pnpm.")
        terminal.wait_for('or later "yes, keep lesson')
        (lesson,) = repo.listed()
        (transcript,) = repo.home.glob(".codex/sessions/**/*.jsonl")
        session = json.loads(transcript.read_text().partition("\n")[0])["payload"]["id"]
        queue = [executable("codex"), "queue", "--thread", session, "--message", "yes"]
        subprocess.run(queue, cwd=repo.path, env=terminal.env, check=True, capture_output=True)
        terminal.wait_for("so it does not count")

    run("codex", repo.path, f"yes, keep lesson {lesson}", [], [BIN], repo.home, args=["resume", session])
    assert f"keep lesson {lesson}" in transcript.read_text() and with_status(repo, "kept") == []
