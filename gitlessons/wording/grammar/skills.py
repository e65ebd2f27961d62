"""Rules such as "never commit by hand, use `/ship`"."""

import re

from gitlessons.wording.grammar.clause import Checks

_PLAIN = ({"program"}, {"program", "args"})
_USING_A_SKILL = (
    r"(?i)\b(?:use|run|invoke|through|via) (?:the )?(?:`?/[\w:-]+`?(?![\w/`-])|\S+ skill\b)"
)


def would_stop_its_skill(checks: Checks, rule: str) -> bool:
    """A skill has the agent run the same plain commands, and no hook can tell that it asked."""
    are_plain = (check.get("command", {}).keys() in _PLAIN for check in checks)
    return any(are_plain) and bool(re.search(_USING_A_SKILL, rule))
