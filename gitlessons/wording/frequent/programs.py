"""As in "use `just test` to run the tests, not `cargo test`"."""

import re

from gitlessons.wording.frequent.unread import (
    NEVER,
    RATHER_THAN,
    SPAN,
    Unread,
    is_a_command,
    names_in,
    spelled,
    words,
)
from gitlessons.wording.grammar.commands import is_program

# A command that does this has no other use that the rule could spare.
_ITS_JOB = r"(?:to|for) (?:run(?:ning)? )?(?:the |all )?(test|build|lint|format|install)\w*"
_OF_RUNNING = words("""
    and call command commands directly execute invoke manually nor or raw run the use yourself
""")
# In the ban these would change it: "don't only run x" asks for more than x.
_INSISTING = words("always must only you")


def read(part: str) -> str:
    first, *rest = re.split(RATHER_THAN, part, maxsplit=1)
    advice, ban = Unread(first), Unread("".join(rest))
    wanted, banned = names_in("".join(advice.take(SPAN))), names_in("".join(ban.take(SPAN)))
    jobs = advice.take(_ITS_JOB)
    is_read = advice.is_only(_OF_RUNNING | _INSISTING) and ban.is_only(_OF_RUNNING)
    do_the_job = all(job.lower() in command for job in jobs for command in banned)
    if not (banned and is_read and do_the_job and all(map(_is_known, [*wanted, *banned]))):
        return ""
    if len(wanted) == 1:
        return f"never run {spelled(banned)}, use {spelled(wanted)}"
    return f"never run {spelled(banned)}" if re.match(NEVER, part, re.IGNORECASE) else ""


def _is_known(command: str) -> bool:
    """Code can look like a command too."""
    program = command.partition(" ")[0]
    return is_a_command(command) and (is_program(program) or "/" in program)
