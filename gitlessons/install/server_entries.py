"""Our MCP server in an agent's settings.

An entry of that name which someone has changed is left as it is.
"""

import re
import tomllib

from gitlessons.install import json_edit
from gitlessons.install.json_edit import parsed

NAME = "lessons"
SERVER = {"command": "git", "args": ["lessons", "mcp"]}

_TABLE = f'[mcp_servers.{NAME}]\ncommand = "git"\nargs = ["lessons", "mcp"]\n'


class JsonServer:
    def put(self, text: str) -> str:
        if _is_flat(parsed(text)):
            return text if NAME in parsed(text) else json_edit.add(text, [], NAME, SERVER)
        if "mcpServers" not in parsed(text):
            text = json_edit.add(text, [], "mcpServers", {})
        if NAME in parsed(text)["mcpServers"]:
            return text
        return json_edit.add(text, ["mcpServers"], NAME, SERVER)

    def take(self, text: str) -> str:
        servers = parsed(text).get("mcpServers", {})
        if parsed(text).get(NAME) == SERVER:
            return json_edit.remove(text, [NAME])
        if servers.get(NAME) != SERVER:
            return text
        return json_edit.remove(text, ["mcpServers", NAME] if len(servers) > 1 else ["mcpServers"])


def _is_flat(settings: dict[str, object]) -> bool:
    """Copilot takes servers at the top of the file too, but only while it has no mcpServers."""
    are_servers = (
        isinstance(each, dict) and each.keys() & {"command", "url"} for each in settings.values()
    )
    return bool(settings) and all(are_servers)


class TomlServer:
    """The table goes last, since it takes in every key that follows it."""

    def put(self, text: str) -> str:
        newline = "\r\n" if "\r\n" in text else "\n"
        table = _TABLE.replace("\n", newline)
        if not text:
            return table
        gap = newline if text.endswith("\n") else newline * 2
        return _if_valid(text + gap + table, text)

    def take(self, text: str) -> str:
        if tomllib.loads(text).get("mcp_servers", {}).get(NAME) != SERVER:
            return text
        table = r"\r?\n".join(map(re.escape, _TABLE.split("\n")))
        return _if_valid(re.sub(rf"(?m)(?:^\r?\n)?^{table}", "", text), text)


def _if_valid(new: str, old: str) -> str:
    """It is not if there is such a server already, or if the servers are in an inline table."""
    try:
        tomllib.loads(new)
    except tomllib.TOMLDecodeError:
        return old
    return new
