"""The `tool` check: certain tools of an agent, or the tools of certain MCP servers, must not be called."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from gitlessons.model.actions import Action, Tool
from gitlessons.model.findings import Match
from gitlessons.model.lesson import Document

_RENAMED = {"task": "agent"}  # Claude Code has called its subagent tool both


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, Tool):
        return
    name = action.name.lower()
    server, _, short = name.removeprefix("mcp__").partition("__") if name.startswith("mcp__") else ("", "", name)
    wanted = (_RENAMED.get(pattern.lower(), pattern.lower()) for pattern in check.get("tools", []))
    by_name = any(
        fnmatchcase(spelling, pattern) for pattern in wanted for spelling in (_RENAMED.get(name, name), short)
    )
    # A plugin or a connector adds words to its server's name, as in plugin_acme_github.
    by_server = server and any(each == "*" or _words(each) in _words(server) for each in check.get("servers", []))
    if by_name or by_server:
        yield Match(f"calls the tool {action.name}", f"tool:{action.name}", "Do without it, or ask the person.")


def _words(name: str) -> str:
    return f"_{re.sub(r'[-_ .]+', '_', name.lower())}_"
