"""Telling a plain command, such as a lesson may name, from a script."""

import shlex

from gitlessons.shell.parser import parse
from gitlessons.shell.syntax import ShellError, Simple


def is_one_command(text: str) -> bool:
    """A program with plain arguments, and nothing that the shell would add to it."""
    try:
        (command,) = parse(text).body
        shlex.split(text)
    except (ShellError, ValueError):
        return False
    return (
        isinstance(command, Simple)
        and bool(command.words)
        and not command.redirects
        and not command.assignments
    )
