"""Our hooks in an agent's settings. Codex stops trusting an entry that changes, so their text is fixed for good."""

import json
import shlex

from gitlessons.files.resources import resource
from gitlessons.hosts.host import TIMEOUT, Host
from gitlessons.install import json_edit
from gitlessons.install.json_edit import parsed
from gitlessons.model.lesson import Document

PROGRAM = "git-lessons-hook"

_ABSENT = "This repository has lessons, but git lessons is not installed here, so they are not enforced."
_MEND = "If it is, it cannot start. Install the program again, then run: git lessons install"
_RUN_EQUAL_HOOKS_ONCE = ("claude", "gemini")
_VERSIONED = ("copilot", "cursor")


class HookEntries:
    def __init__(self, host: Host, place: str = "project") -> None:
        """`place` is project, user or plugin. The hook tells entries apart by it, and so counts an event once."""
        if place == "user" and host.name in _RUN_EQUAL_HOOKS_ONCE:
            place = "project"
        self.host, self._place = host, place

    def command(self, moment: str) -> str:
        """It ends with status 0 if the program is missing, broken or too old, or some hosts would refuse every call."""
        if (self.host.name, self._place) == ("claude", "project"):
            # Its name differs from that of the entry of 0.2.0, which the client runs too where both are left.
            script, entry, root, absent = "claude", "claude settings", "$CLAUDE_PROJECT_DIR", f"{_ABSENT} {_MEND}"
        else:
            entry = self.host.name if self._place == "project" else f"{self.host.name} {self._place}"
            script, root, absent = "agent", "$(git rev-parse --show-toplevel 2>/dev/null)", _ABSENT
        run = resource(f"hooks/{script}.sh").strip().replace("@ENTRY@", entry)
        if moment != "session":
            return f"{run}; exit 0"
        notice = shlex.quote(json.dumps({"systemMessage": absent}))
        return f'{run} && exit; [ ! -d "{root}/.lessons" ] || echo {notice}'

    def group(self, event: str) -> Document:
        host, moment = self.host, self.host.moments[event]
        handler = {"command": self.command(moment), "timeout": TIMEOUT * (1000 if host.name == "gemini" else 1)}
        if host.name == "cursor":
            return handler
        matcher = {"matcher": host.changing_tools} if moment == "after-tool" and host.changing_tools else {}
        return matcher | {"hooks": [{"type": "command", **handler}]}

    def missing(self, text: str) -> list[str]:
        hooks = parsed(text).get("hooks", {})
        return [event for event in self.host.moments if self.group(event) not in hooks.get(event, [])]

    def absent(self, text: str) -> list[str]:
        """Of those that are missing, the events that have no entry of ours at all."""
        hooks = parsed(text).get("hooks", {})
        return [event for event in self.missing(text) if not _first_of_ours(hooks, event)]

    def put(self, text: str) -> str:
        if self.host.name in _VERSIONED and "version" not in parsed(text):
            text = json_edit.add(text, [], "version", 1)
        for event in self.missing(text):
            text = _without(text, event)  # an entry that someone has edited
            if "hooks" not in parsed(text):
                text = json_edit.add(text, [], "hooks", {})
            if event not in parsed(text)["hooks"]:
                text = json_edit.add(text, ["hooks"], event, [])
            text = json_edit.add(text, ["hooks", event], None, self.group(event))
        return text

    def take(self, text: str) -> str:
        before = text
        for event in parsed(text).get("hooks", {}):
            text = _without(text, event)
        return "{}\n" if text != before and list(parsed(text)) == ["version"] else text


def _without(text: str, event: str) -> str:
    while place := _first_of_ours(parsed(text).get("hooks", {}), event):
        text = json_edit.remove(text, place)
    return text


def _first_of_ours(hooks: Document, event: str) -> json_edit.Place | None:
    """The outermost thing that holds one of our handlers and nothing else."""
    for at, group in enumerate(hooks.get(event, [])):
        handlers = group.get("hooks", [group])  # Cursor has no groups
        for index, handler in enumerate(handlers):
            if PROGRAM in str(handler.get("command")):
                depth = 5 if len(handlers) > 1 else 3 if len(hooks[event]) > 1 else 2 if len(hooks) > 1 else 1
                place: list[str | int] = ["hooks", event, at, "hooks", index]
                return place[:depth]
    return None
