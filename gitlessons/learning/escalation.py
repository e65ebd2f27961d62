"""Raising a lesson that keeps being broken, and offering to lower one that always gets a yes."""

from gitlessons.decisions import adjustments
from gitlessons.decisions.drafts import save_private
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import LEVELS
from gitlessons.model.text import plain_line
from gitlessons.state import counts, outbox


def _binding(workspace: Workspace, lesson_id: str) -> Item | None:
    return next(
        (item for item in workspace.lessons if item.id == lesson_id and item.binds_here), None
    )


def _tell(workspace: Workspace, session: str, item: Item, *lines: str) -> None:
    outbox.post(workspace.clone, "\n".join(map(plain_line, lines)), session, item.id)


def escalate(workspace: Workspace, lesson_id: str, broken: int, session: str) -> None:
    item = _binding(workspace, lesson_id)
    if item is None or item.content.get("pinned"):
        return
    old = item.level
    if LEVELS.index(old) >= LEVELS.index(item.content.get("cap", "block")):
        return
    new = LEVELS[LEVELS.index(old) + 1]
    adjustments.tighten(workspace, item, {"level": new})
    lines = [
        f"git lessons: {item.name} has been broken {broken} times, "
        f"so in this clone it went from {old} to {new}."
    ]
    if not item.content.get("checks"):
        lines.append(
            "  It has no check, so it can only be told more firmly. "
            f"Give it one with: git lessons edit {item.name}"
        )
    lines.append(f"  To share that: git lessons approve {item.name}")
    lines.append(f"  To undo it: git lessons level {item.name} {old}")
    _tell(workspace, session, item, *lines)


def demote(workspace: Workspace, lesson_id: str, session: str) -> None:
    """Offered once. Nothing is lowered until a person decides."""
    item = _binding(workspace, lesson_id)
    with counts.editing(workspace.clone) as counted:
        was_offered = counted.of(lesson_id).get("demotion_offered")
        counted.of(lesson_id)["demotion_offered"] = True
    if item is None or item.level != "ask" or was_offered or item.source:
        return
    way = f"git lessons level {item.name} remind"
    if item.is_active and not item.waiting:
        save_private(workspace.clone, item.content | {"level": "remind"})
        way = f"git lessons approve {item.name} (or reject)"
    news = (
        f"git lessons: you allowed what {item.name} asked about "
        f"{counts.ANSWERS} times out of {counts.ANSWERS}."
    )
    _tell(workspace, session, item, news, f"  To lower it to remind: {way}")
