"""Banned text as RE2 patterns, which can be searched for all at once."""

from gitlessons.kinds.shared.banned import CHARACTERS, BannedText, needs_one_line
from gitlessons.kinds.shared.line_ends import names_editors_marks

_APOSTROPHES = "'\u2019"
# Python pairs each of these with a letter that RE2 does not.
_PAIRED_ODDLY = "iI\u0130\u0131\u0390\u1fd3\u03b0\u1fe3\ufb05\ufb06"
_WITHOUT_LOOKAHEAD = {"trailing-space": r"[ \t]\r?$"}


def patterns_for(check: BannedText) -> list[str] | None:
    """Every line with the text, once `without_editors_marks`, matches one of them.

    None where there are no such patterns.
    """
    patterns, ignore_case = check.get("matches", []), check.get("ignore_case", False)
    if any(map(needs_one_line, patterns)) or names_editors_marks(check):
        return None
    texts = [_of_text(text, ignore_case) for text in check.get("contains", [])]
    flags = "(?i)" if ignore_case else ""
    return [
        *(flags + pattern for pattern in (*texts, *patterns)),
        *(rf"""["'<: ]{_of_text(module)}(?:\W|$)""" for module in check.get("imports", [])),
        *(_WITHOUT_LOOKAHEAD.get(name, CHARACTERS[name]) for name in check.get("characters", [])),
    ]


def _of_text(text: str, ignore_case: bool = False) -> str:
    unsure = _APOSTROPHES + (_PAIRED_ODDLY if ignore_case else "")
    return "".join("." if letter in unsure else rf"\x{{{ord(letter):x}}}" for letter in text)
