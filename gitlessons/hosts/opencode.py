"""OpenCode."""

import os

from gitlessons.hosts.events import Event
from gitlessons.hosts.host import NO_ASKING, NO_YES
from gitlessons.hosts.patches import patch_actions
from gitlessons.hosts.plugins import MOMENTS, NOT_ON_WINDOWS, PluginHost
from gitlessons.hosts.tools import renamed
from gitlessons.model.actions import Action
from gitlessons.model.lesson import Document
from gitlessons.shell.world import World, resolve
from gitlessons.startup.on_use import re

_NAMES = {
    "bash": "Bash",
    "edit": "Edit",
    "glob": "Glob",
    "grep": "Grep",
    "lsp": "LSP",
    "plan_exit": "ExitPlanMode",
    "question": "AskUserQuestion",
    "read": "Read",
    "skill": "Skill",
    "task": "Agent",
    "todowrite": "TodoWrite",
    "webfetch": "WebFetch",
    "websearch": "WebSearch",
    "write": "Write",
}
_PATCH = "apply_patch"
_FIELDS = {
    "file_path": "filePath",
    "old_string": "oldString",
    "new_string": "newString",
    "replace_all": "replaceAll",
    "glob": "include",
}


class OpenCode(PluginHost):
    name = "opencode"
    tested_against = "1.19.5"
    moments = MOMENTS | {"SubagentStart": "subagent"}
    limits = (
        NO_ASKING,
        "Under opencode run, a turn that is sent back prints only its reply, "
        "and ends if it needs a permission.",
        "With --pure it loads no plugin, so only git's hooks hold it.",
        NO_YES,
        NOT_ON_WINDOWS,
    )
    commands_folder = ".opencode/commands"

    def tool_name(self, payload: Document) -> str:
        """A server's tool is named SERVER_TOOL, and either part may have underscores of its own."""
        tool: str = payload.get("tool_name", "")
        if tool in _NAMES or tool == _PATCH:
            return _NAMES.get(tool, tool)
        for server in sorted(payload.get("servers", []), key=len, reverse=True):
            prefix = re.sub(r"[^a-zA-Z0-9_-]", "_", server)
            if tool.startswith(f"{prefix}_"):
                return f"mcp__{prefix}__{tool.removeprefix(f'{prefix}_')}"
        return tool

    def read_event(self, payload: Document) -> Event:
        event = super().read_event(payload)
        if payload.get("tool_name") not in _NAMES:
            return event
        given = renamed(event.input, **_FIELDS)
        if event.tool == "Grep":
            given["output_mode"] = "content"
        folder = given.get("workdir") if event.tool == "Bash" else None
        return event._replace(input=given, directory=resolve(event.directory, folder or "."))

    def actions(self, event: Event, world: World) -> list[Action]:
        if event.tool == _PATCH:
            return patch_actions(str(event.input.get("patchText")), event.directory, world)
        return super().actions(event, world)

    def memory_files(self, event: Event) -> list[str]:
        settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
        return [os.path.join(settings, self.name, "AGENTS.md")]


HOST = OpenCode()
