"""Reading objects through the git program, which also fetches what a partial clone lacks."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from gitlessons.repo.diffs import INDEX, changes
from gitlessons.repo.git import Git, GitError

ObjectReader = Callable[[Git, Iterable[str], int], dict[str, bytes | None]]


def cat_objects(git: Git, names: Iterable[str], limit: int) -> dict[str, bytes | None]:
    """By object id. One that is larger than `limit` is None, and is never read."""
    found: dict[str, bytes | None] = dict.fromkeys(names)
    if not found:
        return found
    rows = git.lines("cat-file", "--batch-check", "--buffer", stdin="\n".join(found).encode())
    sizes = map(str.split, rows)
    wanted = [name for name, *_, size in sizes if not size.isdigit() or int(size) <= limit]
    output = io.BytesIO(
        git.run("cat-file", "--batch", "--buffer", stdin="\n".join(wanted).encode())
    )
    for name in wanted:
        size = output.readline().split()[-1]
        if not size.isdigit():
            raise missing_object(name)
        found[name] = output.read(int(size) + 1)[:-1]
    return found


def missing_object(name: str) -> GitError:
    return GitError(f"git object {name} is missing", "fetch it with: git fetch --refetch")


def files_at(git: Git, tip: str, *folders: str) -> dict[str, str]:
    """All that a commit, or INDEX, has in these folders, with blobs; "" for no regular file."""
    if tip == INDEX:
        return {change.path: change.new for change in changes(git, [], tip, *folders)}
    files = {}
    for row in git.lines("ls-tree", "-r", "-z", "--full-tree", tip, "--", *folders):
        details, _, path = row.partition("\t")
        mode, _, blob = details.split()
        files[path] = blob if mode.startswith("100") else ""
    return files


def cat_blob(git: Git, blob: str) -> bytes:
    return git.run("cat-file", "blob", blob)


def committed_text(git: Git, commit: str, path: str) -> str:
    """Empty if the commit has no such file."""
    return git.ask("cat-file", "blob", f"{commit}:{path}") or ""


@contextmanager
def blob_stream(git: Git, blob: str) -> Iterator[io.BufferedIOBase]:
    import subprocess  # hooks load this module, and seldom get here

    command = ["git", "--no-replace-objects", "cat-file", "blob", blob]
    with subprocess.Popen(
        command, cwd=git.directory, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert isinstance(process.stdout, io.BufferedIOBase)
        yield process.stdout
