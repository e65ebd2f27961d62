"""Reading objects with pygit2, and with git where libgit2 cannot: reftable, SHA-256 and partial clones."""

from collections.abc import Iterable
from contextlib import suppress

from gitlessons.repo.blobs import cat_objects
from gitlessons.repo.git import Git


def read_objects(git: Git, names: Iterable[str], limit: int) -> dict[str, bytes | None]:
    """By object id. One that is larger than `limit` is None."""
    wanted = set(names)
    found: dict[str, bytes | None] = {}
    if not wanted:
        return found
    import pygit2  # slow to import, and most commands find nothing new to read

    with suppress(pygit2.GitError, ValueError):
        objects = pygit2.Repository(git.directory).odb
        for name in filter(objects.exists, wanted):
            content = objects.read(name)[1]
            found[name] = content if len(content) <= limit else None
    return found | cat_objects(git, wanted - set(found), limit)
