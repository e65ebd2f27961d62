"""What this clone no longer needs once a decision is signed."""

from gitlessons.decisions.steps import Step
from gitlessons.state import kept, verification
from gitlessons.state.clone import Clone


def forget_superseded(clone: Clone, planned: list[Step], final: list[Step]) -> None:
    """The copy that was kept in chat, and the runs of an ended lesson's case."""
    for step in planned:
        kept.drop(clone, step.item.id)
    for step in final:
        if step.status != "active":
            verification.forget(clone, step.item.id)
