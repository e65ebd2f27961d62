"""Our MCP server in an agent's settings. An entry of that name which someone has changed is left as it is."""

import tomllib

from gitlessons.install import json_edit
from gitlessons.install.json_edit import parsed

NAME = "lessons"
SERVER = {"command": "git", "args": ["lessons", "mcp"]}


class JsonServer:
    def put(self, text: str) -> str:
        if "mcpServers" not in parsed(text):
            text = json_edit.add(text, [], "mcpServers", {})
        return text if NAME in parsed(text)["mcpServers"] else json_edit.add(text, ["mcpServers"], NAME, SERVER)

    def take(self, text: str) -> str:
        servers = parsed(text).get("mcpServers", {})
        if servers.get(NAME) != SERVER:
            return text
        return json_edit.remove(text, ["mcpServers", NAME] if len(servers) > 1 else ["mcpServers"])


class TomlServer:
    def put(self, text: str) -> str:
        import tomlkit

        if NAME in tomllib.loads(text).get("mcp_servers", {}):
            return text
        document = tomlkit.parse(text)
        document.setdefault("mcp_servers", tomlkit.table(is_super_table=True))[NAME] = SERVER
        return tomlkit.dumps(document)

    def take(self, text: str) -> str:
        import tomlkit

        if tomllib.loads(text).get("mcp_servers", {}).get(NAME) != SERVER:
            return text
        document = tomlkit.parse(text)
        document.setdefault("mcp_servers").pop(NAME)
        rest = tomlkit.dumps(document).rstrip()
        return rest + ("\r\n" if "\r\n" in text else "\n") * bool(rest)
