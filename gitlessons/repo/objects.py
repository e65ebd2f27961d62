"""Reading objects in bulk with pygit2, and with git where libgit2 cannot.

That is with reftable, SHA-256 and partial clones. Hooks use git alone, since importing pygit2 takes
longer than they do.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from gitlessons.repo.blobs import cat_objects
from gitlessons.repo.diffs import INDEX, changes
from gitlessons.repo.git import Git

if TYPE_CHECKING:
    from pygit2 import Object


def read_objects(git: Git, names: Iterable[str], limit: int) -> dict[str, bytes | None]:
    """By object id. One that is larger than `limit` is None, and is never read."""
    wanted = set(names)
    found: dict[str, bytes | None] = {}
    if not wanted:
        return found
    import pygit2  # slow to import, and most commands find nothing new to read

    with suppress(pygit2.GitError, ValueError):
        objects = pygit2.Repository(git.directory).odb
        for name in filter(objects.exists, wanted):
            _, size = objects.read_header(name)
            found[name] = objects.read(name)[1] if size <= limit else None
    return found | cat_objects(git, wanted - set(found), limit)


def files_at(git: Git, tip: str, *folders: str) -> dict[str, str]:
    """All that a commit, or INDEX, has in these folders, with blobs; "" for no regular file."""
    if tip != INDEX:
        import pygit2

        with suppress(pygit2.GitError, ValueError, KeyError):
            tree = pygit2.Repository(git.directory).revparse_single(tip).peel(pygit2.Tree)
            files: dict[str, str] = {}
            for folder in folders:
                if folder in tree:
                    files.update(_files_in(tree[folder], folder))
            return files
    return {change.path: change.new for change in changes(git, [], tip, *folders)}


def _files_in(entry: "Object", path: str) -> Iterator[tuple[str, str]]:
    from pygit2 import Tree
    from pygit2.enums import FileMode

    if isinstance(entry, Tree):
        for inner in entry:
            yield from _files_in(inner, f"{path}/{os.fsdecode(inner.raw_name or b'')}")
    else:
        is_regular = entry.filemode in (FileMode.BLOB, FileMode.BLOB_EXECUTABLE)
        yield path, str(entry.id) if is_regular else ""
