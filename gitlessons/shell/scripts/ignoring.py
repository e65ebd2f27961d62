"""Telling the shell text in which a failure can plainly go unreported."""

# With one of these, a script may report a failure in a way that we do not follow.
from gitlessons.startup.on_use import re

_WAYS_TO_REPORT = (
    r"\b(?:case|eval|for|if|return|trap|until|wait|while)\b",
    r"\bexit\b(?! 0\b)",
    r"\$\{?(?:\?|PIPESTATUS|pipestatus)",
    r"\|\|(?!\s*(?:true\b|echo\b|:))",
    r"=\"?(?:\$\(|`)",  # an assignment ends as its command does
)


def is_straight(text: str) -> bool:
    """Whether each command in it either has to succeed for it to succeed, or does not matter."""
    code = re.sub(r"(?m)^[ \t]*#.*", "", text)
    return not any(re.search(way, code) for way in _WAYS_TO_REPORT)
