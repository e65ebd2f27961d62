"""Holding a model's check against the commands that the rule's own file shows how to run.

The model sees one rule at a time, so it cannot know what the rest of the file prescribes.
"""

import re

from gitlessons.judge.examples import is_caught
from gitlessons.model.content import CheckEntry
from gitlessons.wording.passages import commands_shown

# Then the file may well show how it is done, once a person has agreed.
_NEEDS_A_PERSON = re.compile(
    r"(?i)\b(?:permission|approv\w+|sign-off|confirm\w*|ask(?:s|ed|ing)?|instructed|told|requested)\b"
)


def stops_a_shown_command(checks: list[CheckEntry], rule: str, text: str) -> bool:
    bans = [check for check in checks if "command" in check]
    if not bans or _NEEDS_A_PERSON.search(rule):
        return False
    # A rule may end in a block of the commands that it bans.
    others = (command for command in commands_shown(text) if f"`{command}`" not in rule)
    return any(is_caught(bans, {"shell": command}) for command in others)
