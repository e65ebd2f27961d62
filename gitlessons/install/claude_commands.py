"""The files that give Claude Code /learn and /lessons. It calls no hook for a command that it does not know."""

import os
from collections.abc import Callable
from pathlib import Path

from gitlessons.files.resources import resource
from gitlessons.install import scripts
from gitlessons.repo.hook_slots import content_of
from gitlessons.state import store

FOLDER = ".claude/commands"
_NAMES = ("learn", "lessons")


def files() -> dict[str, bytes]:
    return {f"{FOLDER}/{name}.md": resource(f"hooks/commands/{name}.md").encode() for name in _NAMES}


def missing(root: str) -> dict[str, bytes]:
    """A command or a skill that has such a name already is left as it is."""

    def is_taken(path: str) -> bool:
        return os.path.lexists(Path(root, path)) or Path(root, ".claude/skills", Path(path).stem).exists()

    return {path: content for path, content in files().items() if not is_taken(path)}


def install(root: str) -> None:
    for path, content in missing(root).items():
        store.replace_file(os.path.join(root, path), content)


def uninstall(root: str, is_spared: Callable[[Path], bool]) -> list[str]:
    ours = [Path(root, path) for path, content in files().items() if content_of(Path(root, path)) == content]
    ours = [path for path in ours if not is_spared(path)]
    for path in ours:
        path.unlink()
    scripts.remove_if_empty(Path(root, FOLDER))
    return list(map(str, ours))
