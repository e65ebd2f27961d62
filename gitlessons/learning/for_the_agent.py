"""Asking the agent to read the person's words, where the patterns or the grammar cannot."""

from gitlessons.learning.session import Session

# It names both ways, since no hook can tell whether the host has started our server.
_HOW = (
    "first call lesson_propose with their exact words, and a check if one fits "
    "(without that tool, run: git lessons propose --guide)."
)
IF_THERE_IS_A_RULE = (
    "git lessons: if the person's last words hold a rule that should outlast this task, "
    f"{_HOW} If they hold none, ignore this and do not mention it."
)
# The grammar has yet to read the rule, since to load it takes longer than the rest of the hook.
UNLESS_IT_IS_PLAIN = (
    "git lessons heard a rule in the person's last words, and proposes it as your turn ends. "
    "If all it does is ban or require a named command, branch, file or text, ignore this and do "
    f"not mention it. For any other rule that should outlast this task, {_HOW}"
)
AFTER_COMMAND = " This goes before the command's own text."


def ask_at_next_call(session: Session, turn: str) -> None:
    """The grammar found no check for a rule, which the agent may have taken for a plain one."""
    session.set(unread_in=turn)


def at_call(session: Session) -> str:
    """Once, in the turn of that rule, and not of an agent that has proposed something since."""
    is_due = session.take("unread_in", None) == session.get("turn", "")
    return IF_THERE_IS_A_RULE if is_due and not session.get("proposing_at") else ""
