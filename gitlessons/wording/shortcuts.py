"""A list of required commands may come with one command that runs them all."""

import re

from gitlessons.wording.frequent.unread import is_a_command, names_in
from gitlessons.wording.grammar.duties import also_met_by
from gitlessons.wording.instructions import Line

_DOES_IT_ALL = r"(?i)\bshortcut\b|\b(?:everything|all) at once\b|\bin one (?:command|go|step)\b"


def with_shortcuts(lines: list[Line]) -> list[Line]:
    """It then does for each of the others under its heading."""
    shortcuts = {line.heading: name for line in lines if (name := _shortcut_in(line.said))}
    return [
        _accepting(shortcuts[line.heading], line) if line.heading in shortcuts else line
        for line in lines
    ]


def _shortcut_in(text: str) -> str:
    commands = list(filter(is_a_command, names_in(text)))
    return commands[0] if commands and re.search(_DOES_IT_ALL, text) else ""


def _accepting(shortcut: str, line: Line) -> Line:
    checks = [also_met_by(shortcut, check) for check in line.compiled.checks]
    return line._replace(compiled=line.compiled._replace(checks=checks))
