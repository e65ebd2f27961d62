"""Finding checks that contradict each other. Each was approved on a branch without the other."""

from collections.abc import Iterator

from gitlessons.comparing.conflict_index import possible_conflicts
from gitlessons.comparing.exact import do_conflict
from gitlessons.model.findings import Problem
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.trust.versions import Version, unsuperseded


def contradictions(tree: ProposedTree, is_whole: bool) -> Iterator[Problem]:
    """A pull request answers only for the checks that it brings.

    The base's count as they will be once it is merged.
    """
    every = [*tree.base_versions, *tree.versions.values()]
    active = {version.id: version for version in _in_force(every) if version.content.get("checks")}
    brought = _brought(tree, active, [] if is_whole else tree.base_versions)
    if not brought:
        return
    near = possible_conflicts([version.content for version in active.values()])
    for path, version in brought.items():
        if not active.pop(version.id, None):  # each pair once
            continue
        for other in sorted(near[version.id]):
            if other in active and (problem := _contradiction(version, active[other], path)):
                yield problem


def _brought(
    tree: ProposedTree, active: dict[str, Version], base: list[Version]
) -> dict[str, Version]:
    """By path, the tree's active versions whose checks are not those of `base`."""
    before = {version.id: version.content.get("checks") for version in _in_force(base)}
    brought = {}
    for path, version in sorted(tree.versions.items()):
        is_active = version.id in active and active[version.id].digest == version.digest
        if is_active and before.get(version.id) != version.content["checks"]:
            brought[path] = version
    return brought


def _in_force(versions: list[Version]) -> Iterator[Version]:
    return (version for version in unsuperseded(versions, versions) if version.status == "active")


def _contradiction(version: Version, other: Version, path: str) -> Problem | None:
    if other.id in version.overruled or version.id in other.overruled:
        return None
    if not do_conflict(version.content, other.content):
        return None
    message = (
        f'The lessons "{version.content["rule"]}" and "{other.content["rule"]}" '
        "contradict each other, and nobody chose to keep both."
    )
    hint = (
        "with both branches merged, an approver runs: "
        f"git lessons approve {version.id} --replace {other.id} (or --keep {other.id})"
    )
    return Problem("contradiction", message, hint, path)
