"""The real files and repositories, as the shell reader needs to see them."""

import os
import stat

from gitlessons.hosts.table import PROJECT_VARIABLE
from gitlessons.model.actions import UNKNOWN
from gitlessons.shell.world import World
from gitlessons.snapshot.load import Snapshots
from gitlessons.state.clone import enclosing, head_ref

MAX_TEXT_BYTES = 20_000_000
BINARY_TEST_BYTES = 8000


def as_text(content: bytes | None) -> str | None:
    """None for a binary file, by git's own test."""
    if content is None or b"\0" in content[:BINARY_TEST_BYTES]:
        return None
    return content.decode(errors="replace")


def file_bytes(path: str, most: int = MAX_TEXT_BYTES) -> bytes | None:
    """None for all but a regular file within the size limit. Opening a named pipe would hang."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode) or status.st_size > most:
            return None
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except (OSError, ValueError):  # ValueError: part of the path is unknown
        return None


class RealWorld(World):
    def __init__(self, snapshots: Snapshots) -> None:
        self._snapshots = snapshots

    def is_undo(self, source: str, path: str) -> bool:
        from gitlessons.repo import walks
        from gitlessons.repo.git import Git  # only a checkout of single files gets here

        clone = next(enclosing(path), None)
        if clone is None or not clone.is_enforced() or UNKNOWN in source + path:
            return False
        git, default = Git(clone.root), self._snapshots.of(clone).default_ref
        commit = git.commit(source)
        bases = filter(None, ["HEAD", default, walks.merge_base(git, "HEAD", default)])
        return commit is not None and any(
            walks.is_same_at(git, commit, base, path) for base in bases
        )

    def root(self, directory: str) -> str:
        return next((clone.root for clone in enclosing(directory)), directory)

    def branch(self, directory: str) -> str:
        clone = next(enclosing(directory), None)
        if clone is None:
            return UNKNOWN
        name = head_ref(clone.git_dir).removeprefix("refs/heads/")
        if name != ".invalid":
            return name
        from gitlessons.repo.git import Git  # only git can read a reftable

        return Git(clone.root).branch()

    def config(self, directory: str) -> dict[str, list[str]]:
        from gitlessons.repo.git import Git  # only aliases and some pushes get here

        root = self.root(directory)
        return Git(root if os.path.isdir(root) else "/").settings()

    def steers_pushes(self, directory: str) -> bool:
        clone = next(enclosing(directory), None)
        if clone is None or not clone.is_enforced():
            return True
        return self._snapshots.of(clone, []).steers_pushes

    def variable(self, name: str) -> str:
        # The agent's shell has variables of its own, but these name the same places in both.
        if name in ("HOME", "XDG_CONFIG_HOME", PROJECT_VARIABLE):
            return os.environ.get(name, UNKNOWN)
        return UNKNOWN

    def glob(self, pattern: str, directory: str) -> list[str]:
        from glob import iglob
        from itertools import islice

        from gitlessons.shell.expand import MAX_WORDS

        if UNKNOWN in pattern + directory:
            return []
        return sorted(islice(iglob(pattern, root_dir=directory), MAX_WORDS + 1))

    def is_directory(self, path: str) -> bool:
        return os.path.isdir(path)

    def exists(self, path: str) -> bool:
        return os.path.exists(path)

    def text(self, path: str) -> str:
        return as_text(file_bytes(path)) or ""

    def is_binary(self, path: str) -> bool:
        return as_text(file_bytes(path)) is None

    def names_in(self, folder: str) -> list[str]:
        try:
            with os.scandir(folder) as entries:
                real = [entry for entry in entries if not entry.is_symlink()]
                return [f"{entry.name}/" if entry.is_dir() else entry.name for entry in real]
        except (OSError, ValueError):
            return []

    def is_revision(self, directory: str, name: str) -> bool:
        from gitlessons.repo import questions  # like the rest below, few calls get here

        return questions.is_revision(directory, name)

    def tracked(self, directory: str, pathspecs: list[str]) -> list[str]:
        from gitlessons.repo import questions

        return questions.tracked(directory, pathspecs)

    def ignored(self, root: str, paths: list[str]) -> set[str]:
        from gitlessons.repo import questions

        return questions.ignored(root, paths)

    def in_diff(self, directory: str, command: str, args: list[str]) -> list[str]:
        from gitlessons.repo import questions

        return questions.in_diff(directory, command, args)

    def short_text(self, path: str, most_bytes: int) -> str:
        return as_text(file_bytes(path, most_bytes)) or ""
