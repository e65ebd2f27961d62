"""A proposal by a person or by an agent, through the command line or MCP.

An agent's says who reports it, and when.
"""

import os
from contextlib import suppress

from gitlessons.decisions import proposals
from gitlessons.decisions.steps import now
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts.presence import running_agent
from gitlessons.learning import proposing, signals
from gitlessons.learning.conversation import HOW_TO_APPROVE
from gitlessons.learning.provenance import provenance_of
from gitlessons.model.content import Content, Origin
from gitlessons.model.passwords import without_passwords
from gitlessons.model.text import plain_line, shorten
from gitlessons.state import outbox, personal
from gitlessons.state.clone import Clone, enclosing
from gitlessons.wording.screening import cleaned


def reported(workspace: Workspace, quote: str) -> tuple[str, Content]:
    """The agent's session, if a hook saw its call, and the `origin` of what it proposes.

    Nothing, for a person.
    """
    if not (agent := running_agent()):
        return "", {}
    session, seen = provenance_of(_scene(workspace), agent, quote)
    origin = Origin(via="agent", host=agent)
    if quote.strip():
        origin["quote"] = shorten(cleaned(" ".join(quote.split())), 500)
    origin["at"] = now()
    return session, Content(origin=origin | seen)


def _scene(workspace: Workspace) -> Clone:
    """Where the session is on record, which for a personal lesson is not where the lesson goes."""
    around = enclosing(os.getcwd()) if personal.is_it(workspace.clone) else ()
    return next((clone for clone in around if clone.is_enforced()), workspace.clone)


def propose(
    workspace: Workspace, fields: Content, examples: dict[str, list[str]], quote: str
) -> tuple[Item, bool]:
    """The proposal, and whether it is new."""
    session, origin = reported(workspace, quote)
    if origin:  # an agent passes on what it has heard
        fields = _without_passwords(fields)
    lesson_id, is_new = proposals.propose(
        workspace, workspace.viewpoint.worded(fields) | origin, examples
    )
    item = Workspace(workspace.clone).find(lesson_id)
    with suppress(OSError):  # where .git is read-only, the hook offers it at the end of the turn
        signals.note_decision(workspace.clone, "stated", fields["rule"])
        # The person is told by the hook, not through the model.
        if is_new and origin and personal.is_it(workspace.clone):
            _tell_of_personal(workspace, fields["rule"], item.id, session)
        elif is_new and origin:
            proposing.offer(workspace, item.content, session)
    return item, is_new


def _without_passwords(fields: Content) -> Content:
    safe = fields.copy()
    for key in ("rule", "why", "instead"):
        if key in safe:
            safe[key] = without_passwords(safe[key])
    return safe


def _tell_of_personal(workspace: Workspace, rule: str, lesson_id: str, session: str) -> None:
    lines = [
        f"git lessons proposes a personal lesson: {rule}",
        f"{HOW_TO_APPROVE} --global {lesson_id}",
    ]
    outbox.post(_scene(workspace), "\n".join(map(plain_line, lines)), session)
