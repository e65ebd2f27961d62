"""Our entries in a Claude Code settings file."""

import json
import os
import shlex
from pathlib import Path

from jsonschema import Draft202012Validator

from gitlessons.files.resources import resource
from gitlessons.gates.agent import HOST_TIMEOUT
from gitlessons.hosts import claude
from gitlessons.install import json_edit
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.state import store

_HANDLERS = {"type": "array", "items": {"type": "object"}}
_GROUPS = {"type": "array", "items": {"type": "object", "properties": {"hooks": _HANDLERS}}}
_SHAPE = {"type": "object", "properties": {"hooks": {"type": "object", "additionalProperties": _GROUPS}}}
_ABSENT = "This repository has lessons, but git lessons is not installed here, so they are not enforced."


def command_for(event: str) -> str:
    """The same in project and user settings, so that Claude Code runs it once, and harmless without the program."""
    run = resource("hooks/claude.sh").strip()
    if event != "SessionStart":
        return f"{run}; exit 0"
    return (
        f'{run}; [ ! -d "$CLAUDE_PROJECT_DIR/.lessons" ] || echo {shlex.quote(json.dumps({"systemMessage": _ABSENT}))}'
    )


def _group(event: str) -> Document:
    matcher = {"matcher": claude.CHANGING_TOOLS} if claude.MOMENTS[event] == "after-tool" else {}
    return matcher | {"hooks": [{"type": "command", "command": command_for(event), "timeout": HOST_TIMEOUT}]}


def read(path: str) -> str:
    """The file's text, with its line ends and any byte order mark, once it is known to be safe to edit."""
    try:
        text = Path(path).read_bytes().decode() if os.path.exists(path) else ""
        text = text if text.strip() else "{}\n"
        settings = parsed(text)
    except json.JSONDecodeError as error:
        raise LessonsError(f"{path}:{error.lineno}: not valid JSON: {error.msg}", "correct it and try again") from error
    except UnicodeError as error:
        raise LessonsError(f"{path}: not UTF-8 text", "save it as UTF-8 and try again") from error
    for wrong in Draft202012Validator(_SHAPE).iter_errors(settings):
        raise LessonsError(f"{path}: {wrong.json_path} must be an {wrong.validator_value}", "correct it and try again")
    return text


def parsed(text: str) -> Document:
    settings: Document = json.loads(text.removeprefix("\ufeff"))
    return settings


def missing_events(text: str) -> list[str]:
    hooks = parsed(text).get("hooks", {})
    return [event for event in claude.MOMENTS if _group(event) not in hooks.get(event, [])]


def with_hooks(text: str) -> str:
    for event in missing_events(text):
        text = _without(text, event)  # an entry that someone has edited
        if "hooks" not in parsed(text):
            text = json_edit.add(text, [], "hooks", {})
        if event not in parsed(text)["hooks"]:
            text = json_edit.add(text, ["hooks"], event, [])
        text = json_edit.add(text, ["hooks", event], None, _group(event))
    return text


def without_hooks(text: str) -> str:
    for event in parsed(text).get("hooks", {}):
        text = _without(text, event)
    return text


def _without(text: str, event: str) -> str:
    while place := _first_of_ours(parsed(text).get("hooks", {}), event):
        text = json_edit.remove(text, place)
    return text


def _first_of_ours(hooks: Document, event: str) -> json_edit.Place | None:
    """The outermost thing that holds one of our handlers and nothing else."""
    for at, group in enumerate(hooks.get(event, [])):
        for index, handler in enumerate(group.get("hooks", [])):
            if "git-lessons-hook" in str(handler.get("command")):
                sizes = [len(hooks), len(hooks[event]), len(group["hooks"])]
                depth = 5 if sizes[2] > 1 else 3 if sizes[1] > 1 else 2 if sizes[0] > 1 else 1
                place: list[str | int] = ["hooks", event, at, "hooks", index]
                return place[:depth]
    return None


def update(path: str, wanted: bool) -> bool:
    """Put our hooks in or take them out. True if the file changed."""
    before = read(path)
    after = with_hooks(before) if wanted else without_hooks(before)
    if after != before and not parsed(after) and not os.path.islink(path):
        os.remove(path)
    elif after != before:
        store.replace_file(os.path.realpath(path), after.encode())  # dotfiles are often links
    return after != before
