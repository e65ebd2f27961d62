"""Reading objects through the git program, which also fetches what a partial clone lacks."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from gitlessons.repo.diffs import INDEX, changes
from gitlessons.repo.git import Git, GitError

ObjectReader = Callable[[Git, Iterable[str], int], dict[str, bytes | None]]
# Their names fit into the smallest pipe, so that asking never waits for our own reading.
_ASKED_AT_ONCE = 60
_PIECE_BYTES = 1_000_000


def cat_objects(git: Git, names: Iterable[str], limit: int) -> dict[str, bytes | None]:
    """By object id. One that is larger than `limit` is None, and is never read."""
    found: dict[str, bytes | None] = dict.fromkeys(names)
    if not found:
        return found
    rows = git.lines("cat-file", "--batch-check", "--buffer", stdin="\n".join(found).encode())
    sizes = map(str.split, rows)
    wanted = [name for name, *_, size in sizes if not size.isdigit() or int(size) <= limit]
    answers = io.BytesIO(
        git.run("cat-file", "--batch", "--buffer", stdin="\n".join(wanted).encode())
    )
    return found | {name: _next_object(answers, name, limit) for name in wanted}


def each_blob(git: Git, names: list[str], limit: int) -> Iterator[bytes | None]:
    """The same in order, with only one in memory at a time."""
    if not names:
        return
    with _cat_file(git, "--batch") as (questions, answers):
        for start in range(0, len(names), _ASKED_AT_ONCE):
            asked = names[start : start + _ASKED_AT_ONCE]
            with suppress(BrokenPipeError):  # the missing answer tells of it
                questions.write("".join(f"{name}\n" for name in asked).encode())
            for name in asked:
                try:
                    yield _next_object(answers, name, limit)
                except GitError:
                    cat_objects(git, [name], limit)  # if git has failed, this says why
                    raise


def _next_object(answers: io.BufferedIOBase, name: str, limit: int) -> bytes | None:
    """In what `cat-file --batch` prints."""
    size = answers.readline().rpartition(b" ")[2].strip()
    if size.isdigit():
        content = _content(answers, int(size), limit)
        if answers.read(1):
            return content
    raise GitError(f"git object {name} is missing", "fetch it with: git fetch --refetch")


def _content(answers: io.BufferedIOBase, size: int, limit: int) -> bytes | None:
    if size <= limit:
        return answers.read(size)
    for start in range(0, size, _PIECE_BYTES):
        answers.read(min(_PIECE_BYTES, size - start))
    return None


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
    with _cat_file(git, "blob", blob) as (_, content):
        yield content


@contextmanager
def _cat_file(git: Git, *args: str) -> Iterator[tuple[io.RawIOBase, io.BufferedIOBase]]:
    """Its input and its output, while it runs."""
    from subprocess import DEVNULL, PIPE, Popen  # hooks load this module, and seldom get here

    command = ["git", "--no-replace-objects", "cat-file", *args]
    with Popen(command, 0, cwd=git.directory, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        assert isinstance(process.stdin, io.RawIOBase) and isinstance(process.stdout, io.RawIOBase)
        yield process.stdin, io.BufferedReader(process.stdout)
