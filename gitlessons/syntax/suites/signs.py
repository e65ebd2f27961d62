"""Whether a text may focus a test or turn one off for good, told without parsing it.

That is all that a new file can do to tests. Each such mark of a reader needs a sign here.
"""

import re
from functools import cache

import re2

from gitlessons.model.record import Any
from gitlessons.syntax.suites.files import family_of
from gitlessons.syntax.suites.units import RETURN

_SPACE = r"\s|/\*(?s:.*?)\*/|(?://|#).*"
_GAP = rf"(?:{_SPACE})*"
_PARENTHESES = rf"(?:{_SPACE}|[()\\])*"
_CONSTANT = r"(?:true|false|0|1|nil|none|null|undefined)\b"
_OFF = "(?:only|skip|todo|fixme|failing|fails|fail|ignore)"
_BLOCK = "(?:it|test|specify|describe|context|suite)"
_BEFORE_A_TITLE = rf"(?:\b(?:{_BLOCK}|step|concurrent|sequential|serial|parallel|shuffle)|[)`])"
_STRING = r"""(?s:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`)"""

_IN_ANY_LANGUAGE = [
    rf"(?m:\b{RETURN}[ \t\r]*(?:$|[;}}/#]))",
    rf"(?i:if{_PARENTHESES}(?:!|not)?{_PARENTHESES}{_CONSTANT})",
    rf"(?i:(?:\bor|\|\|){_GAP}true|true{_GAP}(?:or\b|\|\|))",
]
_SAME_ON_BOTH_SIDES = r"f[\s(]+(\w+)\s*===?\s*\1\b"  # RE2 cannot say that
_SIGNS = {
    "javascript": [
        rf"\b[xf]{_BLOCK}\b",
        rf"\.{_GAP}{_OFF}\b",
        rf"""[{{,]{_GAP}["']?{_OFF}["']?{_GAP}[:,}}]""",
        rf"\b(?:pending|skip){_GAP}\(",
        rf"{_BEFORE_A_TITLE}(?:<.*>)?{_GAP}\({_GAP}{_STRING}{_GAP},?{_GAP}\)",  # with no function
    ],
    "python": [r"[sS]kip|xfail|expectedFailure|[.@](?:only|focus)"],
    "go": [
        r"Skip|Pending|Focus|\b[FPX](?:It|Specify|Entry|Describe|Context|When)",
        rf";{_GAP}(?:true|false)",  # the condition of an `if` that begins with a statement
    ],
    "rust": [r"ignore|cfg\W+(?:any|all|false|FALSE)"],
}


def may_turn_tests_off(path: str, text: str) -> bool:
    family = family_of(path)
    if family not in _SIGNS:
        return True
    has_sign = _pattern(family).search(text.encode(errors="replace"))
    return bool(has_sign or re.search(_SAME_ON_BOTH_SIDES, text))


@cache
def _pattern(family: str) -> Any:
    return re2.compile("|".join([*_IN_ANY_LANGUAGE, *_SIGNS[family]]).encode())
