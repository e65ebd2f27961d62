"""The `message` check: certain text must not be in a commit message."""

from collections.abc import Iterator

from gitlessons.checks.banned import occurrences
from gitlessons.model.actions import Action, Message
from gitlessons.model.findings import Match
from gitlessons.model.lesson import Document


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, Message):
        return
    where = f"the message of commit {action.commit[:10]}" if action.commit else "the commit message"
    for line in action.text.split("\n"):
        if found := occurrences(check, line):
            yield Match(f"puts `{found[0]}` in {where}", f"message:{line.strip()}", "Reword the message.")
