"""Factory's Droid."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import NO_ASKING, NO_DECLINES, NO_YES, PROGRAM, Host
from gitlessons.hosts.tools import renamed
from gitlessons.model.actions import Action
from gitlessons.model.digest import digest
from gitlessons.model.lesson import Document
from gitlessons.shell.world import World
from gitlessons.startup import quick_json
from gitlessons.startup.on_use import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.hosts.events import Moment
    from gitlessons.hosts.records import Untrusted
    from gitlessons.hosts.transcripts import PastPrompt

_MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "session",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before-tool",
    "PostToolUse": "after-tool",
    "Stop": "turn-end",
}
_NAMES = {
    "AskUser": "AskUserQuestion",
    "Create": "Write",
    "Execute": "Bash",
    "ExitSpecMode": "ExitPlanMode",
    "FetchUrl": "WebFetch",
    "Task": "Agent",
}
_FIELDS = {
    "old_string": "old_str",
    "new_string": "new_str",
    "replace_all": "change_all",
    "glob": "glob_pattern",
}
_BETWEEN_SERVER_AND_TOOL = "___"
_EXIT = r"\[Process exited with code (-?\d+)\]\s*$"
_OFF = "hooksDisabled"
_RECENT_BYTES = 300_000


class Droid(Host):
    name = "droid"
    tested_against = "0.215.0"
    moments = _MOMENTS
    limits = (
        NO_ASKING,
        "The prompt given to droid exec is not heard, so a correction in it becomes no proposal.",
        "Its interactive mode and its subagents were not run.",
        NO_YES,
        NO_DECLINES,
    )
    context_moments = ("session", "prompt", "after-tool")
    reports_results_late = True
    hides_refusals = True
    prompt_lines = rb'"role": ?"user"'
    overriding_hooks = ("hooks.json", "hooks/hooks.json")

    def read_event(self, payload: Document) -> Event:
        if tool := payload.get("tool_name"):
            payload = payload | {"tool_name": _name_of(tool)}
        event = super().read_event(payload)
        if event.moment == "prompt":
            return event._replace(turn=payload.get("message_id") or "")
        if event.moment == "turn-end":
            return event._replace(reply=_reply(event.transcript, payload.get("message_id")))
        if not event.tool:
            return event
        event = _as_call(event, event.tool, event.input)
        if event.moment == "after-tool" and event.tool == "Bash":
            return _with_result(event, str(payload.get("tool_response")))
        return event

    def actions(self, event: Event, world: World) -> list[Action]:
        if event.tool != "ApplyPatch":
            return super().actions(event, world)
        from gitlessons.hosts.patches import patch_actions

        return patch_actions(_patch_in(event.input), event.directory, world)

    def render(self, event: Event, answer: Answer) -> Document:
        """Nothing marks its shell, but part of the answer to a session's start can."""
        variables = os.environ.get("CLAUDE_ENV_FILE")
        if event.moment == "session" and variables:
            with suppress(OSError), open(variables, "a") as file:
                file.write(f"export {self.row.session_variable}={event.session}\n")
        return super().render(event, answer)

    def late_results(self, now: Event, call: str, transcript: str, start: int) -> Iterator[Event]:
        """No hook hears of a command that failed."""
        from gitlessons.hosts.transcripts import text_of

        results = {
            block.get("tool_use_id"): block for block in _blocks(transcript, "tool_result", start)
        }
        if not results:
            return
        after = now._replace(moment="after-tool", result="", output="", ended_at=time.time_ns())
        for use in _blocks(transcript, "tool_use", max(start - _RECENT_BYTES, 0)):
            event = _as_call(after, _name_of(use["name"]), use["input"])
            if event.call == call and (result := results.get(use["id"])):
                report = text_of(result.get("content", ""))
                has_failed = result.get("is_error") and re.search(_EXIT, report)
                # Any other has been heard of already, or never ran.
                yield (
                    _with_result(event, report)
                    if has_failed
                    else event._replace(moment="", tool="")
                )
                return

    def read_prompt(self, row: Document, first_row: Document) -> "PastPrompt":
        from gitlessons.hosts.transcripts import PastPrompt, text_of

        message = row["message"]
        is_its_own = "visibility" in message or row["id"].startswith("context-")
        source = "machine" if is_its_own else "script"
        return PastPrompt(row["id"], text_of(message["content"]), source, row["timestamp"])

    def allows_comments(self, path: str) -> bool:
        return True

    def settings_shape(self, path: str) -> Document:
        """Its switches stand among the events."""
        handlers = {"type": "array", "items": {"type": "object"}}
        groups = {"type": "array", "items": {"type": "object", "properties": {"hooks": handlers}}}
        events = {"type": "object", "properties": dict.fromkeys(self.moments, groups)}
        return {"hooks": events} | dict.fromkeys(self.moments, groups)

    def off_switch(self, path: str, settings: Document) -> str:
        return _OFF if settings.get(_OFF) or settings.get("hooks", {}).get(_OFF) else ""

    def untrusted(
        self, hook_files: list[str], has_run: bool, read: Callable[[str], Document]
    ) -> "Untrusted | None":
        from gitlessons.hosts.records import Untrusted

        for settings in hook_files:
            path = os.path.join(os.path.dirname(settings), self.overriding_hooks[0])
            for event, groups in read(path).items():
                if event in self.moments and PROGRAM not in str(groups):
                    return Untrusted(f"{path} hides our {event} hook", "git lessons install")
        return super().untrusted(hook_files, has_run, read)


def _name_of(tool: str) -> str:
    server, is_a_servers, name = tool.partition(_BETWEEN_SERVER_AND_TOOL)
    return f"mcp__{server}__{name}" if is_a_servers else _NAMES.get(tool, tool)


def _as_call(event: Event, tool: str, given: Document) -> Event:
    """A hook is given no id, so a call is known by what it is about."""
    is_a_servers = tool.startswith("mcp__")
    event = event._replace(tool=tool, input=given if is_a_servers else renamed(given, **_FIELDS))
    return event._replace(call=digest(ascii(event.subject).encode()))


def _patch_in(given: Document) -> str:
    """From a model that has only JSON calls, it comes as the text of that JSON."""
    text = str(given.get("input"))
    with suppress(ValueError, KeyError, TypeError):
        return str(quick_json.loads(text)["input"])
    return text


def _with_result(event: Event, report: str) -> Event:
    ending = re.search(_EXIT, report)
    if not ending:  # it goes on, or ran out of time
        return event._replace(result="background" if report.startswith("Background") else "failed")
    result = "passed" if ending[1] == "0" else "failed"
    return event._replace(result=result, output=report[: ending.start()].strip())


def _blocks(transcript: str, kind: str, start: int) -> Iterator[Document]:
    from gitlessons.hosts.transcripts import ODD_ROW, rows_with

    for row in rows_with(transcript, f'"{kind}"', start):
        with suppress(*ODD_ROW):
            yield from (block for block in row["message"]["content"] if block["type"] == kind)


def _reply(transcript: str, message_id: str | None) -> str:
    from gitlessons.hosts.transcripts import ODD_ROW, rows_with, text_of

    if not message_id:
        return ""
    for row in rows_with(transcript, message_id):
        with suppress(*ODD_ROW):
            if row["id"] == message_id and row["message"]["role"] == "assistant":
                return text_of(row["message"]["content"])
    return ""


HOST = Droid()
