"""The whole text of changed files, before and after, for the checks that ask for it."""

import os
from collections.abc import Iterable, Iterator, Mapping

from gitlessons.changes.project_files import whole_text
from gitlessons.changes.readers import Readers
from gitlessons.changes.real_world import MAX_TEXT_BYTES, file_bytes
from gitlessons.model.actions import Rewrite
from gitlessons.repo.blobs import ObjectReader
from gitlessons.repo.diffs import Change
from gitlessons.repo.git import Git

Contents = Mapping[str, bytes | None]  # by the names that changes have; None for what is too large


def wanted(changes: list[Change], readers: Readers) -> list[Change]:
    paths = readers.read_whole(change.path for change in changes)
    return [change for change in changes if change.path in paths]


def in_blobs(git: Git, changes: list[Change], read: ObjectReader) -> list[Rewrite]:
    names = [name for change in changes for name in (change.new, *change.old)]
    return list(rewrites(git.directory, changes, blobs_named(git, names, read)))


def blobs_named(git: Git, names: Iterable[str], read: ObjectReader) -> Contents:
    return read(git, set(names) - {""}, MAX_TEXT_BYTES)


def rewrites(root: str, changes: Iterable[Change], contents: Contents) -> Iterator[Rewrite]:
    """A file that is binary or too large, before or after, is left out."""
    for change in changes:
        names = (change.new, *(change.old or [""]))
        texts = [whole_text(contents[name]) if name else "" for name in names]
        if None in texts:
            continue
        after, before, *others = (text or "" for text in texts)
        origin = os.path.join(root, change.renamed_from) if change.renamed_from else ""
        yield Rewrite(os.path.join(root, change.path), before, after, origin, tuple(others))


def carried_along(changed: list[Rewrite], arrivals: list[str]) -> list[Rewrite]:
    """The moves of those files that have turned up among `arrivals`, with their name and text.

    Moving a folder leaves no trace on the files in it, so only their old places show who did it.
    """
    gone: dict[tuple[str, str], list[str]] = {}
    for rewrite in changed:
        if rewrite.before and not rewrite.after:
            key = (os.path.basename(rewrite.path), rewrite.before)
            gone.setdefault(key, []).append(rewrite.path)
    names, moves = {name for name, _ in gone}, []
    for path in arrivals:
        name = os.path.basename(path)
        text = whole_text(file_bytes(path)) if name in names else None
        if text and (origins := gone.get((name, text))):
            moves.append(Rewrite(path, text, text, origins.pop(0)))
    return moves
