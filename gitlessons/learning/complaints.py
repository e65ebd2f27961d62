"""A complaint as an order.

It names what must not be done, so as it stands it would say the opposite of the rule.
"""

import re

_PRESENT = {
    "added": "add", "changed": "change", "committed": "commit", "created": "create",
    "deleted": "delete", "edited": "edit", "hand-edited": "hand-edit", "left": "leave",
    "modified": "modify", "pushed": "push", "put": "put", "ran": "run",
    "removed": "remove", "run": "run", "skipped": "skip", "swallowed": "swallow",
    "touched": "touch", "used": "use", "written": "write", "wrote": "write",
}  # fmt: skip
_WEARY = r"(?:i'm |i am |im )?(?:so )?(?:sick of|tired of|fed up with) "
_OPENINGS = [
    (rf"(?:why (?:do|must) |{_WEARY})you (?:keep |constantly )?(?=\w+ing)", "Stop "),
    (
        r"you(?:'re| are)? (?:still |just )?"
        r"(?:keep on|keep|constantly|always|insist on) (?=\w+ing)",
        "Stop ",
    ),
    (r"why (?:do|must) you always |you always (?=forget)", "Don't "),
    (r"why do you never ", "Always "),
    (rf"again with (?:the )?|{_WEARY}(?:the|your|seeing) ", "No more "),
    (
        r"(?:not to|to not"
        r"|not(?= (?:use|run|touch|edit|push|commit|add|put|write|change|delete)\b)) ",
        "Don't ",
    ),
    (r"never to ", "Never "),
    (r"to (?!be |me )", ""),
]
_COUNTED = r"(?:this is|that's|that is) (?:the \w+ time|twice)(?: now| today)?(?: that)? "
_WHAT_YOU_DID = rf"(?i)(?:{_COUNTED})?you(?:'ve| have)? (?:just )?(\S+) (.+?)(?: again)?"


def as_order(text: str, is_rebuked: bool) -> str:
    """Empty if it is not in the form of a complaint.

    With `is_rebuked`, "stop it" or the like goes with it.
    """
    openings = [*_OPENINGS, (r"you always ", "Don't ")] if is_rebuked else _OPENINGS
    for pattern, order in openings:
        if found := re.match(pattern, text, re.IGNORECASE):
            rule = order + text[found.end() :]
            return rule[:1].upper() + rule[1:]
    done = re.fullmatch(_WHAT_YOU_DID, text)
    if done and done[1].lower() in _PRESENT:
        return f"Don't {_PRESENT[done[1].lower()]} {done[2]}"
    return ""
