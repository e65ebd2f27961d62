"""Codex."""

import os

from gitlessons.hosts.events import Event
from gitlessons.hosts.host import NO_ASKING, Host
from gitlessons.hosts.patches import patch_actions
from gitlessons.model.actions import Action, Run, Unseen
from gitlessons.model.lesson import Document
from gitlessons.shell.world import World

_MOMENTS = {
    "SessionStart": "session",
    "SubagentStart": "subagent",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before-tool",
    "PostToolUse": "after-tool",
    "Interrupt": "interrupt",
    "Stop": "turn-end",
}
_NAMES = {"spawn_agent": "Agent", "update_plan": "TodoWrite", "view_image": "Read"}
_SHELLS = ("bash", "dash", "ksh", "sh", "zsh")


class Codex(Host):
    name = "codex"
    moments = _MOMENTS
    limits = (
        NO_ASKING,
        "It skips a hook, with no warning, until you have trusted that hook.",
        "What the agent types into a running program is not seen, so opening a bare shell is refused.",
    )
    only_heard = ("Interrupt",)
    changing_tools = "apply_patch"  # a command's exit status is not in the payload
    context_limit = 8000  # it cuts the middle out of more than 2,500 tokens
    shows_who_typed = True
    reports_results_late = True

    def read_event(self, payload: Document) -> Event:
        event = super().read_event(payload)
        given = {"file_path": event.input.get("path")} if event.tool == "view_image" else event.input
        # The payload has the call's own folder. The hook runs where the client started.
        started = {"project": os.getcwd(), "turn": payload.get("turn_id", "")}
        return event._replace(tool=_NAMES.get(event.tool, event.tool), input=given, **started)

    def actions(self, event: Event, world: World) -> list[Action]:
        if event.tool == "apply_patch":
            return patch_actions(str(event.input.get("command")), event.directory, world)
        actions = super().actions(event, world)
        if any(map(_is_bare_shell, actions)) and not set("|<") & set(event.input["command"]):
            actions.append(
                Unseen(event.directory, "what is typed into a shell later is not seen; give each command itself")
            )
        return actions

    def memory_files(self, event: Event) -> list[str]:
        return [self.places.of_user("AGENTS.md")]


def _is_bare_shell(action: Action) -> bool:
    if not isinstance(action, Run) or action.program not in _SHELLS:
        return False
    return all(arg.startswith("-") and arg not in ("--help", "--version") for arg in action.args)


HOST = Codex()
