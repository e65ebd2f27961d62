"""Finding checks that contradict each other. Each was approved on a branch without the other."""

from collections.abc import Iterator

from gitlessons.comparing.clues import Clues, conflict_clues_of
from gitlessons.comparing.conflict_index import possible_conflicts
from gitlessons.comparing.exact import do_conflict
from gitlessons.model.findings import Problem
from gitlessons.system import parallel
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.trust.versions import Version, unsuperseded

_WORTH_A_CORE = 100


def contradictions(tree: ProposedTree, is_whole: bool) -> Iterator[Problem]:
    """A pull request answers only for the checks that it brings.

    The base's count as they will be once it is merged.
    """
    brought = _brought(tree, [] if is_whole else tree.base_versions)
    if not brought:
        return
    every = list(_in_force([*tree.base_versions, *tree.versions.values()]))
    clues = _clues_by_digest(every)
    active = {version.id: version for version in every if version.digest in clues}
    near = possible_conflicts({id_: clues[version.digest] for id_, version in active.items()})
    for path, version in brought.items():
        if version.id not in active or active[version.id].digest != version.digest:
            continue
        del active[version.id]  # each pair once
        for other in sorted(near[version.id]):
            if other in active and (problem := _contradiction(version, active[other], path)):
                yield problem


def _brought(tree: ProposedTree, base: list[Version]) -> dict[str, Version]:
    """By path, the tree's active versions whose checks are not those of `base`."""
    before = {version.id: version for version in _in_force(base)}
    return {
        path: version
        for path, version in sorted(tree.versions.items())
        if version.status == "active" and _has_new_checks(version, before.get(version.id))
    }


def _has_new_checks(version: Version, old: Version | None) -> bool:
    if old is None:
        return version.may_have("checks")
    is_changed = old.digest != version.digest
    return is_changed and old.content.get("checks") != version.content.get("checks")


def _clues_by_digest(versions: list[Version]) -> dict[str, Clues]:
    """Of those that have checks."""
    wanted = {version.digest: version for version in versions if version.may_have("checks")}
    found = parallel.each(_clues_of, list(wanted.values()), _WORTH_A_CORE)
    return {digest: clues for digest, clues in zip(wanted, found, strict=True) if clues}


def _clues_of(version: Version) -> Clues | None:
    return conflict_clues_of(version.content) if version.content.get("checks") else None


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
