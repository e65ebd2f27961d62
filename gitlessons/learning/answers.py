"""Reading a prompt as a yes or a no to a proposal."""

import re
from typing import NamedTuple

from gitlessons.learning.cues import cue

_NAMED = re.compile(r"(?:(?:yes|no)\W+)?(keep|drop) (?:the )?lessons? ([a-z0-9][a-z0-9-]{3,})\b")
_POLITE = re.compile(r"\b(?:please|pls|thanks|thank you)\b")


class Reply(NamedTuple):
    keeps: bool
    name: str = ""  # the lesson that it names, if any


def reply_in(prompt: str) -> Reply | None:
    text = prompt[:200].strip().lower()
    if named := _NAMED.match(text):
        return Reply(named[1] == "keep", named[2])
    parts = [part.strip() for part in re.split(r"[,.!\u3002\uff01\uff0c]", _POLITE.sub("", text)) if part.strip()]
    for name in ("yes", "no") if 0 < len(parts) < 3 and len(text) < 40 else ():
        if all(cue(name).fullmatch(part) for part in parts):
            return Reply(name == "yes")
    return None
