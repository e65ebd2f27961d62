"""What waits for a person, why it does, and the command that settles it."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from gitlessons.decisions import key_requests
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import LEVELS
from gitlessons.model.text import counted
from gitlessons.trust.versions import Version, parents_of

REASONS = {
    "Divergence": "It was changed on two branches. Both versions apply until one is approved",
    "Kept in chat": "It binds this clone already. Approving it gives it to the team",
    "Escalation": "It is tighter in this clone only. Approving shares that; rejecting undoes it",
    "Demotion": "A lower level is proposed. Nothing is lowered until it is approved",
    "Shared proposal": "It is in .lessons/proposed, and not in force",
    "Proposal": "It is private to this clone, and not in force",
    "Unsigned edit": "Its file was changed without a signature, so the change is not in force",
    "Stranded": "It is in force here only: its seal is not valid for the team",
    "Skill": "No agent uses this draft until it is approved",
}
_BY_SOURCE = {
    "diverged": "Divergence",
    "tightened": "Escalation",
    "edited": "Unsigned edit",
    "stranded": "Stranded",
}


class Chore(NamedTuple):
    """Something that waits, and is not a draft."""

    kind: str
    text: str
    command: str  # what follows `git lessons`, if a command settles it


def queue(workspace: Workspace) -> list[tuple[Item, Draft]]:
    """What binds without a signature comes first."""
    found = [(item, item.waiting) for item in workspace.items if item.waiting]
    return sorted(found, key=lambda pair: list(REASONS).index(kind_of(*pair)))


def kind_of(item: Item, draft: Draft) -> str:
    if draft.source in _BY_SOURCE:
        return _BY_SOURCE[draft.source]
    if item.is_skill:
        return "Skill"
    if item.kept:
        return "Kept in chat"
    if item.is_active and _only_lowers(item, draft):
        return "Demotion"
    return "Shared proposal" if draft.source == "shared" else "Proposal"


def _only_lowers(item: Item, draft: Draft) -> bool:
    level = draft.content["level"]
    is_otherwise_same = draft.content == item.content | {"level": level}
    return is_otherwise_same and LEVELS.index(level) < LEVELS.index(item.level)


def sides(item: Item) -> list[str]:
    """The versions of a lesson that has diverged, each with what it changed in its own parent."""
    if not item.state or not item.state.is_diverged:
        return []
    from gitlessons.decisions.audit import changes_from  # `list` and `status` seldom get here

    lines = []
    for head in item.state.heads:
        lines.append(_side(head))
        for parent in parents_of(head, item.state.versions):
            lines += [f"  {change}" for change in changes_from(parent, head)]
    return lines


def _side(head: Version) -> str:
    state = head.content["level"] if head.status == "active" else head.status
    decision = head.decisions[-1]
    return f"{state}, by {decision.get('by')} at {decision.get('at')}: {head.content['rule']}"


def commands(item: Item, draft: Draft) -> list[str]:
    """The likeliest first."""
    if item.is_skill and draft.source == "private":
        return [f"skills install {item.name}", f"skills dismiss {item.name}"]
    if draft.source == "stranded":
        return [f"{verb} {item.name}" for verb in ("share", "approve", "discard")]
    approve = f"approve {item.name}"
    if draft.source == "edited":
        return [approve, "sync"]
    if draft.source == "diverged":
        return [approve]
    return [approve, f"reject {item.name}"]


def chores(workspace: Workspace) -> Iterator[Chore]:
    for item in workspace.items:
        if item.is_unpublished and not (item.waiting and item.waiting.source == "stranded"):
            text = (
                f"A decision on {item.name} is signed here, but not merged yet. "
                "Merge its branch. If that is abandoned:"
            )
            yield Chore("Unpublished", text, f"discard {item.name}")
    for path, (email, _) in key_requests.requests(workspace).items():
        command = shlex.join(["approvers", "add", email, path])
        yield Chore("Request", f"{email} asks to become an approver", command)
    for error in workspace.broken:
        yield Chore("Broken file", f"{error}. Correct or delete that file", "")


def personal_chores(own: Workspace | None) -> list[Chore]:
    number = len(queue(own)) if own else 0
    text = f"{counted(number, 'personal lesson')} {'waits' if number == 1 else 'wait'}"
    return [Chore("Personal", text, "review --global")] if number else []
