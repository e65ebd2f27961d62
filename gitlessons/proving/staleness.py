"""Finding lessons whose paths once matched files, and no longer do."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gitlessons.decisions.work_tree import WorkTree
from gitlessons.model.paths import Paths

if TYPE_CHECKING:
    from gitlessons.proving.health import Examined


def stale_paths(tree: WorkTree, items: Sequence["Examined"]) -> dict[str, list[str]]:
    """By lesson.

    A path that never matched is left alone: "never commit .env" is at its best with no such file.
    """
    expected = {item.id: item.expected_paths for item in items if item.status == "active"}
    if not any(unmatched_patterns(tree, lists) for lists in expected.values()):
        return {}
    ever_removed = Paths(tree.removals.paths)
    stale = {}
    for id_, lists in expected.items():
        # Far fewer files were removed than there are, so those are searched first.
        touched = [patterns for patterns in lists if any(map(ever_removed.has, patterns))]
        unmatched = unmatched_patterns(tree, touched) if touched else []
        if suspects := list(filter(ever_removed.has, unmatched)):
            removed = Paths(tree.removals.since_arrival_of(id_))
            stale[id_] = list(filter(removed.has, suspects))
    return {id_: gone for id_, gone in stale.items() if gone}


def unmatched_patterns(tree: WorkTree, lists: list[list[str]]) -> list[str]:
    unmatched = [pattern for patterns in lists for pattern in _unmatched(patterns, tree)]
    return list(dict.fromkeys(unmatched))


def _unmatched(patterns: list[str], tree: WorkTree) -> list[str]:
    """Of a sort of file such as "docs", which has several patterns, one that matches is enough."""
    missing = [pattern for pattern in patterns if not tree.paths.has(pattern)]
    if len(missing) in (0, len(patterns)):
        return missing
    from gitlessons.wording.lexicon import things  # few lessons get this far

    for sort in (set(each.split()) for each in things()["paths"]):
        if sort <= set(patterns) and not sort <= set(missing):
            missing = [pattern for pattern in missing if pattern not in sort]
    return missing
