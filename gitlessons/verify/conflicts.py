"""Finding checks that contradict each other. Each was approved on a branch that did not have the other."""

from collections.abc import Iterator

from gitlessons.comparing.conflict_index import possible_conflicts
from gitlessons.comparing.exact import by_checks
from gitlessons.model.findings import Problem
from gitlessons.trust.proposed_tree import ProposedTree
from gitlessons.trust.versions import Version, unsuperseded


def contradictions(tree: ProposedTree, is_whole: bool) -> Iterator[Problem]:
    """A pull request answers only for the checks that it brings. The base's count as they will be once it is merged."""
    every = [*tree.base_versions, *tree.versions.values()]
    active = {
        v.id: v
        for v in unsuperseded(every, every)
        if v.status == "active" and v.content.get("checks")
    }
    before = (
        {} if is_whole else {v.id: v.content.get("checks") for v in _in_force(tree.base_versions)}
    )
    own = [
        (path, v)
        for path, v in sorted(tree.versions.items())
        if v.id in active and active[v.id].digest == v.digest
    ]
    brought = [
        (path, version)
        for path, version in own
        if before.get(version.id) != version.content["checks"]
    ]
    near = possible_conflicts([version.content for version in active.values()]) if brought else {}
    for path, version in brought:
        if active.pop(version.id, None):  # each pair once
            others = (active[other] for other in sorted(near[version.id]) if other in active)
            yield from (
                problem for other in others if (problem := _contradiction(version, other, path))
            )


def _in_force(versions: list[Version]) -> Iterator[Version]:
    return (version for version in unsuperseded(versions, versions) if version.status == "active")


def _contradiction(a: Version, b: Version, path: str) -> Problem | None:
    relation = (
        None if b.id in a.overruled or a.id in b.overruled else by_checks(a.content, b.content)
    )
    if relation is None or relation.kind != "conflicts":
        return None
    message = (
        f'The lessons "{a.content["rule"]}" and "{b.content["rule"]}" contradict each other, '
        "and nobody chose to keep both."
    )
    hint = f"with both branches merged, an approver runs: git lessons approve {a.id} --replace {b.id} (or --keep {b.id})"
    return Problem("contradiction", message, hint, path)
