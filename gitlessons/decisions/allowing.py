"""Allowing an action that a lesson refused."""

from gitlessons.state import allowances, refusals
from gitlessons.state.clone import Clone
from gitlessons.state.refusals import Refusal

_RECENT = 3600  # a refusal this much older than the newest is taken to be given up


def still_pending(newest_first: list[Refusal]) -> list[Refusal]:
    oldest = newest_first[0].at - _RECENT
    return [refusal for refusal in newest_first if refusal.at > oldest]


def allow_refused(clone: Clone, lesson_id: str, refusal: Refusal, session: str) -> None:
    """With no session, any may take the action."""
    allowances.allow_once(clone, lesson_id, refusal.matches, session)
    refusals.forget(clone, lesson_id, refusal.session)
