"""Finding lessons whose paths once matched files, and no longer do."""

from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import FOLDER
from gitlessons.model.names import id_in
from gitlessons.proving.warnings import is_there, unmatched_patterns
from gitlessons.repo import walks

_COMMITS = 2000


def stale_paths(workspace: Workspace, items: list[Item]) -> dict[str, list[str]]:
    """By lesson. A path that never matched is left alone: "never commit .env" is at its best with no such file."""
    unmatched = {
        item.id: unmatched_patterns(workspace, item.content) for item in items if item.is_active
    }
    entries = walks.added_and_removed(workspace.git, _COMMITS) if any(unmatched.values()) else []
    arrivals = {
        id_in(entry.path): at
        for at, entry in enumerate(entries)
        if entry.path.startswith(f"{FOLDER}/")
    }
    stale = {}
    for id_, patterns in unmatched.items():
        removed = (
            [entry.path for entry in entries[: arrivals.get(id_)] if entry.removed]
            if patterns
            else []
        )
        stale[id_] = [pattern for pattern in patterns if is_there(pattern, removed)]
    return {id_: patterns for id_, patterns in stale.items() if patterns}
