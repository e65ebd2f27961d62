"""The `reply` check: certain text must not be in what an agent says to the person."""

import re
from collections.abc import Iterator

from gitlessons.kinds.shared.banned import occurrences, offending_lines
from gitlessons.model.actions import Action, Reply
from gitlessons.model.findings import Match
from gitlessons.model.lesson import Document


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    if not isinstance(action, Reply):
        return
    # Fenced code is shown, not said.
    spoken = "".join(re.split(r"(?m)^ *```", action.text)[::2]).replace("**", "")
    for line in offending_lines(check, spoken).values():
        found = occurrences(check, line)[0]
        yield Match(f"puts `{found}` in the reply", f"reply:{found}", "Say it again without that.")
