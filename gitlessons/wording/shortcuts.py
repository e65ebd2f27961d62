"""A list of required commands may come with one command that runs them all."""

import re

from gitlessons.wording.frequent.unread import is_a_command, names_in
from gitlessons.wording.grammar.duties import also_met_by
from gitlessons.wording.instructions import Line

_DOES_IT_ALL = r"(?i)\bshortcut\b|\b(?:everything|all) at once\b|\bin one (?:command|go|step)\b"


def with_shortcuts(lines: list[Line]) -> list[Line]:
    """It then does for each of the others under its heading."""
    shortcuts = {line.heading: name for line in lines if (name := _shortcut_in(line.said))}
    for heading, shortcut in shortcuts.items():
        lines = [_accepting(shortcut, each) if _is_under(heading, each) else each for each in lines]
    return lines


def _is_under(heading: str, line: Line) -> bool:
    return line.heading == heading or line.heading.startswith(f"{heading} > ")


def _shortcut_in(text: str) -> str:
    commands = list(filter(is_a_command, names_in(text)))
    return commands[0] if commands and re.search(_DOES_IT_ALL, text) else ""


def _accepting(shortcut: str, line: Line) -> Line:
    checks = [also_met_by(shortcut, check) for check in line.compiled.checks]
    return line._replace(compiled=line.compiled._replace(checks=checks))
