"""A proposal by a person or by an agent, through the command line or MCP. An agent's says who reports it, and when."""

from contextlib import suppress

from gitlessons.decisions import proposals
from gitlessons.decisions.steps import now
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.hosts.presence import running_agent
from gitlessons.learning import proposing, signals, witness
from gitlessons.model.lesson import Document
from gitlessons.model.text import shorten
from gitlessons.wording.screening import cleaned


def reported(workspace: Workspace, quote: str) -> tuple[str, Document]:
    """The agent's session, if a hook saw its call, and the `origin` of what it proposes. Nothing, for a person."""
    if not (agent := running_agent()):
        return "", {}
    session, seen = witness.testimony(workspace.clone, agent, quote)
    quoted = {"quote": shorten(cleaned(" ".join(quote.split())), 500)} if quote.strip() else {}
    return session, {"origin": {"via": "agent", "host": agent, **quoted, "at": now(), **seen}}


def propose(workspace: Workspace, fields: Document, examples: dict[str, list[str]], quote: str) -> tuple[Item, bool]:
    """The proposal, and whether it is new."""
    session, origin = reported(workspace, quote)
    lesson_id, is_new = proposals.propose(workspace, fields | origin, examples)
    item = Workspace(workspace.clone).find(lesson_id)
    with suppress(OSError):  # where .git is read-only, the hook offers it at the end of the turn
        signals.note_decision(workspace.clone, "stated", fields["rule"])
        if is_new and origin:  # the person is told by the hook, not through the model
            proposing.offer(workspace, item.content, session)
    return item, is_new
