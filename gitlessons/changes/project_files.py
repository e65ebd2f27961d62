"""A project's files as checks see them: on disk, in the index or in a commit.

Nothing is read until a check asks.
"""

import codecs
import os
from collections.abc import Collection
from functools import cached_property

from gitlessons.changes.real_world import MAX_TEXT_BYTES, as_text, file_bytes
from gitlessons.model.facts import Files
from gitlessons.model.globs import relative

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.repo.git import Git


def whole_text(content: bytes | None) -> str | None:
    """PowerShell's `>` writes UTF-16, which git takes for binary, and pip and tsc do not."""
    if content and content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    return as_text(content)


class OnDisk(Files):
    def __init__(self, root: str) -> None:
        self._root = root
        self._states: list[tuple[str, str]] | None = None  # read once, for all the checks

    @cached_property
    def _git(self) -> "Git":
        from gitlessons.repo.git import Git  # most edits are judged without it

        return Git(self._root)

    def text(self, path: str) -> str | None:
        return whole_text(file_bytes(self._full(path))) if self.exists(path) else ""

    def exists(self, path: str) -> bool:
        return os.path.lexists(self._full(path))

    def under(self, folder: str) -> list[str]:
        from gitlessons.repo import index

        if not (self.exists(".git") and self.exists(folder)):
            return []
        return list(filter(self.exists, index.tracked_or_new(self._git, folder or ".")))

    def _full(self, path: str) -> str:
        return os.path.join(self._root, path)

    def uncommitted(self) -> list[str]:
        from gitlessons.repo import index

        if self._states is None:
            self._states = index.states(self._git) if self.exists(".git") else []
        return [path for _, path in self._states]

    def may_have_conflicts(self) -> bool:
        from gitlessons.repo.index import UNMERGED

        return self._states is None or any(state in UNMERGED for state, _ in self._states)

    def committed_text(self, path: str) -> str | None:
        return self._committed.text(path)

    @cached_property
    def _committed(self) -> Files:
        head = self._git.commit("HEAD") if self.exists(".git") else None
        return InGit(self._git, head) if head else Files({})


class AfterATurn(OnDisk):
    """A move may have begun in an earlier turn, or by the person's hand."""

    def __init__(self, root: str, judged: Collection[str]) -> None:
        super().__init__(root)
        self._judged = set(judged)

    def uncommitted(self) -> list[str]:
        return [path for path in super().uncommitted() if path not in self._judged]


class InGit(Files):
    def __init__(self, git: "Git", tip: str) -> None:
        """`tip` is a commit, or INDEX."""
        self._git, self._tip = git, tip
        self._read: dict[str, str | None] = {}

    @cached_property
    def _blobs(self) -> dict[str, str]:
        from gitlessons.repo.diffs import every_file

        return every_file(self._git, self._tip)

    @cached_property
    def _folders(self) -> set[str]:
        folders = {""}
        for path in self._blobs:
            while (path := os.path.dirname(path)) not in folders:
                folders.add(path)
        return folders

    def text(self, path: str) -> str | None:
        self.read_ahead([path])
        return self._read.get(path, "")

    def read_ahead(self, paths: Collection[str]) -> None:
        """With one call of git, and not one for each."""
        from gitlessons.repo.blobs import each_blob

        unread = [path for path in paths if path not in self._read and path in self._blobs]
        contents = each_blob(self._git, [self._blobs[path] for path in unread], MAX_TEXT_BYTES)
        self._read.update(zip(unread, map(whole_text, contents), strict=True))

    def exists(self, path: str) -> bool:
        return path in self._blobs or path in self._folders

    def under(self, folder: str) -> list[str]:
        return [path for path in self._blobs if not folder or relative(path, folder) is not None]
