"""Decisions made in this clone that the default branch does not have."""

from gitlessons.decisions.workspace import Item
from gitlessons.state.clone import Clone
from gitlessons.trust import local
from gitlessons.trust.versions import Version


def unpublished_versions(items: list[Item]) -> list[tuple[Item, Version]]:
    found = []
    for item in items:
        if item.state and item.is_unpublished:
            found += [(item, version) for version in item.state.unpublished]
    return found


def discard(clone: Clone, versions: list[Version]) -> None:
    digests: set[str] = set()
    for version in versions:
        digests.update([version.digest, *version.supersedes])
    local.forget(clone, digests)
