"""As in "use `just test` to run the tests, not `cargo test`"."""

import re

from gitlessons.wording.frequent.unread import (
    NEVER,
    REMARK,
    SPAN,
    Unread,
    is_a_command,
    names_in,
    spelled,
    words,
)
from gitlessons.wording.grammar.commands import is_program

_RATHER_THAN = rf"(?i)(?:^|(?<=[ (]))(?:{NEVER}|not|instead of|rather than)(?= )"
# A command that does this has no other use that the rule could spare.
_ITS_JOB = r"(?:to|for) (?:run(?:ning)? )?(?:the |all )?(test|build|lint|format|install)\w*"
_IDLE = words("""
    always and bare call command commands directly execute invoke manually must nor only or plain
    raw run the use you yourself
""")
_HOOKS = (
    rf"(?i){NEVER} (?:bypass|skip)(?: (?:the |git |pre-commit )*hooks)? (?:with |using |via |\()"
    r"`(?:git commit )?--no-verify`\)?"
)


def read(part: str) -> str:
    if re.fullmatch(_HOOKS, part):
        return "never use `--no-verify`"
    first, *rest = re.split(_RATHER_THAN, part, maxsplit=1)
    advice, ban = Unread(first), Unread("".join(rest))
    wanted, banned = names_in("".join(advice.take(SPAN))), names_in("".join(ban.take(SPAN)))
    jobs = advice.take(_ITS_JOB)
    advice.take(REMARK)
    if not (banned and advice.is_only(_IDLE) and ban.is_only(_IDLE)) or len(wanted) > 1:
        return ""
    if not all(map(_is_known, [*wanted, *banned])) or not (wanted or _is_outright(part)):
        return ""
    if not all(job.lower() in command for job in jobs for command in banned):
        return ""
    return f"never run {spelled(banned)}" + (f", use {spelled(wanted)}" if wanted else "")


def _is_known(command: str) -> bool:
    """Code can look like a command too."""
    program = command.partition(" ")[0]
    return is_a_command(command) and (is_program(program) or "/" in program)


def _is_outright(part: str) -> bool:
    return bool(re.match(NEVER, part, re.IGNORECASE))
