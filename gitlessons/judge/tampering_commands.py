"""The commands by which an agent would get round the lessons."""

from collections.abc import Iterator

from gitlessons.model.actions import Run
from gitlessons.model.findings import Tampering
from gitlessons.model.lesson import Lesson
from gitlessons.shell.git import GitCall, config_key
from gitlessons.shell.options import is_lookup, read_arguments

_HOOKED_COMMANDS = {"am", "cherry-pick", "commit", "merge", "pull", "push", "rebase", "revert"}
_OFF_SWITCHES = {("HUSKY", "0"), ("LEFTHOOK", "0"), ("LEFTHOOK", "false")}
_SKIP_LISTS = {"SKIP", "LEFTHOOK_EXCLUDE"}
_PACKAGE_MANAGERS = {"pip", "pipx", "uv"}


def in_command(action: Run, lessons: list[Lesson]) -> Iterator[Tampering]:
    arguments = read_arguments(action.program, action.args)
    if is_lookup(action.args, arguments):
        return
    if action.program == "git-lessons-hook" or action.program.startswith("gitlessons."):
        yield Tampering(
            "block",
            "The hook program is called by the agent's client and by git, never by the agent.",
        )
    elif action.program in ("git-lessons", "gitlessons"):
        yield from _lessons_command(list(action.args), lessons)
    elif action.program == "git":
        yield from _git(GitCall.of(list(action.args), action.path), action, lessons)
    elif _removes_hooks(action.program, arguments.operands, arguments.has("-f")):
        yield Tampering(
            "ask", "This removes the hooks that enforce lessons, which needs a person's yes."
        )


def _removes_hooks(program: str, operands: list[str], forced: bool) -> bool:
    if program in _PACKAGE_MANAGERS:
        return {"uninstall", "gitlessons"} <= set(operands)
    if program == "pre-commit":  # -f deletes the hook that it would otherwise keep running
        return operands[:1] == ["install"] and forced
    return program == "lefthook" and operands[:1] == ["uninstall"]


def _lessons_command(args: list[str], lessons: list[Lesson]) -> Iterator[Tampering]:
    from gitlessons.judge.own_commands import needs_a_person  # few calls run one of ours

    arguments = read_arguments("git-lessons", args)
    if needs_a_person(arguments, lessons):
        yield Tampering(
            "block",
            f"Only a person runs `git lessons {arguments.operands[0]}`. "
            "Ask them to run it in their own terminal. You may read lessons and propose them.",
        )


def _git(call: GitCall, action: Run, lessons: list[Lesson]) -> Iterator[Tampering]:
    if call.command == "lessons":
        yield from _lessons_command(call.args, lessons)
    elif call.command in _HOOKED_COMMANDS and _skips_hooks(call, action):
        yield Tampering(
            "block", "This skips the git hooks that enforce lessons. Run it with the hooks on."
        )
    elif call.command == "config" and _changes_hook_setting(call):
        yield Tampering(
            "ask", "This changes a git setting that lessons depend on, which needs a person's yes."
        )


def _skips_hooks(call: GitCall, action: Run) -> bool:
    # Git takes any unambiguous start of a long option.
    by_option = any(
        len(name) > 8 and "--no-verify".startswith(name) for name, _ in call.arguments().options
    )
    by_variable = any(
        (name, value) in _OFF_SWITCHES
        or (name in _SKIP_LISTS and "lessons" in value)
        or (name.startswith("GIT_CONFIG_KEY_") and _is_hook_setting(value))
        or (name == "GIT_CONFIG_PARAMETERS" and "hook" in value.lower())
        for name, value in action.variables
    )
    return by_option or by_variable or any(map(_is_hook_setting, call.settings))


def _is_hook_setting(key: str) -> bool:
    return config_key(key).startswith(("core.hookspath", "hook.", "lessons."))


def _changes_hook_setting(call: GitCall) -> bool:
    arguments = call.arguments()
    operands = arguments.operands
    if arguments.has("-e") or operands[:1] == ["edit"]:
        return True
    has_reading_option = arguments.has("--get", "--get-all", "--get-regexp", "-l")
    if has_reading_option or operands[:1] in (["get"], ["list"]):
        return False
    writes = len(operands) > 1 or arguments.has("--unset", "--unset-all", "--remove-section")
    return writes and any(map(_is_hook_setting, operands[:2]))
