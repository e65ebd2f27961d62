"""Giving a change the whole text of its file, before and after, for the checks that ask for it."""

import os
from collections.abc import Iterable

from gitlessons.changes.readers import Readers
from gitlessons.changes.real_world import MAX_TEXT_BYTES, as_text, file_bytes
from gitlessons.model.actions import Action, Versions, Write
from gitlessons.model.globs import relative

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.repo.blobs import ObjectReader
    from gitlessons.repo.diffs import Change
    from gitlessons.repo.git import Git

# By path, before and after; None where it is not known.
Contents = dict[str, tuple[bytes | None, bytes | None]]


def before_a_call(actions: list[Action], root: str, readers: Readers) -> list[Action]:
    """A call that gives only a part of the new text is judged when the turn ends."""
    contents: Contents = {}
    for write in (action for action in actions if isinstance(action, Write)):
        path = relative(write.path, root)
        is_whole = not write.partial and (write.removes or write.after is not None)
        if path and readers.want_whole(path) and is_whole:
            contents[path] = (on_disk(write.path), (write.after or "").encode(errors="replace"))
    return with_versions(actions, root, contents)


def on_disk(path: str) -> bytes | None:
    return file_bytes(path) if os.path.lexists(path) else b""


def in_blobs(git: "Git", changes: "list[Change]", read: "ObjectReader") -> Contents:
    """Against the first base."""
    pairs = {change.path: ("".join(change.old[:1]), change.new) for change in changes}
    names = {blob for pair in pairs.values() for blob in pair} - {""}
    blobs = {"": b"", **read(git, names, MAX_TEXT_BYTES)}
    return {path: (blobs[old], blobs[new]) for path, (old, new) in pairs.items()}


def with_versions(actions: Iterable[Action], root: str, contents: Contents) -> list[Action]:
    versions = {}
    for path, pair in contents.items():
        before, after = map(as_text, pair)
        if before is not None and after is not None:
            versions[os.path.join(root, path)] = Versions(before, after)

    def completed(action: Action) -> Action:
        if isinstance(action, Write) and action.path in versions:
            return action._replace(versions=versions[action.path])
        return action

    return list(map(completed, actions))
