"""Finding lessons whose paths once matched files, and no longer do."""

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import Content
from gitlessons.model.paths import Paths
from gitlessons.proving.removals import Removals


def stale_paths(workspace: Workspace, items: list[Item]) -> dict[str, list[str]]:
    """By lesson.

    A path that never matched is left alone: "never commit .env" is at its best with no such file.
    """
    unmatched = {
        item.id: unmatched_patterns(workspace, item.content) for item in items if item.is_active
    }
    if not any(unmatched.values()):
        return {}
    removals = Removals(workspace.clone)
    ever_removed = Paths(removals.paths)
    stale = {}
    for id_, patterns in unmatched.items():
        if suspects := list(filter(ever_removed.has, patterns)):
            removed = Paths(removals.since_arrival_of(id_))
            stale[id_] = list(filter(removed.has, suspects))
    return {id_: gone for id_, gone in stale.items() if gone}


def unmatched_patterns(workspace: Workspace, content: Content) -> list[str]:
    checks = checks_in(content.get("checks", []))
    lists = [patterns for check in checks for patterns in check.expected_patterns()]
    lists.append(content.get("when", {}).get("paths", []))
    unmatched = [pattern for patterns in lists for pattern in _unmatched(patterns, workspace)]
    return list(dict.fromkeys(unmatched))


def _unmatched(patterns: list[str], workspace: Workspace) -> list[str]:
    """Of a sort of file such as "docs", which has several patterns, one that matches is enough."""
    missing = [pattern for pattern in patterns if not workspace.paths.has(pattern)]
    if len(missing) in (0, len(patterns)):
        return missing
    from gitlessons.wording.lexicon import things  # few lessons get this far

    for sort in (set(each.split()) for each in things()["paths"]):
        if sort <= set(patterns) and not sort <= set(missing):
            missing = [pattern for pattern in missing if pattern not in sort]
    return missing
