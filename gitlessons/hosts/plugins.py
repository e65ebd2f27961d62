"""What the agents that load a plugin of ours share. The plugins are in hooks/plugins."""

from gitlessons.hosts.events import Event
from gitlessons.hosts.host import Host
from gitlessons.model.lesson import Document

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from gitlessons.hosts.events import Moment
    from gitlessons.hosts.records import Untrusted

MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "session",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before-tool",
    "PostToolUse": "after-tool",
    "Declined": "declined",
    "Interrupt": "interrupt",
    "Stop": "turn-end",
}
NOT_ON_WINDOWS = "Outside WSL, the plugin does nothing on Windows."


class PluginHost(Host):
    moments = MOMENTS
    hides_refusals = True  # another plugin can refuse a call after we have seen it

    def tool_name(self, payload: Document) -> str:
        raise NotImplementedError

    def read_event(self, payload: Document) -> Event:
        event = super().read_event(payload | {"tool_name": self.tool_name(payload)})
        event = event._replace(project=event.directory)
        if event.moment == "declined":
            return event._replace(declined=((event.call, payload.get("words") or ""),))
        if event.moment == "after-tool" and event.tool == "Bash":
            result = "passed" if payload.get("exit") == 0 else "failed"
            output = payload.get("tool_response", {}).get("output") or ""
            return event._replace(result=result, output=output)
        return event

    def untrusted(
        self, hook_files: list[str], has_run: bool, read: "Callable[[str], Document]"
    ) -> "Untrusted | None":
        """It loads a project's plugins without asking."""
        return None
