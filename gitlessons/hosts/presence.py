"""Telling an agent's shell from a person's."""

import os

from gitlessons.model.actor import Actor

_MARKS = {
    "COPILOT_CLI": "copilot",
    "COPILOT_AGENT_SESSION_ID": "copilot",
    "CURSOR_AGENT": "cursor",
    "CLAUDECODE": "claude",
    "CLAUDE_CODE_SESSION_ID": "claude",
    "CODEX_THREAD_ID": "codex",
    "CODEX_SESSION_ID": "codex",
    "CODEX_CI": "codex",
    "GEMINI_CLI": "gemini",
    "GEMINI_CLI_IN_SHELL": "gemini",
    "AI_AGENT": "agent",
}
_SESSIONS = {"claude": "CLAUDE_CODE_SESSION_ID", "codex": "CODEX_SESSION_ID", "copilot": "COPILOT_AGENT_SESSION_ID"}


def agent_mark() -> str | None:
    """The variable that shows an agent started this process. Its absence proves nothing: the key does."""
    return next((name for name in _MARKS if os.environ.get(name)), None)


def running_agent() -> str | None:
    mark = agent_mark()
    return _MARKS[mark] if mark else None


def running_session() -> str | None:
    """The session whose shell this is, by the id that its hook payloads carry."""
    return os.environ.get(_SESSIONS.get(running_agent() or "", ""))


def running_actor() -> Actor:
    return Actor(running_agent(), running_session() or "")


def without_agent_marks() -> dict[str, str]:
    """This environment, for a process that is no part of the agent's session."""
    return {name: value for name, value in os.environ.items() if name not in _MARKS and name != "CLAUDE_PROJECT_DIR"}


def marked_as(agent: str) -> dict[str, str]:
    """This environment, for a process that acts for the agent but is none of its session's."""
    return without_agent_marks() | {next(name for name, host in _MARKS.items() if host == agent): "1"}
