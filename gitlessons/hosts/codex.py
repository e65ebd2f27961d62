"""Codex."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from gitlessons.hosts.events import Event
from gitlessons.hosts.host import NO_ASKING, Host
from gitlessons.hosts.patches import patch_actions
from gitlessons.hosts.terminals import unseen_typing
from gitlessons.model.actions import Action
from gitlessons.model.lesson import Document
from gitlessons.shell.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.hosts.events import Moment
    from gitlessons.hosts.records import HookCall, ModelCall, Untrusted
    from gitlessons.hosts.transcripts import PastCall, PastPrompt

_MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "session",
    "SubagentStart": "subagent",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before-tool",
    "PostToolUse": "after-tool",
    "Interrupt": "interrupt",
    "Stop": "turn-end",
}
_NAMES = {"spawn_agent": "Agent", "update_plan": "TodoWrite", "view_image": "Read"}
_FEATURES = ("hooks", "shell_tool", "view_image", "multi_agent", "goals")
_MILLISECOND = 1_000_000


class Codex(Host):
    name = "codex"
    tested_against = "0.177.4"
    moments = _MOMENTS
    limits = (
        NO_ASKING,
        "It skips a hook, with no warning, until you have trusted that hook.",
        "What the agent types into a running program is not seen, "
        "so opening a bare shell is refused.",
    )
    only_heard = ("Interrupt",)
    changing_tools = "apply_patch"  # a command's exit status is not in the payload
    context_limit = 8000  # it cuts the middle out of more than 2,500 tokens
    reports_results_late = True
    distrusts_changed_entries = True
    loads_hooks_of_main_tree = True
    prompt_lines = rb'"(?:UserMessage|task_started)"'

    def read_event(self, payload: Document) -> Event:
        event = super().read_event(payload)
        given = event.input
        if event.tool == "view_image":
            given = {"file_path": event.input.get("path")}
        return event._replace(
            tool=_NAMES.get(event.tool, event.tool),
            input=given,
            # The payload has the call's own folder, but the hook runs where the client started.
            project=os.getcwd(),
            turn=payload.get("turn_id", ""),
        )

    def actions(self, event: Event, world: World) -> list[Action]:
        if event.tool == "apply_patch":
            return patch_actions(str(event.input.get("command")), event.directory, world)
        actions = super().actions(event, world)
        if event.tool == "Bash":
            actions += unseen_typing(str(event.input.get("command")), actions, event.directory)
        return actions

    def late_results(self, now: Event, call: str, transcript: str, start: int) -> Iterator[Event]:
        """It writes a command's exit status to its transcript only after the hook has run."""
        from gitlessons.hosts.transcripts import rows_with

        for row in rows_with(transcript, call, start):
            with suppress(KeyError, TypeError, IndexError, AttributeError):
                payload = row["payload"]
                has_ended = payload["type"] == "item_completed" and payload["item"]["id"] == call
                if has_ended and payload["item"]["type"] in ("CommandExecution", "McpToolCall"):
                    yield _as_event(payload, now)

    def read_prompt(self, row: Document, first_row: Document) -> "PastPrompt":
        from gitlessons.hosts.transcripts import PastPrompt, text_of

        item = row["payload"]["item"]
        text = text_of(item["content"]) if item["type"] == "UserMessage" else ""
        return PastPrompt(
            row["payload"]["turn_id"],
            text,
            _source(first_row["payload"]["source"]),
            row["timestamp"],
        )

    def read_turn_start(self, row: Document, first_row: Document) -> "PastPrompt | None":
        """`codex queue` and `codex exec resume` add turns to a session that a person began."""
        from gitlessons.hosts.transcripts import PastPrompt

        if row["payload"]["type"] != "task_started":
            return None
        trigger = row["payload"].get("turn_attribution", {}).get("turn_trigger")
        source = _source(first_row["payload"]["source"])
        if source == "person" and trigger not in ("user", None):
            source = "script"
        return PastPrompt(row["payload"]["turn_id"], "", source, row["timestamp"])

    def calls_in(self, transcript: str) -> "list[PastCall]":
        from gitlessons.hosts.codex_calls import calls_in

        return calls_in(transcript)

    def model_call(self, instructions: str, text: str, folder: str) -> "ModelCall":
        from gitlessons.hosts.records import ModelCall

        command = [
            self.row.program,
            "exec",
            "--ephemeral",
            "--skip-git-repo-check",
            "-s",
            "read-only",
        ]
        for feature in _FEATURES:
            command += ["--disable", feature]
        return ModelCall([*command, "-"], f"{instructions}\n\n{text}", {})

    def hook_call(self, place: str) -> "HookCall":
        """Its trust covers the command, matcher, timeout and `async`, so none may change."""
        return super().hook_call(place)._replace(script="codex.sh")

    def settings_shape(self, path: str) -> Document:
        if not path.endswith(".toml"):
            return {}
        table = {"type": "object"}
        states = table | {"additionalProperties": table}
        return {"features": table, "hooks": table | {"properties": {"state": states}}}

    def off_switch(self, path: str, settings: Document) -> str:
        if path.endswith(".toml") and settings.get("features", {}).get("hooks") is False:
            return "features.hooks"
        return super().off_switch(path, settings)

    def untrusted(
        self, hook_files: list[str], has_run: bool, read: Callable[[str], Document]
    ) -> "Untrusted | None":
        from gitlessons.hosts import codex_trust

        states = read(self.row.of_user("config.toml")).get("hooks", {}).get("state", {})
        return codex_trust.problem(self.moments, {path: read(path) for path in hook_files}, states)


def _source(client: object) -> str:
    if client in ("cli", "vscode"):
        return "person"
    return "script" if client == "exec" else "machine"


def _as_event(payload: Document, now: Event) -> Event:
    item = payload["item"]
    # The client rounds the time down.
    ended_at = int(payload.get("completed_at_ms", time.time() * 1000) + 1) * _MILLISECOND
    event = now._replace(
        moment="after-tool", call=item["id"], tool="", declined=(), ended_at=ended_at
    )
    if item["status"] == "declined":
        event = event._replace(moment="declined", declined=((item["id"], ""),))
    if item["type"] != "CommandExecution":
        return event
    return event._replace(
        directory=os.path.realpath(_path_in(item["cwd"])),
        tool="Bash",
        input={"command": item["command"][-1]},
        result="passed" if item.get("exit_code") == 0 else "failed",
        output=str(item.get("aggregated_output") or ""),
    )


def _path_in(address: str) -> str:
    path = address.removeprefix("file://")
    if "%" not in path:
        return path
    from urllib.parse import unquote  # it takes most of a Python start

    return unquote(path)


HOST = Codex()
