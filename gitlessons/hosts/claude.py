"""Claude Code."""

import os
from collections.abc import Iterator

from gitlessons.hosts.events import Event
from gitlessons.hosts.host import Host
from gitlessons.model.actions import Action, Write
from gitlessons.model.lesson import Document

_MOMENTS = {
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
_NOTIFICATION = "<task-notification>"
_REJECTED = "The user doesn't want to proceed with this tool use."
_WITH_WORDS = "the user said:\n"
_PROTECTED = ("lefthook", "bunfig.toml", "pyrightconfig.json", "gradle-wrapper.properties", "maven-wrapper.properties")
_SEEN_TO_ASK = {".env", ".github", ".githooks", ".gitignore", ".lessons"}


class Claude(Host):
    name = "claude"
    moments = _MOMENTS
    limits = ("In bypass mode, a write to one of its protected paths that needs your yes is refused.",)
    only_heard = ("PermissionRequest", "PostToolBatch", "Interrupt")
    changing_tools = "Bash|Edit|Write|NotebookEdit"
    shows_who_typed = True

    def read_event(self, payload: Document) -> Event:
        event, response = super().read_event(payload), payload.get("tool_response")
        schedules = [event.input] if event.tool in ("CronCreate", "ScheduleWakeup") else []
        schedules += payload.get("session_crons", [])
        return event._replace(
            turn=payload.get("prompt_id", ""),
            continues=event.continues or event.prompt.startswith(_NOTIFICATION),
            skips_prompts=payload.get("permission_mode") == "bypassPermissions",
            result=_result(payload) if event.moment == "after-tool" and event.tool == "Bash" else "",
            is_made_by_machine=event.is_made_by_machine or event.prompt.startswith("Stop hook feedback:"),
            declined=tuple(_declined(payload)),
            was_changed_by_person=isinstance(response, dict) and response.get("userModified") is True,
            scheduled=tuple(each["prompt"] for each in schedules if "prompt" in each),
            seconds=payload.get("duration_ms", 0) / 1000,
            task=_task(response),
            tasks=tuple(task.get("id", "") for task in payload.get("background_tasks", [])),
            finished=_finished(payload, event.prompt),
        )

    def why_not_ask(self, event: Event, actions: list[Action]) -> str:
        """In bypass mode, a call that writes one of the client's protected paths runs even if a hook answers "ask"."""
        project = os.path.join(os.path.realpath(event.project or event.directory), "")
        paths = (action.path.removeprefix(project) for action in actions if isinstance(action, Write))
        names = (name for path in paths for name in path.replace(".claude/worktrees/", "").split("/"))
        return _CANNOT_ASK if event.skips_prompts and any(map(_may_be_protected, names)) else ""

    def memory_files(self, event: Event) -> list[str]:
        folder = os.path.join(os.path.dirname(event.transcript), "memory")
        names = sorted(os.listdir(folder))[:50] if event.transcript and os.path.isdir(folder) else []
        return [self.places.of_user("CLAUDE.md"), *(os.path.join(folder, name) for name in names)]


def _declined(payload: Document) -> Iterator[tuple[str, str]]:
    if payload["hook_event_name"] == "Interrupt" and payload.get("reason") == "permission_denied":
        yield "", ""
    for call in payload.get("tool_calls", []):
        text = call.get("tool_response")
        if isinstance(text, str) and text.startswith(_REJECTED) and _WITH_WORDS in text:
            yield call.get("tool_use_id", ""), text.partition(_WITH_WORDS)[2].partition("\n\nNote:")[0].strip()


def _task(response: object) -> str:
    return str(response.get("backgroundTaskId", "")) if isinstance(response, dict) else ""


def _finished(payload: Document, prompt: str) -> tuple[str, ...]:
    if prompt.startswith(_NOTIFICATION):
        return tuple(part.partition("<")[0] for part in prompt.split("<tool-use-id>")[1:])
    return tuple(call.get("tool_use_id", "") for call in payload.get("tool_calls", []))


def _result(payload: Document) -> str:
    response = payload.get("tool_response") or {}
    if payload["hook_event_name"] == "PostToolUseFailure" or response.get("interrupted"):
        return "failed"
    if "backgroundTaskId" in response or payload["tool_input"].get("run_in_background"):
        return "background"
    # The client takes exit status 1 for success when a line ends in grep or diff, whichever program it came from.
    return "shared" if "returnCodeInterpretation" in response else "passed"


def _may_be_protected(name: str) -> bool:
    """The client's list grows, so any dotted name counts unless it has been seen to ask."""
    return name not in _SEEN_TO_ASK and name.startswith((".", *_PROTECTED))


HOST = Claude()
