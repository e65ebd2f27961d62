"""Gemini CLI."""

import os
import re

from gitlessons.hosts.events import Answer, Event
from gitlessons.hosts.host import NO_ASKING, NO_DECLINES, NO_YES, Host
from gitlessons.hosts.tools import renamed
from gitlessons.model.lesson import Document
from gitlessons.shell.world import resolve

_MOMENTS = {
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
    moments = _MOMENTS
    limits = (
        NO_ASKING,
        "It runs no git hooks, so commits and pushes are judged before the call, and one that a script makes is not.",
        "A subagent gets no brief.",
        NO_YES,
        NO_DECLINES,
    )
    context_moments = ("session", "prompt", "after-tool")
    runs_git_hooks = False
    joins_replies = True
    hides_refusals = True

    def read_event(self, payload: Document) -> Event:
        event = super().read_event(payload)
        tool, server = _NAMES.get(event.tool, event.tool), payload.get("mcp_context")
        given = renamed(event.input, path="dir_path", glob="include_pattern", replace_all="allow_multiple")
        return event._replace(
            directory=resolve(event.directory, given.get("dir_path") or "." if tool == "Bash" else "."),
            tool=f"mcp__{server['server_name']}__{server['tool_name']}" if server else tool,
            input=given | ({"glob": " ".join(given.get("include", []))} if event.tool == "read_many_files" else {}),
            project=os.environ.get("GEMINI_PROJECT_DIR") or event.directory,
            result=_result(payload) if event.moment == "after-tool" and tool == "Bash" else "",
            reply=payload.get("prompt_response") or "",
            prompt=without_context(event.prompt),
        )

    def memory_files(self, event: Event) -> list[str]:
        return [self.places.of_user("GEMINI.md")]

    def render(self, event: Event, answer: Answer) -> Document:
        if answer.verdict and event.moment == "before-tool":
            return super().render(event, answer._replace(verdict="")) | {"decision": "deny", "reason": answer.reason}
        return super().render(event, answer)


def without_context(prompt: str) -> str:
    """The client puts what hooks have said in with the person's words."""
    return re.sub(r"(?s)<hook_context>.*?</hook_context>", "", prompt).strip()


def _result(payload: Document) -> str:
    text = str(payload["tool_response"].get("llmContent"))
    if "\nProcess Group PGID: " not in text:  # moved to the background, cancelled, or never started
        return "background" if "background" in text else "failed"
    return "failed" if re.search(r"(?m)^(?:Exit Code: -?[1-9]|Signal: )", text[-300:]) else "passed"


HOST = Gemini()
