"""Claude Code."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

from gitlessons.hosts.events import Event
from gitlessons.hosts.host import Host
from gitlessons.model.actions import Action, Write
from gitlessons.model.facts import END_CUT
from gitlessons.model.lesson import Document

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
    "PermissionRequest": "asking",
    "PostToolUse": "after-tool",
    "PostToolUseFailure": "after-tool",
    "PostToolBatch": "declined",  # the only event that has the words typed with a refusal
    "Interrupt": "interrupt",
    "Stop": "turn-end",
}
_CANNOT_ASK = (
    "In bypass mode Claude Code would run this without asking, so it is refused. "
    "The person can make the change themselves, or leave bypass mode (Shift+Tab) and be asked."
)
_CANNOT_START = (
    "If it is, it cannot start. Install the program again, then run: git lessons install"
)
_NOTIFICATION = "<task-notification>"
_REJECTED = "The user doesn't want to proceed with this tool use."
_WITH_WORDS = "the user said:\n"
_PROTECTED = (
    "lefthook",
    "bunfig.toml",
    "pyrightconfig.json",
    "gradle-wrapper.properties",
    "maven-wrapper.properties",
)
_SEEN_TO_ASK = {".env", ".github", ".githooks", ".gitignore", ".lessons"}


class Claude(Host):
    name = "claude"
    tested_against = "2.1.358"
    moments = _MOMENTS
    limits = (
        "In bypass mode, a write to one of its protected paths that needs your yes is refused.",
    )
    only_heard = ("PermissionRequest", "PostToolBatch", "Interrupt")
    changing_tools = (
        "^(Bash|Edit|Write|NotebookEdit|Shell|Delete"  # Cursor runs these entries too
        "|.*([Bb]ash|[Cc]ommand|[Ee]xec|[Rr]un|[Ss]hell|[Tt]erminal).*)$"
    )
    background_moments = ("asking", "after-tool", "declined")
    context_moments = (*Host.context_moments, "declined")
    can_ask = True
    prompt_lines = rb'"(?:turnOrigin|userFeedback|origin)"'
    has_past_sessions = True
    runs_equal_hooks_once = True
    loads_hooks_in_subfolder = False
    commands_folder = ".claude/commands"
    small_model_options = ("--model", "haiku")
    answer_key = "result"

    def read_event(self, payload: Document) -> Event:
        event = super().read_event(payload)
        response = payload.get("tool_response")
        schedules = [event.input] if event.tool in ("CronCreate", "ScheduleWakeup") else []
        schedules += payload.get("session_crons", [])
        has_shell_result = event.moment == "after-tool" and event.tool == "Bash"
        is_sent_back = event.prompt.startswith("Stop hook feedback:")
        was_changed = isinstance(response, dict) and response.get("userModified") is True
        return event._replace(
            turn=payload.get("prompt_id", ""),
            continues=event.continues or event.prompt.startswith(_NOTIFICATION),
            skips_prompts=payload.get("permission_mode") == "bypassPermissions",
            result=_result(payload) if has_shell_result else event.result,
            output=_output(response or payload.get("error")) if has_shell_result else event.output,
            is_made_by_machine=event.is_made_by_machine or is_sent_back,
            declined=tuple(_declined(payload)),
            was_changed_by_person=was_changed,
            scheduled=tuple(each["prompt"] for each in schedules if "prompt" in each),
            seconds=payload.get("duration_ms", 0) / 1000,
            task=_task(response),
            tasks=tuple(task.get("id", "") for task in payload.get("background_tasks", [])),
            finished=_finished(payload, event.prompt),
        )

    def why_not_ask(self, event: Event, actions: list[Action]) -> str:
        """In bypass mode, a write to a path that the client protects runs even after an "ask"."""
        project = os.path.join(os.path.realpath(event.project or event.directory), "")
        paths = (
            action.path.removeprefix(project) for action in actions if isinstance(action, Write)
        )
        names = (name for path in paths for name in path.replace(self.row.worktrees, "").split("/"))
        return _CANNOT_ASK if event.skips_prompts and any(map(_may_be_protected, names)) else ""

    def memory_files(self, event: Event) -> list[str]:
        folder = os.path.join(os.path.dirname(event.transcript), "memory")
        has_folder = event.transcript and os.path.isdir(folder)
        names = sorted(os.listdir(folder))[:50] if has_folder else []
        return super().memory_files(event) + [os.path.join(folder, name) for name in names]

    def has_run(self, now: Event, call: str) -> bool:
        from gitlessons.hosts.transcripts import ODD_ROW, rows_with

        transcript = now.transcript
        if now.subagent:
            transcript = f"{transcript.removesuffix('.jsonl')}/subagents/agent-{now.subagent}.jsonl"
        for row in rows_with(transcript, call):
            with suppress(*ODD_ROW):
                for block in row["message"]["content"]:
                    if block.get("tool_use_id") == call:
                        return _has_run(block)
        return False

    def read_prompt(self, row: Document, first_row: Document) -> "PastPrompt":
        from gitlessons.hosts.transcripts import PastPrompt, text_of

        content, source = _said(row)
        turn, at = row.get("promptId", ""), row.get("timestamp", "")
        return PastPrompt(turn, text_of(content), source, at, row.get("cwd", ""))

    def transcripts_under(self, folder: str, with_subagents: bool) -> list[str]:
        """It names a project's folder after the path.

        So some beside `folder` whose name begins alike come too.
        """
        import glob
        import re

        projects = self.row.of_user("projects")
        start = re.sub(r"[^A-Za-z0-9]", "-", folder)[:200]
        patterns = [f"{start}*/*.jsonl"]
        if with_subagents:
            patterns.append(f"{start}*/*/subagents/*.jsonl")
        return [
            os.path.join(projects, name)
            for pattern in patterns
            for name in glob.glob(pattern, root_dir=projects)
        ]

    def calls_in(self, transcript: str) -> "list[PastCall]":
        from gitlessons.hosts.transcripts import ODD_ROW, rows_in

        calls: dict[str, PastCall] = {}
        for row in rows_in(transcript, rb'"(?:tool_use|tool_result|end_turn)"'):
            with suppress(*ODD_ROW):
                _note_calls(row, calls)
        return list(calls.values())

    def model_call(self, instructions: str, text: str, folder: str) -> "ModelCall":
        from gitlessons.hosts.records import ModelCall

        bare = ["--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence"]
        options = ["--system-prompt", instructions, "--output-format", "json"]
        # Even with no tools, a word such as @~/.env would make it send that file along.
        variables = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}
        return ModelCall([self.row.program, "-p", *bare, *options], text, variables)

    def hook_call(self, place: str) -> "HookCall":
        from gitlessons.hosts.records import HookCall

        if place != "both":
            return super().hook_call(place)
        return HookCall("claude.sh", "claude both", f"${self.row.project_variable}", _CANNOT_START)

    def untrusted(
        self, hook_files: list[str], has_run: bool, read: Callable[[str], Document]
    ) -> "Untrusted | None":
        return None


def _declined(payload: Document) -> Iterator[tuple[str, str]]:
    if payload["hook_event_name"] == "Interrupt" and payload.get("reason") == "permission_denied":
        yield "", ""
    for call in payload.get("tool_calls", []):
        text = call.get("tool_response")
        if isinstance(text, str) and text.startswith(_REJECTED) and _WITH_WORDS in text:
            yield (
                call.get("tool_use_id", ""),
                text.partition(_WITH_WORDS)[2].partition("\n\nNote:")[0].strip(),
            )


def _task(response: object) -> str:
    return str(response.get("backgroundTaskId", "")) if isinstance(response, dict) else ""


def _finished(payload: Document, prompt: str) -> tuple[str, ...]:
    if prompt.startswith(_NOTIFICATION):
        return tuple(part.partition("<")[0] for part in prompt.split("<tool-use-id>")[1:])
    return tuple(call.get("tool_use_id", "") for call in payload.get("tool_calls", []))


def _result(payload: Document) -> str:
    has_failed = payload["hook_event_name"] == "PostToolUseFailure"
    return _shell_result(payload["tool_input"], payload.get("tool_response") or {}, has_failed)


def _shell_result(given: Document, response: Document, has_failed: bool) -> str:
    if has_failed or response.get("interrupted"):
        return "failed"
    if "backgroundTaskId" in response or given.get("run_in_background"):
        return "background"
    # The client takes exit status 1 for success when a line ends in grep or diff, whichever program
    # it came from.
    return "shared" if "returnCodeInterpretation" in response else "passed"


def _output(response: object) -> str:
    """Of a command that failed, there is only a text, which starts with its exit status."""
    if not isinstance(response, dict):
        text = str(response or "")
        return text if text.startswith("Exit code") else f"{text}\n{END_CUT}"
    parts = [response.get("stdout"), response.get("stderr")]
    if "persistedOutputPath" in response or response.get("interrupted"):
        parts.append(END_CUT)
    return "\n".join(str(part) for part in parts if part)


def _may_be_protected(name: str) -> bool:
    """The client's list grows, so any dotted name counts unless it has been seen to ask."""
    return name not in _SEEN_TO_ASK and name.startswith((".", *_PROTECTED))


def _said(row: Document) -> tuple[str | list[Document], str]:
    """The content of a transcript's row, and its source as in `PastPrompt`."""
    if row.get("isSidechain") or row["type"] not in ("attachment", "user"):
        return "", ""
    if row["type"] == "attachment":
        queued = row["attachment"]
        return queued["prompt"], "person" if queued["origin"]["kind"] == "human" else "machine"
    if "userFeedback" in row:
        return row["userFeedback"], "person"
    content = row["message"]["content"]
    if row.get("origin", {}).get("kind") == "human" and not row.get("isMeta"):
        return content, "person"
    return content, "script" if row.get("turnOrigin") == "sdk" else "machine"


def _note_calls(row: Document, calls: "dict[str, PastCall]") -> None:
    from gitlessons.hosts.transcripts import PastCall

    place = (str(row["cwd"]), str(row.get("gitBranch", "")), str(row.get("timestamp", "")))
    message = row["message"]
    ends_turn = message.get("stop_reason") == "end_turn" and not row.get("isSidechain")
    for block in message["content"]:
        if block["type"] == "tool_use":
            calls[block["id"]] = PastCall(str(block["name"]), dict(block["input"]), *place)
        elif block["type"] == "tool_result":
            calls[block["tool_use_id"]] = _ended(calls[block["tool_use_id"]], block, row)
        elif block["type"] == "text" and ends_turn:
            calls[message["id"]] = PastCall("", {}, *place, reply=str(block["text"]))


def _has_run(result: Document) -> bool:
    """A call that was refused or declined has an error for a result too."""
    from gitlessons.hosts.transcripts import text_of

    return not result.get("is_error") or text_of(result["content"]).startswith("Exit code")


def _ended(call: "PastCall", block: Document, row: Document) -> "PastCall":
    """`toolUseResult` is what the hook was given. A subagent's rows may have only the text."""
    from gitlessons.hosts.transcripts import text_of

    has_failed = bool(block.get("is_error"))
    if call.tool != "Bash":
        return call._replace(result="failed" if has_failed else "passed")
    text = text_of(block.get("content", ""))
    response = row.get("toolUseResult")
    if not isinstance(response, dict):
        response = {"stdout": text}
    result = _shell_result(call.input, response, has_failed)
    return call._replace(result=result, output=_output(text if has_failed else response))


HOST = Claude()
