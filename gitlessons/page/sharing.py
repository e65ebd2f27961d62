"""The lessons as any clone of this commit has them, with nothing that is this clone's alone."""

from copy import copy
from dataclasses import replace

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.names import names_for
from gitlessons.trust.ledger import Ledger, LessonState, linked_states, states_of
from gitlessons.trust.versions import Version


def for_sharing(workspace: Workspace) -> Workspace:
    shared = copy(workspace)
    shared.ledger = _public_ledger(workspace.ledger)
    vars(shared).pop("items", None)  # a cached property, which has to follow the new ledger
    items = [item for item in map(_public_item, shared.items) if item.state or item.drafts]
    # A name is made from a rule, which may have been a private draft's.
    live = {item.id for item in items if item.is_active or item.waiting}
    names = names_for({item.id: item.content["rule"] for item in items}, live)
    renamed = (replace(item, name=names[item.id]) for item in items)
    shared.items = sorted(renamed, key=lambda item: item.name)
    return shared


def _public_ledger(ledger: Ledger) -> Ledger:
    versions = [version for state in ledger.states.values() for version in _published(state)]
    linked = [state for source in ledger.sources for state in linked_states(source, {})]
    return replace(ledger, states=states_of(versions, [], {}), linked=linked)


def _published(state: LessonState) -> list[Version]:
    heads = [head for head in state.heads if head not in state.unpublished]
    digests = {digest for head in heads for digest in (head.digest, *head.supersedes)}
    return [version for version in state.versions if version.digest in digests]


def _public_item(item: Item) -> Item:
    drafts = [draft for draft in item.drafts if draft.source in ("shared", "diverged")]
    return replace(item, kept=None, drafts=drafts)
