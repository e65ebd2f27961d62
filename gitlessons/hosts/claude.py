"""Claude Code."""

import os
from collections.abc import Iterator

from gitlessons.hosts.events import Answer, Event
from gitlessons.model.actions import Action, Read, Tool, Unseen, Write
from gitlessons.model.lesson import Document
from gitlessons.shell.actions import shell_actions
from gitlessons.shell.world import World, resolve

NAME = "claude"
CONTEXT_LIMIT = 10_000  # past this the model gets only a preview
PROJECT_SETTINGS = ".claude/settings.json"
LOCAL_SETTINGS = ".claude/settings.local.json"

MOMENTS = {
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
ONLY_HEARD = ("PermissionRequest", "PostToolBatch", "Interrupt")  # lessons are enforced without these
# The only tools whose result, or whose approval, matters to a later gate.
CHANGING_TOOLS = "Bash|Edit|Write|NotebookEdit"
CANNOT_ASK = (
    "In bypass mode Claude Code would run this without asking, so it is refused. "
    "The person can make the change themselves, or leave bypass mode (Shift+Tab) and be asked."
)

_MADE_BY_HOST = ("<task-notification>", "Stop hook feedback:")
_REJECTED = "The user doesn't want to proceed with this tool use."
_WITH_WORDS = "the user said:\n"
_PROTECTED = ("lefthook", "bunfig.toml", "pyrightconfig.json", "gradle-wrapper.properties", "maven-wrapper.properties")
_SEEN_TO_ASK = {".env", ".github", ".githooks", ".gitignore", ".lessons"}


def user_folder() -> str:
    return os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")


def user_settings() -> str:
    return os.path.join(user_folder(), "settings.json")


def memory_files(event: Event) -> list[str]:
    """The instructions that Claude Code keeps outside the repository."""
    folder = os.path.join(os.path.dirname(event.transcript), "memory")
    names = sorted(os.listdir(folder))[:50] if event.transcript and os.path.isdir(folder) else []
    return [os.path.join(user_folder(), "CLAUDE.md"), *(os.path.join(folder, name) for name in names)]


def one_shot(instructions: str) -> list[str]:
    """A command that answers its input once, with no tools, hooks, servers or transcript."""
    bare = ["--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence"]
    return ["claude", "-p", *bare, "--system-prompt", instructions, "--model", "haiku", "--output-format", "json"]


def project_directory() -> str | None:
    return os.environ.get("CLAUDE_PROJECT_DIR")


def read_event(payload: Document) -> Event:
    name, response = payload["hook_event_name"], payload.get("tool_response")
    schedules = [payload["tool_input"]] if payload.get("tool_name") in ("CronCreate", "ScheduleWakeup") else []
    return Event(
        moment=MOMENTS.get(name, ""),
        name=name,
        session=payload.get("session_id", ""),
        turn=payload.get("prompt_id", ""),
        directory=os.path.realpath(payload.get("cwd") or "."),
        continues=_continues(payload),
        call=payload.get("tool_use_id", ""),
        tool=payload.get("tool_name", ""),
        input=payload.get("tool_input") or {},
        skips_prompts=payload.get("permission_mode") == "bypassPermissions",
        result=_result(payload) if MOMENTS.get(name) == "after-tool" and payload.get("tool_name") == "Bash" else "",
        reply=payload.get("last_assistant_message") or "",
        prompt=payload.get("prompt", ""),
        is_made_by_machine="agent_id" in payload or payload.get("prompt", "").startswith(_MADE_BY_HOST),
        transcript=payload.get("transcript_path") or "",
        declined=tuple(_declined(payload)),
        was_changed_by_person=isinstance(response, dict) and response.get("userModified") is True,
        scheduled=tuple(each["prompt"] for each in (*schedules, *payload.get("session_crons", [])) if "prompt" in each),
    )


def _declined(payload: Document) -> Iterator[tuple[str, str]]:
    if payload["hook_event_name"] == "Interrupt" and payload.get("reason") == "permission_denied":
        yield "", ""
    for call in payload.get("tool_calls", []):
        text = call.get("tool_response")
        if isinstance(text, str) and text.startswith(_REJECTED) and _WITH_WORDS in text:
            yield call.get("tool_use_id", ""), text.partition(_WITH_WORDS)[2].partition("\n\nNote:")[0].strip()


def _result(payload: Document) -> str:
    response = payload.get("tool_response") or {}
    if payload["hook_event_name"] == "PostToolUseFailure" or response.get("interrupted"):
        return "failed"
    if "backgroundTaskId" in response or payload["tool_input"].get("run_in_background"):
        return "background"
    # The client takes exit status 1 for success when a line ends in grep or diff, whichever program it came from.
    return "shared" if "returnCodeInterpretation" in response else "passed"


def _continues(payload: Document) -> bool:
    made_by_host = payload.get("prompt", "").startswith("<task-notification>")
    return bool(made_by_host or payload.get("source") == "compact" or payload.get("stop_hook_active"))


def actions(event: Event, world: World) -> list[Action]:
    return call_actions(event.tool, event.input, event.directory, world)


def call_actions(tool: str, given: Document, directory: str, world: World) -> list[Action]:
    try:
        return [Tool(directory, tool), *_actions(tool, given, directory, world)]
    except (KeyError, TypeError):
        return [Tool(directory, tool), Unseen(directory, f"the input of the {tool} tool has an unknown shape")]


def _actions(tool: str, given: Document, directory: str, world: World) -> list[Action]:
    if tool == "Bash" or (tool == "Monitor" and "command" in given):
        return shell_actions(given["command"], directory, world)
    if tool == "PowerShell":
        return [Unseen(directory, "PowerShell commands are not read")]
    if tool == "Read":
        return [Read(resolve(directory, given["file_path"]))]
    if tool == "Grep":
        path = resolve(directory, os.path.expanduser(given.get("path") or "."))
        names = [name for name in given.get("glob", "").split() if not name.startswith("!")]
        names += [found for name in names for found in world.glob(name.removeprefix("**/"), path)]
        return [Read(path, world.is_directory(path)), *(Read(resolve(path, name)) for name in names)]
    if tool == "NotebookEdit":
        path = resolve(directory, given["notebook_path"])
        return [Write(path, given.get("new_source"), (world.text(path),), partial=True)]
    if tool in ("Write", "Edit"):
        path = resolve(directory, given["file_path"])
        before = world.text(path)
        write = Write(path, given["content"], (before,)) if tool == "Write" else _edit(path, before, given)
        return [write if world.exists(path) else write._replace(age="absent")]
    return []


def _edit(path: str, before: str, given: Document) -> Write:
    old, new = given["old_string"], given["new_string"]
    if old not in before:  # the client matches more loosely than this, for curly quotes and line ends
        return Write(path, new, (old,), partial=True)
    return Write(path, before.replace(old, new, -1 if old and given.get("replace_all") else 1), (before,))


def can_ask(event: Event, actions: list[Action]) -> bool:
    """In bypass mode, a call that writes one of the client's protected paths runs even if a hook answers "ask"."""
    project = os.path.join(os.path.realpath(project_directory() or event.directory), "")
    paths = (action.path.removeprefix(project) for action in actions if isinstance(action, Write))
    names = (name for path in paths for name in path.replace(".claude/worktrees/", "").split("/"))
    return not (event.skips_prompts and any(map(_may_be_protected, names)))


def _may_be_protected(name: str) -> bool:
    """The client's list grows, so any dotted name counts unless it has been seen to ask."""
    return name not in _SEEN_TO_ASK and name.startswith((".", *_PROTECTED))


def render(event: Event, answer: Answer) -> Document:
    result: Document = {"systemMessage": answer.notice} if answer.notice else {}
    specific = {"additionalContext": answer.context} if answer.context else {}
    if answer.verdict and event.moment == "turn-end":
        result |= {"decision": "block", "reason": answer.reason}
    elif answer.verdict:
        decision = "deny" if answer.verdict == "block" else "ask"
        specific |= {"permissionDecision": decision, "permissionDecisionReason": answer.reason}
    return result | ({"hookSpecificOutput": {"hookEventName": event.name, **specific}} if specific else {})
