"""Running an agent's client as a plain model: one answer, with no hooks, and as few tools as it allows."""

import json
from pathlib import Path

from gitlessons.model.errors import LessonsError
from gitlessons.model.record import Record

CLIENTS = ("claude", "codex", "gemini")
_ANSWER_KEYS = {"claude": "result", "gemini": "response"}
_CODEX_FEATURES = ("hooks", "shell_tool", "view_image", "multi_agent", "goals")


class Call(Record):
    command: list[str]
    input: str
    variables: dict[str, str]


def call(model: str, instructions: str, text: str, folder: str) -> Call:
    """`model` is a client or a shell command, and `folder` the empty one in which it will run."""
    whole = f"{instructions}\n\n{text}"
    if model == "claude":
        bare = ["--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence"]
        options = ["--system-prompt", instructions, "--model", "haiku", "--output-format", "json"]
        return Call(["claude", "-p", *bare, *options], text, {})
    if model == "codex":
        off = [word for feature in _CODEX_FEATURES for word in ("--disable", feature)]
        return Call(["codex", "exec", "--ephemeral", "--skip-git-repo-check", "-s", "read-only", *off, "-"], whole, {})
    return _gemini(whole, folder) if model == "gemini" else Call(["sh", "-c", model], whole, {})


def _gemini(text: str, folder: str) -> Call:
    """No option switches its hooks off, and it would read the file that a word such as @.env names."""
    Path(folder, ".gemini").mkdir()
    Path(folder, ".gemini/settings.json").write_text(json.dumps({"hooksConfig": {"enabled": False}}))
    Path(folder, "deny.toml").write_text('[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n')
    command = ["gemini", "-p", "Answer as asked above.", "--policy", "deny.toml", "-e", "none", "-o", "json"]
    return Call(command, text.replace("@", "\\@"), {"GEMINI_CLI_TRUST_WORKSPACE": "true"})


def answer_in(model: str, output: str) -> str:
    try:
        return str(json.loads(output)[_ANSWER_KEYS[model]]) if model in _ANSWER_KEYS else output
    except (ValueError, KeyError, TypeError) as error:
        raise LessonsError(f"the answer of {model} has an unknown shape") from error
