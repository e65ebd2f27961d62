"""Cursor. This follows its documentation and its SDK's code, and has not been run against it."""

import os
from contextlib import suppress

from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import (
    NO_ASKING,
    NO_DECLINES,
    NO_NOTICES,
    NO_SUBAGENTS,
    NO_YES,
    TIMEOUT,
    Host,
)
from gitlessons.hosts.terminals import typed_actions, unseen_typing
from gitlessons.hosts.tools import renamed
from gitlessons.model.actions import Action, Read, Tool, Write
from gitlessons.model.lesson import Document
from gitlessons.shell.world import World, resolve
from gitlessons.startup import quick_json
from gitlessons.startup.on_use import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.hosts.events import Moment

_FAILURE = "postToolUseFailure"
_TYPING = "WriteShellStdin"
_MOMENTS: "dict[str, Moment]" = {
    "sessionStart": "session",
    "beforeSubmitPrompt": "prompt",
    "preToolUse": "before-tool",
    "postToolUse": "after-tool",
    _FAILURE: "after-tool",
    "stop": "turn-end",
}
# ReadLints, ComputerUse and RecordScreen name no command, and show or change no file's text.
_NAMES = {
    "Shell": "Bash",
    "BackgroundShell": "Bash",
    _TYPING: "Bash",
    "StrReplace": "Edit",
    "ApplyPatch": "apply_patch",
    "EditNotebook": "NotebookEdit",
    "ReadFile": "Read",
    "List": "LS",
    "Fetch": "WebFetch",
    "FetchMcpResource": "ReadMcpResourceTool",
    "ListMcpResources": "ListMcpResourcesTool",
    "Task": "Agent",
    "Subagent": "Agent",
}


class Cursor(Host):
    name = "cursor"
    moments = _MOMENTS
    limits = (
        "Built from its documentation and its SDK, and not tested against the client.",
        "What it types into a running program is not seen, so opening a bare shell is refused.",
        NO_ASKING,
        "The reply is not checked, and an MCP tool is known by its own name, not its server's.",
        NO_SUBAGENTS,
        NO_NOTICES,
        NO_YES,
        NO_DECLINES,
    )
    only_heard = (_FAILURE,)
    context_moments = ("session", "after-tool")
    shows_notices = False
    shows_reply = False
    hooks_version = 1

    def read_event(self, payload: Document) -> Event:
        # It may use Claude Code's names.
        name = payload["hook_event_name"].replace("UserPromptSubmit", "beforeSubmitPrompt")
        roots = payload.get("workspace_roots") or [""]
        given = _input(payload.get("tool_input") or {})
        ours = {
            "hook_event_name": name[:1].lower() + name[1:],
            "cwd": resolve(roots[0] or os.getcwd(), payload.get("cwd") or "."),
        }
        event = super().read_event(payload | ours)
        tool = _NAMES.get(event.tool, event.tool.replace("MCP:", "mcp__unknown__"))
        if tool == "Write" and "old_string" in given:
            tool = "Edit"
        event = event._replace(
            moment=_moment(event, payload),
            session=payload.get("conversation_id") or event.session,
            turn=payload.get("generation_id", ""),
            continues=event.continues or bool(payload.get("loop_count")),
            tool=tool,
            sent_tool=event.tool,
            input=given if tool.startswith("mcp__") else _with_our_fields(tool, given),
            project=roots[0],
        )
        return _of_a_command(event, payload) if tool == "Bash" else event

    def actions(self, event: Event, world: World) -> list[Action]:
        actions = _own_actions(event, world)
        if actions is None:
            actions = super().actions(event, world)
        if event.tool == "Bash" and event.sent_tool != _TYPING:
            actions += unseen_typing(str(event.input.get("command")), actions, event.directory)
        sent = Tool(event.directory, event.sent_tool)
        return actions if sent in actions else [*actions, sent]

    def render(self, event: Event, answer: Answer) -> Document:
        if answer.verdict and event.moment == "turn-end":
            return {"followup_message": answer.reason}
        if answer.verdict:
            return {
                "permission": "deny",
                "user_message": answer.reason,
                "agent_message": answer.reason,
            }
        return {"additional_context": answer.context} if answer.context else {}

    def hook_group(self, moment: "Moment", command: str) -> Document:
        """It has no groups, and lists the handlers themselves."""
        return {"command": command, "timeout": TIMEOUT}

    def allows_comments(self, path: str) -> bool:
        return True


def _moment(event: Event, payload: Document) -> "Moment":
    if payload.get("failure_type") == "permission_denied":
        return ""  # the call never ran
    return "interrupt" if payload.get("status") in ("aborted", "error") else event.moment


def _input(given: object) -> Document:
    """A patch comes as bare text, and a server's arguments may come as JSON text."""
    if isinstance(given, str):
        with suppress(ValueError):
            given = quick_json.loads(given)
    return given if isinstance(given, dict) else {"input": given}


def _with_our_fields(tool: str, given: Document) -> Document:
    if tool == "Grep":
        return renamed(given, path="file_path") | {
            "output_mode": given.get("output_mode") or "content"
        }
    if tool == "NotebookEdit":
        return renamed(given, notebook_path="target_notebook", new_source="new_string")
    return renamed(given, file_path="path", content="contents", command="chars")


def _of_a_command(event: Event, payload: Document) -> Event:
    folder = event.input.get("working_directory") or event.input.get("cwd")
    if folder and folder != payload.get("cwd"):
        event = event._replace(directory=os.path.realpath(resolve(event.directory, folder)))
    if event.moment != "after-tool" or event.sent_tool == _TYPING:
        return event
    if event.name == _FAILURE:
        return event._replace(result="failed", output=str(payload.get("error_message", "")))
    report = payload.get("tool_output")
    report = quick_json.dumps(report) if isinstance(report, dict) else str(report)
    return event._replace(result=_result(report), output=_output(report))


def _own_actions(event: Event, world: World) -> list[Action] | None:
    """None for a tool that works as one of Claude Code's does."""
    tool, given = Tool(event.directory, event.tool), event.input
    if event.sent_tool == _TYPING:  # most versions give only the length of the text
        return [tool, *typed_actions(str(given.get("command", "")), event.directory, world)]
    if event.tool == "apply_patch":
        from gitlessons.hosts.patches import patch_actions

        return patch_actions(str(given.get("input") or given.get("patch")), event.directory, world)
    if event.tool != "ReadMcpResourceTool":
        return None
    actions: list[Action] = [tool]
    if (uri := str(given.get("uri"))).startswith("file:///"):
        actions.append(Read(resolve(event.directory, uri.removeprefix("file://"))))
    if target := given.get("download_path"):
        actions.append(Write(resolve(event.directory, target)))
    return actions


def _result(output: str) -> str:
    """`output` is JSON, in whose strings a quote is escaped."""
    ended = re.search(r'[{,] *"exitCode": *(-?\d+)', output)
    if not ended:
        return "background"
    return "passed" if ended[1] == "0" else "failed"


def _output(report: str) -> str:
    try:
        fields = dict(quick_json.loads(report))
    except (ValueError, TypeError):
        return ""
    return "\n".join(str(fields[key]) for key in ("output", "stdout", "stderr") if fields.get(key))


HOST = Cursor()
