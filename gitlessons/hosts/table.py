"""Where each agent keeps its settings."""

import os

from gitlessons.model.record import Record


class Places(Record):
    title: str
    program: str
    home: str  # its folder in the person's home
    variable: str  # the one that moves that folder
    project_hooks: str
    user_hooks: str
    servers: str  # the project's MCP servers
    project_switches: tuple[str, ...] = ()  # other files that can switch hooks off
    user_switches: tuple[str, ...] = ()

    def of_user(self, *names: str) -> str:
        return os.path.join(os.environ.get(self.variable) or os.path.expanduser(f"~/{self.home}"), *names)

    def guarded(self, projects: set[str]) -> list[str]:
        ours = [os.path.join(root, name) for root in projects for name in (self.project_hooks, *self.project_switches)]
        return [*ours, *map(self.of_user, (self.user_hooks, *self.user_switches))]


HOSTS = {
    "claude": Places(
        title="Claude Code",
        program="claude",
        home=".claude",
        variable="CLAUDE_CONFIG_DIR",
        project_hooks=".claude/settings.json",
        user_hooks="settings.json",
        servers=".mcp.json",
        project_switches=(".claude/settings.local.json",),
    ),
    "codex": Places(
        title="Codex",
        program="codex",
        home=".codex",
        variable="CODEX_HOME",
        project_hooks=".codex/hooks.json",
        user_hooks="hooks.json",
        servers=".codex/config.toml",
        project_switches=(".codex/config.toml",),
        user_switches=("config.toml",),
    ),
    "gemini": Places(
        title="Gemini CLI",
        program="gemini",
        home=".gemini",
        variable="",
        project_hooks=".gemini/settings.json",
        user_hooks="settings.json",
        servers=".gemini/settings.json",
        user_switches=("trustedFolders.json",),
    ),
    "copilot": Places(
        title="Copilot CLI",
        program="copilot",
        home=".copilot",
        variable="COPILOT_HOME",
        project_hooks=".github/hooks/gitlessons.json",
        user_hooks="hooks/gitlessons.json",
        servers=".mcp.json",
        project_switches=(".github/copilot/settings.json", ".github/copilot/settings.local.json"),
        user_switches=("config.json", "settings.json"),
    ),
    "cursor": Places(
        title="Cursor",
        program="cursor-agent",
        home=".cursor",
        variable="",
        project_hooks=".cursor/hooks.json",
        user_hooks="hooks.json",
        servers=".cursor/mcp.json",
    ),
}
