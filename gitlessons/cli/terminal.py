"""Talking to the person. Data goes to stdout and talk to stderr."""

import json
import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from gitlessons.cli.pager import wants_colour
from gitlessons.cli.selection import current_clone, is_global, with_global
from gitlessons.hosts.presence import agent_mark
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import counted, plain, plain_line

if TYPE_CHECKING:  # every command loads this file, so it loads little itself
    from gitlessons.decisions.signer import Signer
    from gitlessons.decisions.workspace import Workspace

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))
_COLOURS = {"error": "red", "warning": "yellow", "hint": "yellow"}

yes_option = click.option("--yes", "-y", is_flag=True, help="Skip the ordinary confirmation.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def say(*lines: str) -> None:
    """All output is made plain, so no lesson's text can carry a terminal escape or forge a line."""
    for line in _in_scope(lines):
        _echo(plain_line(line), is_talk=True)


def show(*lines: str) -> None:
    if lines:
        _echo("\n".join(map(plain_line, _in_scope(lines))))


def _in_scope(lines: Iterable[str]) -> Iterable[str]:
    return map(with_global, lines) if is_global() else lines


def show_json(data: object) -> None:
    _echo(json.dumps(data, indent=2))


def _echo(text: str, is_talk: bool = False) -> None:
    """For text that is plain already."""
    colour = _COLOURS.get(text.partition(":")[0]) if is_talk else None
    if colour and wants_colour():
        text = click.style(text, fg=colour)
    click.echo(text, err=is_talk)


def open_workspace(with_branches: bool = False) -> "Workspace":
    from gitlessons.decisions.workspace import Workspace

    workspace = Workspace(current_clone(), with_branches).require_founded()
    say(*(f"note: {notice}" for notice in workspace.ledger.notices))
    return workspace


def mention_missing_hooks(workspace: "Workspace") -> None:
    from gitlessons.gates.lapses import git_hooks_notice

    if notice := git_hooks_notice(workspace.clone, workspace.ledger.lessons()):
        say(f"note: {notice}")


def is_person() -> bool:
    return not agent_mark() and sys.stdin is not None and sys.stdin.isatty()


def require_person() -> None:
    command = click.get_current_context().command_path
    if mark := agent_mark():
        hint = "ask the person to run it in a terminal of their own, outside the agent"
        raise LessonsError(
            f"only a person can run {command}, and this is an agent's shell ({mark} is set)", hint
        )
    if not is_person():
        raise LessonsError(
            f"{command} needs a person at a terminal", "run it by hand, not from a script or a pipe"
        )


def ask(question: str) -> bool:
    click.echo(f"{plain_line(question)} [y/N] ", err=True, nl=False)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def confirm(question: str, yes: bool = False) -> None:
    if not yes and not ask(question):
        raise LessonsError("cancelled; nothing was changed")


def unlocked(signer: "Signer") -> "Signer":
    import getpass
    from dataclasses import replace

    if not signer.is_locked():
        return signer
    return replace(
        signer, passphrase=getpass.getpass(f"Enter passphrase for {plain(signer.path)}: ")
    )


def new_passphrase() -> str:
    import getpass

    passphrase = getpass.getpass("Choose a passphrase: ")
    if not passphrase:
        raise LessonsError(
            "the passphrase must not be empty: it is what keeps an agent from approving",
            "run the command again, or bring a key of your own with --key PATH",
        )
    if getpass.getpass("Repeat the passphrase: ") != passphrase:
        raise LessonsError(
            "the two passphrases differ; nothing was changed", "run the command again"
        )
    return passphrase


def ago(moment: float) -> str:
    seconds = max(time.time() - moment, 0)
    for unit, length in _UNITS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
