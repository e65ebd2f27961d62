"""Qwen Code."""

from collections.abc import Callable

from gitlessons.hosts.events import Event
from gitlessons.hosts.host import NO_DECLINES, NO_SUBAGENTS, NO_YES, TIMEOUT, Host
from gitlessons.model.actions import Action
from gitlessons.model.facts import END_CUT
from gitlessons.model.lesson import Document
from gitlessons.shell.world import resolve
from gitlessons.startup.on_use import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.hosts.events import Moment
    from gitlessons.hosts.records import Untrusted

_MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "session",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before-tool",
    "PostToolUse": "after-tool",
    "PostToolUseFailure": "after-tool",
    "Stop": "turn-end",
}
_NAMES = {
    "agent": "Agent",
    "ask_user_question": "AskUserQuestion",
    "cron_create": "CronCreate",
    "edit": "Edit",
    "enter_plan_mode": "EnterPlanMode",
    "enter_worktree": "EnterWorktree",
    "exit_plan_mode": "ExitPlanMode",
    "exit_worktree": "ExitWorktree",
    "glob": "Glob",
    "grep_search": "Grep",
    "monitor": "Monitor",
    "notebook_edit": "NotebookEdit",
    "read_file": "Read",
    "run_shell_command": "Bash",
    "skill": "Skill",
    "todo_write": "TodoWrite",
    "web_fetch": "WebFetch",
    "web_search": "WebSearch",
    "write_file": "Write",
    "zoom_image": "Read",
}
_IN_THE_BACKGROUND = ("Background", "Foreground command")  # the second was moved there
_STATUS = r"\nExit Code: (.*)\nSignal: .*\nProcess Group PGID: "


class Qwen(Host):
    name = "qwen"
    tested_against = "0.24.4"
    moments = _MOMENTS
    limits = (
        "A prompt that you recall from the history or type in Vim mode is not heard.",
        NO_SUBAGENTS,
        NO_YES,
        NO_DECLINES,
    )
    context_moments = ("session", "prompt", "after-tool")
    can_ask = True
    hides_refusals = True
    runs_equal_hooks_once = True
    loads_hooks_in_subfolder = False
    settings_version = ("$version", 4)

    def read_event(self, payload: Document) -> Event:
        event = super().read_event(payload)
        if event.moment == "prompt":
            return _as_prompt(event, payload)
        tool = _NAMES.get(event.tool, event.tool)
        folder = event.input.get("directory") if tool in ("Bash", "Monitor") else None
        if tool == "Grep":  # it always prints the lines
            event = event._replace(input=event.input | {"output_mode": "content"})
        if event.moment == "after-tool" and tool in ("Bash", "Monitor"):
            event = _with_result(event, payload)
        return event._replace(
            turn=payload.get("prompt_id", ""),
            tool=tool,
            directory=resolve(event.directory, folder or "."),
            project=event.project or event.directory,
        )

    def why_not_ask(self, event: Event, actions: list[Action]) -> str:
        """It asks in every approval mode, and refuses where there is nobody to ask."""
        return ""

    def hook_handler(self, command: str) -> Document:
        """Every version takes a timeout of 1,000 or more for milliseconds."""
        return super().hook_handler(command) | {"timeout": TIMEOUT * 1000}

    def allows_comments(self, path: str) -> bool:
        return True

    def untrusted(
        self, hook_files: list[str], has_run: bool, read: Callable[[str], Document]
    ) -> "Untrusted | None":
        """It trusts every folder unless the person has told it to ask."""
        security = read(self.row.of_user(self.row.user_hooks)).get("security", {})
        asks = security.get("folderTrust", {}).get("enabled")
        return super().untrusted(hook_files, has_run, read) if asks else None

    def settings_shape(self, path: str) -> Document:
        table = {"type": "object"}
        return {"security": table | {"properties": {"folderTrust": table}}}


def _as_prompt(event: Event, payload: Document) -> Event:
    """The event also comes, with no text, after each round of tool calls.

    `prompt` may be a hook's words, or hold the files that the person named.
    """
    typed = payload.get("submitted_prompt") or ""
    if not (typed or event.prompt):
        return event._replace(moment="")
    return event._replace(
        turn=payload.get("prompt_id") or event.turn,
        prompt=typed or event.prompt,
        is_made_by_machine=event.is_made_by_machine or not typed,
    )


def _with_result(event: Event, payload: Document) -> Event:
    """The event's name does not tell: a grep that exits with 1 counts as a success."""
    has_failed = event.name == "PostToolUseFailure"
    response = payload.get("tool_response") or {}
    report = str(payload.get("error") if has_failed else response.get("llmContent"))
    seconds = (payload.get("duration_ms") or 0) / 1000
    endings = list(re.finditer(_STATUS, report))
    if not endings:  # it goes on in the background, was cancelled, or ran out of time
        goes_on = event.tool == "monitor" or report.startswith(_IN_THE_BACKGROUND)
        result = "background" if goes_on and not has_failed else "failed"
        return event._replace(result=result, output=END_CUT, seconds=seconds)
    ending = endings[-1]
    output = report[: ending.start()].partition("\nOutput: ")[2].rpartition("\nError: ")[0]
    result = "passed" if ending[1] == "0" else "failed"
    return event._replace(result=result, output=output, seconds=seconds)


HOST = Qwen()
