"""Tools that work on a local repository, as the git command that does the same."""

from gitlessons.hosts.mcp.call import Call
from gitlessons.model.actions import Action
from gitlessons.shell.actions import shell_actions
from gitlessons.startup.on_use import shlex

_BRANCH = ("branchname", "branch", "target", "name")
_FILES = ("files", "paths")
# By command, the fields that hold its operands. Any field of a group may.
_OPERANDS: dict[str, list[tuple[str, ...]]] = {
    "add": [_FILES],
    "checkout": [_BRANCH, _FILES],
    "cherry-pick": [("commits", "commit")],
    "clean": [],
    "commit": [_FILES],
    "fetch": [("remote",)],
    "merge": [_BRANCH],
    "pull": [("remote",), _BRANCH],
    "push": [],
    "rebase": [("upstream", *_BRANCH)],
    "reset": [("target", "commit"), _FILES],
    "restore": [_FILES],
    "revert": [("commits", "commit")],
    "show": [("revision", "object", "ref")],
    "stash": [("mode", "action", "operation")],
    "switch": [_BRANCH],
}
_SWITCHES = {
    "all": "--all",
    "amend": "--amend",
    "delete": "--delete",
    "directories": "-d",
    "force": "--force",
    "forcewithlease": "--force-with-lease",
    "noverify": "--no-verify",
    "signoff": "--signoff",
    "squash": "--squash",
    "tags": "--tags",
    "createbranch": "-b",  # last, since the branch's name has to follow
}


def git_effects(call: Call) -> list[Action]:
    words = _command_line(call)
    named = call.path(call.text("path") or ".")
    directory = named if call.world.is_directory(named) else call.directory
    return shell_actions(shlex.join(["git", *words]), directory, call.world) if words else []


def _command_line(call: Call) -> list[str]:
    command = "-".join(word for word in call.tool if word != "git")
    action = call.text("action", "operation", "mode")
    if command == "add-or-commit":
        command = action
    if command == "create-branch" or (command, action) == ("branch", "create"):
        return ["branch", *call.texts(*_BRANCH)]
    if command not in _OPERANDS:
        return []
    return [command, *_options(command, call), *_operands(command, call)]


def _options(command: str, call: Call) -> list[str]:
    options = []
    if command in ("commit", "merge") and call.text("message"):
        options += ["-m", call.text("message")]
    if command in ("reset", "rebase") and call.text("mode") not in ("", "start"):
        options.append(f"--{call.text('mode')}")
    return options + [option for name, option in _SWITCHES.items() if call.is_on(name)]


def _operands(command: str, call: Call) -> list[str]:
    if command != "push":
        return [text for names in _OPERANDS[command] for text in call.texts(*names) if text]
    source, destination = call.text(*_BRANCH), call.text("remotebranch")
    refspec = f"{source or 'HEAD'}:{destination}" if destination else source
    return [call.text("remote") or "origin", refspec] if refspec else call.texts("remote")
