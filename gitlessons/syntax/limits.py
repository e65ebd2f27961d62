"""Which texts would take too long to parse and search."""

import re

MAX_CHARACTERS = 1_000_000
TOO_LARGE = "it is over 1 MB"
_MAX_SCANNED = 300_000_000


def why_unreadable(*texts: str) -> str:
    """Empty if all can be read."""
    if any(len(text) > MAX_CHARACTERS for text in texts):
        return TOO_LARGE
    return "it is minified" if any(map(_is_minified, texts)) else ""


def _is_minified(text: str) -> bool:
    """ast-grep scans a node's line to say where the node is."""
    if len(text) ** 2 <= _MAX_SCANNED:
        return False
    long_lines = [line for line in text.split("\n") if len(line) > 1000]
    scanned = sum(len(line) * len(re.findall(r"[\"'`;]|/\*", line)) for line in long_lines)
    return scanned > _MAX_SCANNED
