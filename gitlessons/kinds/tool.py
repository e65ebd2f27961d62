"""The `tool` check: certain tools of an agent, or of an MCP server, must not be called."""

from collections.abc import Callable, Iterator

from gitlessons.kinds.check import Check
from gitlessons.kinds.part import Part
from gitlessons.kinds.shared import schema
from gitlessons.kinds.shared.words import bare_name
from gitlessons.model import gates, wildcards
from gitlessons.model.actions import Tool
from gitlessons.model.content import Example
from gitlessons.model.facts import Work
from gitlessons.model.findings import Match, Subject
from gitlessons.model.record import TypedDict
from gitlessons.model.text import listing
from gitlessons.startup.on_use import fnmatch, re

_RENAMED = {"task": "agent"}  # the tool that starts a subagent has had both names


class Fields(TypedDict, total=False):
    tools: list[str]
    servers: list[str]


class ToolPart(Part):
    fields: Fields
    split_by = ("tools", "servers")
    judges = "tool"

    def covers_value(self, narrow: Part) -> bool:
        if self.field == "tools":
            return wildcards.includes(self.value, narrow.value)
        return self.value in (narrow.value, "*")

    def holds_value(self, narrow: Part) -> bool:
        return self.is_like(narrow) and fnmatch.fnmatchcase(
            narrow.value.lower(), self.value.lower()
        )

    def telling_words(self) -> list[str]:
        return bare_name(self.value)


class ToolCheck(Check):
    fields: Fields
    summary = "A call of an agent's tool"
    replayed_on = ("tool call",)
    can_hide_in_commands = False
    part_class = ToolPart

    @staticmethod
    def schema() -> schema.Schema:
        properties = {
            "tools": schema.field("texts", "Names of an agent's tools; * matches anything."),
            "servers": schema.field("texts", "Names of MCP servers, or * for all."),
        }
        return schema.fields(properties, one_of=properties)

    @staticmethod
    def forms() -> list[Fields]:
        return [{"tools": ["WebSearch"]}]

    def gates(self) -> list[str]:
        return [gates.TOOL]

    def triggers(self) -> list[str]:
        return ["Tool"]

    def matches(self, work: Work) -> Iterator[Match]:
        for action in work.actions:
            if isinstance(action, Tool) and self._bans(action.name.lower()):
                instead = "Do without it, or ask the person."
                yield Match(f"calls the tool {action.name}", Subject("tool", action.name), instead)

    def _bans(self, name: str) -> bool:
        server, short_name = "", name
        if name.startswith("mcp__"):
            server, _, short_name = name.removeprefix("mcp__").partition("__")
        patterns = [_present_name(pattern.lower()) for pattern in self.fields.get("tools", [])]
        names = (_present_name(name), short_name)
        if any(fnmatch.fnmatchcase(each, pattern) for pattern in patterns for each in names):
            return True
        servers = self.fields.get("servers", [])
        return bool(server) and any(_is_server(server, wanted) for wanted in servers)

    def describe(self) -> str:
        servers = map(_server_in_words, self.fields.get("servers", []))
        return f"an agent's call of {listing([*self.tools(), *servers])}"

    def samples(self) -> Iterator[Example]:
        of_servers = [f"mcp__{name}__search" for name in self.fields.get("servers", [])]
        for name in (*self.tools(), *of_servers, "Read", "mcp__other__search", "Edit"):
            yield {"tool": name.replace("*", "example")}

    def tools(self) -> list[str]:
        return self.fields.get("tools", [])

    def example_from(self, text: str, branch: str, from_root: Callable[[str], str]) -> Example:
        return {"tool": text}


def _present_name(name: str) -> str:
    return _RENAMED.get(name, name)


def _is_server(server: str, wanted: str) -> bool:
    """A plugin or a connector adds words to its server's name, as in plugin_acme_github."""
    return wanted == "*" or _words(wanted) in _words(server)


def _server_in_words(name: str) -> str:
    return "any MCP tool" if name == "*" else f"any tool of the MCP server {name}"


def _words(name: str) -> str:
    return f"_{re.sub(r'[-_ .]+', '_', name.lower())}_"


KIND = ToolCheck
