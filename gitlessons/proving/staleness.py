"""Finding lessons whose paths once matched files, and no longer do."""

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import FOLDER
from gitlessons.model.names import id_in
from gitlessons.proving.warnings import is_there, unmatched_patterns
from gitlessons.repo import walks

_COMMITS = 2000


def stale_paths(workspace: Workspace, items: list[Item]) -> dict[str, list[str]]:
    """By lesson.

    A path that never matched is left alone: "never commit .env" is at its best with no such file.
    """
    unmatched = {
        item.id: unmatched_patterns(workspace, item.content) for item in items if item.is_active
    }
    if not any(unmatched.values()):
        return {}
    entries = walks.added_and_removed(workspace.git, _COMMITS)
    arrivals = {
        id_in(entry.path): at
        for at, entry in enumerate(entries)
        if entry.path.startswith(f"{FOLDER}/")
    }
    stale = {}
    for id_, patterns in unmatched.items():
        if not patterns:
            continue
        since_arrival = entries[: arrivals.get(id_)]
        removed = [entry.path for entry in since_arrival if entry.removed]
        if gone := [pattern for pattern in patterns if is_there(pattern, removed)]:
            stale[id_] = gone
    return stale
