"""A command check stated outright."""

import shlex

from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.shell.parser import parse
from gitlessons.shell.syntax import ShellError, Simple
from gitlessons.wording import things


def stated_command(text: str) -> Document:
    """A command check from a command line, as `--command` takes it."""
    try:
        (command,) = parse(text).body
        is_one = isinstance(command, Simple) and not command.redirects and not command.assignments
        argv = shlex.split(text)
    except (ShellError, ValueError):
        is_one = False
    if not is_one:
        raise LessonsError("--command takes one command with its arguments", 'as in: --command "terraform apply"')
    return {"command": things.command_check(argv)}
