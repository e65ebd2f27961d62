"""Gemini CLI."""

from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import (
    NO_ASKING,
    NO_DECLINES,
    NO_SUBAGENTS,
    NO_YES,
    PROGRAM,
    TIMEOUT,
    Host,
)
from gitlessons.hosts.tools import renamed
from gitlessons.model.lesson import Document
from gitlessons.shell.world import resolve
from gitlessons.startup import quick_json
from gitlessons.startup.on_use import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.hosts.events import Moment
    from gitlessons.hosts.records import ModelCall
    from gitlessons.hosts.transcripts import PastPrompt

_MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "session",
    "BeforeAgent": "prompt",
    "BeforeTool": "before-tool",
    "AfterTool": "after-tool",
    "AfterAgent": "turn-end",
}
_NAMES = {
    "activate_skill": "Skill",
    "ask_user": "AskUserQuestion",
    "enter_plan_mode": "EnterPlanMode",
    "glob": "Glob",
    "google_web_search": "WebSearch",
    "grep_search": "Grep",
    "invoke_agent": "Agent",
    "read_file": "Read",
    "read_many_files": "Grep",
    "replace": "Edit",
    "run_shell_command": "Bash",
    "web_fetch": "WebFetch",
    "write_file": "Write",
    "write_todos": "TodoWrite",
}


class Gemini(Host):
    name = "gemini"
    tested_against = "0.72.0"
    moments = _MOMENTS
    limits = (
        NO_ASKING,
        "It runs no git hooks, so commits and pushes are judged before the call, "
        "and of one that a script makes, only the branch.",
        NO_SUBAGENTS,
        NO_YES,
        NO_DECLINES,
    )
    context_moments = ("session", "prompt", "after-tool")
    runs_git_hooks = False
    joins_replies = True
    hides_refusals = True
    prompt_lines = rb'"user"'
    reply_lines = rb'"(?:type|role)": ?"(?:assistant|gemini)'
    runs_equal_hooks_once = True
    loads_hooks_in_subfolder = False
    answer_key = "response"

    def read_event(self, payload: Document) -> Event:
        event = super().read_event(payload)
        tool = _NAMES.get(event.tool, event.tool)
        server = payload.get("mcp_context")
        given = renamed(
            event.input, path="dir_path", glob="include_pattern", replace_all="allow_multiple"
        )
        if event.tool == "read_many_files":
            given["glob"] = " ".join(given.get("include", []))
        folder = given.get("dir_path") if tool == "Bash" else None
        has_shell_result = event.moment == "after-tool" and tool == "Bash"
        report = _report(payload) if has_shell_result else ""
        return event._replace(
            directory=resolve(event.directory, folder or "."),
            tool=f"mcp__{server['server_name']}__{server['tool_name']}" if server else tool,
            input=given,
            project=event.project or event.directory,
            result=_result(report) if has_shell_result else event.result,
            output=_output(report) if has_shell_result else event.output,
            reply=payload.get("prompt_response") or "",
            prompt=_without_context(event.prompt),
        )

    def render(self, event: Event, answer: Answer) -> Document:
        if answer.verdict and event.moment == "before-tool":
            return super().render(event, answer._replace(verdict="")) | {
                "decision": "deny",
                "reason": answer.reason,
            }
        return super().render(event, answer)

    def read_prompt(self, row: Document, first_row: Document) -> "PastPrompt":
        from gitlessons.hosts.transcripts import PastPrompt

        parts = row["content"] if row["type"] == "user" else []
        text = _without_context("\n".join(part["text"] for part in parts))
        source = "machine" if text.startswith("<session_context>") else "script"
        return PastPrompt("", text, source, row["timestamp"])

    def model_call(self, instructions: str, text: str, folder: str) -> "ModelCall":
        """No option switches its hooks off, and a word such as @.env makes it read that file."""
        from pathlib import Path

        from gitlessons.hosts.records import ModelCall

        settings = Path(folder, self.row.project_hooks)
        settings.parent.mkdir()
        settings.write_text(quick_json.dumps({"hooksConfig": {"enabled": False}}))
        Path(folder, "deny.toml").write_text(
            '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'
        )
        options = ["--policy", "deny.toml", "-e", "none", "-o", "json"]
        command = [self.row.program, "-p", "Answer as asked above.", *options]
        whole = f"{instructions}\n\n{text}"
        return ModelCall(command, whole.replace("@", "\\@"), {"GEMINI_CLI_TRUST_WORKSPACE": "true"})

    def hook_handler(self, command: str) -> Document:
        return super().hook_handler(command) | {"timeout": TIMEOUT * 1000}

    def allows_comments(self, path: str) -> bool:
        return True

    def settings_shape(self, path: str) -> Document:
        return {"hooksConfig": {"type": "object"}}

    def off_switch(self, path: str, settings: Document) -> str:
        config = settings.get("hooksConfig", {})
        if config.get("enabled") is False or PROGRAM in str(config.get("disabled")):
            return "hooksConfig"
        return super().off_switch(path, settings)


def _without_context(prompt: str) -> str:
    """The client puts what hooks have said in with the person's words."""
    if "<hook_context>" in prompt:
        prompt = re.sub(r"(?s)<hook_context>.*?</hook_context>", "", prompt)
    return prompt.strip()


def _report(payload: Document) -> str:
    """What the model is told of a command."""
    return str((payload.get("tool_response") or {}).get("llmContent"))


def _output(report: str) -> str:
    return report.rpartition("\nProcess Group PGID: ")[0].partition("Output: ")[2]


def _result(text: str) -> str:
    if "\nProcess Group PGID: " not in text:  # moved to the background, cancelled, or never started
        return "background" if "background" in text else "failed"
    return "failed" if re.search(r"(?m)^(?:Exit Code: -?[1-9]|Signal: )", text[-300:]) else "passed"


HOST = Gemini()
