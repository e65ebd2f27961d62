"""Copilot CLI."""

import os
import time

from gitlessons.hosts.events import EDITOR, Answer, Event, is_from_editor
from gitlessons.hosts.host import NO_ASKING, NO_DECLINES, NO_NOTICES, NO_YES, Host, host_named
from gitlessons.hosts.patches import BEGIN, patch_actions
from gitlessons.hosts.tools import renamed, server_actions
from gitlessons.model.actions import Action
from gitlessons.model.lesson import Document
from gitlessons.shell.world import World
from gitlessons.startup.on_use import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.hosts.events import Moment
    from gitlessons.hosts.transcripts import PastPrompt

_MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "session",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before-tool",
    "PostToolUse": "after-tool",
    "Stop": "turn-end",
}
_OF_A_SUBAGENT: "dict[Moment, Moment]" = {"prompt": "subagent", "turn-end": ""}
_NAMES = {
    "rg": "Grep",
    "skill": "Skill",
    "web_fetch": "WebFetch",
    "web_search": "WebSearch",
    "write_bash": "Bash",
}
_PATIENCE = 2
_RECENT_BYTES = 1_000_000
_TRANSCRIPT = "events.jsonl"


class Copilot(Host):
    name = "copilot"
    tested_against = "1.0.102"
    moments = _MOMENTS
    limits = (NO_ASKING, NO_NOTICES, NO_YES, NO_DECLINES)
    # It tries its own name for a tool, and Claude Code's.
    changing_tools = "^(?!(view|Read|grep|rg|Grep|glob|Glob|web_fetch|WebFetch)$).*"
    shows_notices = False
    hides_refusals = True
    prompt_lines = rb'"user\.message"'
    hooks_version = 1

    def read_event(self, payload: Document) -> Event:
        if is_from_editor(payload) and not _is_surely_ours(payload):
            return host_named(EDITOR).read_event(payload)
        # It runs Claude Code's PermissionRequest hook with a payload of another shape, which names
        # no event.
        event = super().read_event({"hook_event_name": ""} | payload)
        moment = event.moment
        if "agent_id" in payload:
            moment = _OF_A_SUBAGENT.get(moment, moment)
        transcript = event.transcript
        if not transcript:
            transcript = self.row.of_user("session-state", event.session, _TRANSCRIPT)
        has_shell_result = moment == "after-tool" and event.tool == "Bash"
        reply = _reply(transcript, str(payload.get("timestamp"))) if moment == "turn-end" else ""
        return event._replace(
            moment=moment,
            tool=_NAMES.get(event.tool, event.tool),
            input=_input(event),
            result=_result(_report(payload)) if has_shell_result else event.result,
            output=_report(payload).rpartition("\n<")[0] if has_shell_result else event.output,
            reply=reply,
            transcript=transcript,
        )

    def actions(self, event: Event, world: World) -> list[Action]:
        if "patch" in event.input and "-" not in event.tool:
            return patch_actions(event.input["patch"], event.directory, world)
        # A server's tool is named SERVER-TOOL, and either part may have hyphens of its own.
        cuts = [at for at, letter in enumerate(event.tool) if letter == "-"]
        if not cuts:
            return super().actions(event, world)
        if "_" in event.tool[cuts[-1] :]:
            cuts.reverse()
        return server_actions(event.tool, cuts, event.input, event.directory, world)

    def render(self, event: Event, answer: Answer) -> Document:
        if event.moment == "before-tool" or not answer.context:
            return super().render(event, answer)
        return super().render(event, answer._replace(context="")) | {
            "additionalContext": answer.context
        }

    def read_prompt(self, row: Document, first_row: Document) -> "PastPrompt":
        from gitlessons.hosts.transcripts import PastPrompt

        text = row["data"]["content"] if row["type"] == "user.message" else ""
        source = "machine" if row["data"].get("source") else "script"
        return PastPrompt("", text, source, row["timestamp"])

    def allows_comments(self, path: str) -> bool:
        return os.path.basename(path) == "config.json"


def _is_surely_ours(payload: Document) -> bool:
    """An editor that was started from its shell has its variable too."""
    folder, name = os.path.split(payload.get("transcript_path") or "")
    if name == _TRANSCRIPT:
        return True
    return "COPILOT_CLI" in os.environ and os.path.basename(folder) != "transcripts"


def _input(event: Event) -> Document:
    given = event.input if isinstance(event.input, dict) else {"input": event.input}
    if str(given.get("input")).lstrip().startswith(BEGIN):
        return {"patch": given["input"]}
    fields = {
        "content": "file_text",
        "old_string": "old_str",
        "new_string": "new_str",
        "command": "input",
    }
    return renamed(given, file_path="path", path="paths", **fields)


def _report(payload: Document) -> str:
    """A command's output, and then a line in angle brackets with its exit status."""
    return str(payload.get("tool_result", {}).get("text_result_for_llm", ""))


def _result(report: str) -> str:
    ended = re.search(r"exit code (-?\d+)>\s*$", report)
    if not ended:
        return "background"
    return "passed" if ended[1] == "0" else "failed"


def _reply(transcript: str, stopped_at: str) -> str:
    """The transcript is written in batches.

    It has the reply once it has the start of this very hook. The file is made before the first
    prompt, so one that is missing now will not come.
    """
    from gitlessons.hosts.transcripts import rows_with

    if not os.path.exists(transcript):
        return ""
    start = max(os.path.getsize(transcript) - _RECENT_BYTES, 0)

    def is_written() -> bool:
        rows = rows_with(transcript, '"agentStop"', start)
        return any(str(row.get("timestamp")) >= stopped_at for row in rows)

    deadline = time.monotonic() + _PATIENCE
    while not is_written() and time.monotonic() < deadline:
        time.sleep(0.02)
    return last_reply(transcript)


def last_reply(transcript: str) -> str:
    from gitlessons.hosts.transcripts import rows_in

    rows = [
        row
        for row in rows_in(transcript, rb'"(?:assistant|user)\.message"')
        if isinstance(row.get("data"), dict)
    ]
    if not rows or rows[-1].get("type") != "assistant.message":
        return ""
    return str(rows[-1]["data"].get("content", ""))


HOST = Copilot()
