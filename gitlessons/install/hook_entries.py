"""Our hooks in an agent's settings."""

from collections.abc import Iterator

from gitlessons.hosts.host import PROGRAM, Host
from gitlessons.install import hook_commands, json_edit
from gitlessons.install.json_edit import parsed
from gitlessons.model.lesson import Document


class HookEntries:
    def __init__(self, host: Host, place: str = "project") -> None:
        """`place` is project, user or plugin.

        The hook tells entries apart by it, and so counts an event once. Where a host runs equal
        entries once, a new text needs a new name: it runs an older text as well.
        """
        if place != "plugin" and host.runs_equal_hooks_once:
            place = "both"
        self.host = host
        self._call = host.hook_call(place)

    def command(self, moment: str) -> str:
        if self.host.distrusts_changed_entries:
            return hook_commands.for_sh(self._call, moment)
        return hook_commands.for_any_shell(self._call, moment)

    def group(self, event: str) -> Document:
        moment = self.host.moments[event]
        return self.host.hook_group(moment, self.command(moment))

    def missing(self, text: str) -> list[str]:
        """The events whose entry is not there, or not as we write it."""
        hooks = parsed(text).get("hooks", {})
        return [event for event in self.host.moments if _ours(hooks, event) != [self.group(event)]]

    def absent(self, text: str) -> list[str]:
        """Of those that are missing, the events that have no entry of ours at all."""
        hooks = parsed(text).get("hooks", {})
        return [event for event in self.host.moments if not _ours(hooks, event)]

    def lose_appended_payload(self, text: str) -> bool:
        """A here-document goes to the last command alone."""
        groups = _ours(parsed(text).get("hooks", {}), self.host.tool_event)
        commands = (str(each["command"]) for group in groups for each in _handlers(group))
        return any(command.endswith("; exit 0") for command in commands)

    def differ_off_windows(self, text: str) -> bool:
        """Whether `put` would change an entry by more than what only Windows reads."""
        hooks = parsed(text).get("hooks", {})
        on_windows = {key: self.host.hook_handler("")[key] for key in self.host.row.windows_keys}
        for event in self.host.moments:
            for group in _ours(hooks, event):
                handlers = [handler | on_windows for handler in _handlers(group)]
                if group | {"hooks": handlers} != self.group(event):
                    return True
        return False

    def put(self, text: str) -> str:
        if self.host.hooks_version and "version" not in parsed(text):
            text = json_edit.add(text, [], "version", self.host.hooks_version)
        for event in self.missing(text):
            text = self._updated(text, event) or self._appended(_without(text, event), event)
        return text

    def _updated(self, text: str, event: str) -> str | None:
        """In its place, since Codex knows every entry that it trusts by its position.

        None if there are several, or if that would change a matcher that others share.
        """
        hooks = parsed(text).get("hooks", {})
        positions = list(_positions(hooks, event))
        if len(positions) != 1:
            return None
        at, index = positions[0]
        old, new = hooks[event][at], self.group(event)
        if len(_handlers(old)) == 1:
            return json_edit.update(text, ["hooks", event, at], new)
        if old | {"hooks": []} != new | {"hooks": []}:
            return None
        return json_edit.update(text, ["hooks", event, at, "hooks", index], _handlers(new)[0])

    def _appended(self, text: str, event: str) -> str:
        if "hooks" not in parsed(text):
            text = json_edit.add(text, [], "hooks", {})
        if event not in parsed(text)["hooks"]:
            text = json_edit.add(text, ["hooks"], event, [])
        return json_edit.add(text, ["hooks", event], None, self.group(event))

    def take(self, text: str) -> str:
        before = text
        for event in parsed(text).get("hooks", {}):
            text = _without(text, event)
        return "{}\n" if text != before and list(parsed(text)) == ["version"] else text


def _handlers(group: Document) -> list[Document]:
    """Not every host has groups."""
    return list(group.get("hooks", [group]))


def _positions(hooks: Document, event: str) -> Iterator[tuple[int, int]]:
    """Of each handler of ours: its group's, and its own in that group."""
    groups = hooks.get(event)  # or a switch, which some hosts keep among the events
    for at, group in enumerate(groups if isinstance(groups, list) else []):
        for index, handler in enumerate(_handlers(group)):
            if PROGRAM in str(handler.get("command")):
                yield at, index


def _ours(hooks: Document, event: str) -> list[Document]:
    """For each handler of ours, its group without the other handlers."""
    found = []
    for at, index in _positions(hooks, event):
        group = hooks[event][at]
        found.append(group | {"hooks": [group["hooks"][index]]} if "hooks" in group else group)
    return found


def _without(text: str, event: str) -> str:
    while place := _first_of_ours(parsed(text).get("hooks", {}), event):
        text = json_edit.remove(text, place)
    return text


def _first_of_ours(hooks: Document, event: str) -> json_edit.Place | None:
    """The outermost thing that holds one of our handlers and nothing else."""
    for at, index in _positions(hooks, event):
        if len(_handlers(hooks[event][at])) > 1:
            return ["hooks", event, at, "hooks", index]
        if len(hooks[event]) > 1:
            return ["hooks", event, at]
        return ["hooks", event] if len(hooks) > 1 else ["hooks"]
    return None
