"""The lessons as any clone of this commit has them, with nothing that is this clone's alone."""

from copy import copy
from dataclasses import replace

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.names import names_for
from gitlessons.trust.ledger import Ledger, Standing, linked_standings, standings_of
from gitlessons.trust.versions import Version


def for_sharing(workspace: Workspace) -> Workspace:
    shared = copy(workspace)
    shared.ledger = _public_ledger(workspace.ledger)
    vars(shared).pop("items", None)  # a cached property, which has to follow the new ledger
    items = [item for item in map(_public_item, shared.items) if item.standing or item.drafts]
    # A name is made from a rule, which may have been a private draft's.
    live = {item.id for item in items if item.is_active or item.waiting}
    names = names_for({item.id: item.content["rule"] for item in items}, live)
    shared.items = sorted((replace(item, name=names[item.id]) for item in items), key=lambda item: item.name)
    return shared


def _public_ledger(ledger: Ledger) -> Ledger:
    versions = [version for standing in ledger.standings.values() for version in _published(standing)]
    linked = [standing for source in ledger.sources for standing in linked_standings(source, {})]
    return replace(ledger, standings=standings_of(versions, [], {}), linked=linked)


def _published(standing: Standing) -> list[Version]:
    heads = [head for head in standing.heads if head not in standing.unpublished]
    digests = {digest for head in heads for digest in (head.digest, *head.supersedes)}
    return [version for version in standing.versions if version.digest in digests]


def _public_item(item: Item) -> Item:
    return replace(item, kept=None, drafts=[draft for draft in item.drafts if draft.source in ("shared", "diverged")])
