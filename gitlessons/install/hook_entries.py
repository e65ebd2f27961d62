"""Our hooks in an agent's settings.

Codex stops trusting an entry that changes, so their text is fixed for good.
"""

import json
import shlex

from gitlessons.files.resources import resource
from gitlessons.hosts.host import PROGRAM, Host
from gitlessons.install import json_edit
from gitlessons.install.json_edit import parsed
from gitlessons.model.lesson import Document

_ABSENT = (
    "This repository has lessons, but git lessons is not installed here, so they are not enforced."
)


class HookEntries:
    def __init__(self, host: Host, place: str = "project") -> None:
        """`place` is project, user or plugin.

        The hook tells entries apart by it, and so counts an event once.
        """
        if place == "user" and host.runs_equal_hooks_once:
            place = "project"
        self.host = host
        self._call = host.hook_call(place)

    def command(self, moment: str) -> str:
        """It ends with status 0 if the program is missing, broken or too old.

        Otherwise some hosts would refuse every call.
        """
        call = self._call
        run = resource(f"hooks/{call.script}").strip().replace("@ENTRY@", call.entry)
        if moment != "session":
            return f"{run}; exit 0"
        message = f"{_ABSENT} {call.advice}".strip()
        notice = shlex.quote(json.dumps({"systemMessage": message}))
        return f'{run} && exit; [ ! -d "{call.root}/.lessons" ] || echo {notice}'

    def group(self, event: str) -> Document:
        moment = self.host.moments[event]
        return self.host.hook_group(moment, self.command(moment))

    def missing(self, text: str) -> list[str]:
        hooks = parsed(text).get("hooks", {})
        return [
            event for event in self.host.moments if self.group(event) not in hooks.get(event, [])
        ]

    def absent(self, text: str) -> list[str]:
        """Of those that are missing, the events that have no entry of ours at all."""
        hooks = parsed(text).get("hooks", {})
        return [event for event in self.missing(text) if not _first_of_ours(hooks, event)]

    def put(self, text: str) -> str:
        if self.host.hooks_version and "version" not in parsed(text):
            text = json_edit.add(text, [], "version", self.host.hooks_version)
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
        handlers = group.get("hooks", [group])  # not every host has groups
        for index, handler in enumerate(handlers):
            if PROGRAM in str(handler.get("command")):
                if len(handlers) > 1:
                    return ["hooks", event, at, "hooks", index]
                if len(hooks[event]) > 1:
                    return ["hooks", event, at]
                return ["hooks", event] if len(hooks) > 1 else ["hooks"]
    return None
