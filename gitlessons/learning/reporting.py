"""Who makes a proposal through the command line or MCP. An agent's names its origin."""

import os
from contextlib import suppress

from gitlessons.decisions import proposals
from gitlessons.decisions.drafts import as_saved
from gitlessons.decisions.steps import now
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts.presence import UNKNOWN_AGENT, running_agent
from gitlessons.learning import signals
from gitlessons.learning.provenance import Witness, calling_session, witness_of
from gitlessons.model.content import Content, Origin
from gitlessons.model.text import shorten
from gitlessons.state import personal
from gitlessons.state.clone import Clone, enclosing
from gitlessons.wording.screening import cleaned


def reported(workspace: Workspace, quote: str) -> Content:
    """The `origin` of what an agent changes. Nothing, for a person."""
    if not running_agent():
        return {}
    return Content(origin=origin_of(witness_here(workspace, quote), quote))


def witness_here(workspace: Workspace, quote: str) -> Witness:
    scene = _scene(workspace)
    return witness_of(scene, calling_session(scene, _agent()), quote)


def origin_of(witness: Witness, quote: str) -> Origin:
    origin = Origin(via="agent", host=_agent())
    if quote.strip():
        origin["quote"] = shorten(cleaned(" ".join(quote.split())), 500)
    origin["at"] = now()
    return origin | witness.origin(quote)


def _agent() -> str:
    return running_agent() or UNKNOWN_AGENT


def _scene(workspace: Workspace) -> Clone:
    """Where the session is on record, which for a personal lesson is not where the lesson goes."""
    around = enclosing(os.getcwd()) if personal.is_it(workspace.clone) else ()
    return next((clone for clone in around if clone.is_enforced()), workspace.clone)


def propose(
    workspace: Workspace, fields: Content, examples: dict[str, list[str]]
) -> tuple[Item, bool]:
    """A person's proposal, and whether it is new."""
    worded = workspace.viewpoint.worded(fields)
    lesson_id, draft = proposals.propose(workspace, worded, examples, workspace.items)
    if draft:
        workspace = workspace.with_draft(as_saved(workspace.clone, draft))
    with suppress(OSError):  # where .git is read-only
        signals.note_decision(workspace.clone, "stated", fields["rule"])
    return workspace.find(lesson_id), bool(draft)
