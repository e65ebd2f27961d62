"""Offering to undo a turn's changes to protected files, and doing so. Neither loses a byte."""

import os
from contextlib import suppress

from gitlessons.model.digest import digest
from gitlessons.model.record import Record
from gitlessons.repo import history
from gitlessons.repo.commits import export_files, unstage_unless_modified
from gitlessons.repo.git import Git, GitError
from gitlessons.state import copies, store, undos
from gitlessons.state.clone import Clone, enclosing
from gitlessons.state.turns import Turn
from gitlessons.state.undos import Undo


class Undone(Record):
    restored: list[str]
    removed: list[str]
    changed_since: list[str]


def prepare(turn: Turn, paths: list[str], base: str) -> Undo | None:
    """For those of `paths` that can be put back. `base` has the ones that were as committed."""
    clone = turn.clone
    left = {path: turn.own[path].after for path in paths if _can_be_undone(turn, path)}
    if not left:
        return None
    undo_id = digest(ascii((turn.session, turn.began_at, clone.root, left)).encode())[:8]
    if earlier := undos.read(clone, undo_id):
        return earlier
    undos.forget_old(clone)
    folder = undos.folder_of(clone, undo_id)
    befores = turn.uncommitted_before(left)
    for path, before in befores.items():
        if content := copies.read(copies.path_of(clone, before.name)):
            copies.write(os.path.join(folder, path), content)
    _export(clone, [path for path in left if path not in befores], base, folder)
    undo = Undo(undo_id, clone.root, left, list(befores), _set_aside(clone, left))
    undos.save(clone, undo)
    return undo


def _can_be_undone(turn: Turn, path: str) -> bool:
    """Not where either content was too large to copy."""
    before, after, _ = turn.own[path]
    if after.startswith(copies.UNREAD):
        return False
    if before is None or before.name == copies.ABSENT:
        return True
    return os.path.lexists(copies.path_of(turn.clone, before.name))


def _export(clone: Clone, paths: list[str], base: str, folder: str) -> None:
    """A submodule's files come from its own HEAD."""
    by_root: dict[str, list[str]] = {}
    for path in paths:
        full_path = os.path.join(clone.root, path)
        root = next(enclosing(os.path.dirname(full_path)), clone).root
        by_root.setdefault(root, []).append(os.path.relpath(full_path, root))
    for root, inner_paths in by_root.items():
        commit = base if root == clone.root else "HEAD"
        if commit:
            inner_folder = os.path.join(folder, os.path.relpath(root, clone.root))
            export_files(Git(root), commit, inner_paths, inner_folder)


def _set_aside(clone: Clone, left: dict[str, str]) -> str:
    """A person may have saved one of these files while the agent's command ran."""
    folder = store.new_set_aside_folder(clone)
    for path in left:
        if content := copies.read(os.path.join(clone.root, path)):
            copies.write(os.path.join(folder, path), content)
    return folder


def carry_out(clone: Clone, undo: Undo) -> Undone:
    wanted = {path: undos.wanted(clone, undo, path) for path in undo.left}
    due = [path for path in undo.left if undos.is_as_left(undo, path)]
    _unstage(undo.root, due)
    removed = [path for path in due if not wanted[path]]
    for path in removed:
        with suppress(FileNotFoundError):
            os.remove(os.path.join(undo.root, path))
    for path in due:
        if content := wanted[path]:
            copies.write(os.path.join(undo.root, path), content)
    changed = [
        path for path in undo.left if copies.read(os.path.join(undo.root, path)) != wanted[path]
    ]
    restored = [path for path in due if wanted[path]]
    changed_since = [path for path in changed if path not in due]
    return Undone(restored, removed, changed_since)


def _unstage(root: str, paths: list[str]) -> None:
    """Or the next commit would bring the change back.

    In a merge, the index holds more than the agent's work.
    """
    clone = next(enclosing(root), None)
    if clone and paths and not history.operation_under_way(clone):
        with suppress(GitError):  # where .git is read-only, nothing was staged either
            unstage_unless_modified(Git(root), paths)
