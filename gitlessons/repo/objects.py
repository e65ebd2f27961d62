"""Reading objects in bulk with pygit2, and with git where libgit2 cannot.

That is with reftable, SHA-256 and partial clones. Hooks and the ledger use git alone: they read
once, which takes less time than importing pygit2.
"""

from collections.abc import Iterable
from contextlib import suppress

from gitlessons.repo.blobs import cat_objects
from gitlessons.repo.git import Git


def read_objects(git: Git, names: Iterable[str], limit: int) -> dict[str, bytes | None]:
    """By object id. One that is larger than `limit` is None, and is never read."""
    wanted = set(names)
    found: dict[str, bytes | None] = {}
    if not wanted:
        return found
    import pygit2

    with suppress(pygit2.GitError, ValueError):
        objects = pygit2.Repository(git.directory).odb
        for name in filter(objects.exists, wanted):
            _, size = objects.read_header(name)
            found[name] = objects.read(name)[1] if size <= limit else None
    return found | cat_objects(git, wanted - set(found), limit)
