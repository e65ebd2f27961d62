"""Reading sealed files out of git's history."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from gitlessons.files.reader import MAX_BYTES, FileError, read_yaml
from gitlessons.model.lesson import FOLDER, LINKED, POLICY, Document
from gitlessons.repo.blobs import each_blob
from gitlessons.repo.diffs import Entry, tree_files
from gitlessons.repo.git import Git
from gitlessons.repo.history import files_written
from gitlessons.trust.policy import Policy, valid_chain
from gitlessons.trust.seal import Sealed, Verifier
from gitlessons.trust.versions import has_envelope

_BATCH = 2000  # about a second of work
_WORTH_A_CORE = 150


def is_yaml(path: str) -> bool:
    return path.lower().endswith((".yaml", ".yml"))


class SealedFiles:
    def __init__(self, git: Git, verifier: Verifier) -> None:
        self.git = git
        self.verifier = verifier
        self._documents: dict[str, Document] = {}
        self._sealed: dict[str, dict[str, Sealed | None]] = {}  # by founding, then by blob
        self._walks: dict[tuple[object, ...], list[Entry]] = {}

    def documents(self, blobs: Iterable[str]) -> dict[str, Document]:
        """By blob id.

        A file that cannot be read is empty: it seals nothing, and it hides nothing else.
        """
        wanted = set(blobs)
        unread = [blob for blob in wanted if blob not in self._documents]
        for blob, content in zip(unread, each_blob(self.git, unread, MAX_BYTES), strict=True):
            self._documents[blob] = {}
            with suppress(FileError):
                self._documents[blob] = read_yaml(content or b"", blob).document
        return {blob: self._documents[blob] for blob in wanted}

    def sealed(self, blobs: Iterable[str], repository: str) -> dict[str, Sealed | None]:
        """By blob id, the version that each holds, if that is well signed under this founding."""
        wanted, known = set(blobs), self._sealed.setdefault(repository, {})
        waiting = sorted(blob for blob in wanted if blob not in known)
        for start in range(0, len(waiting), _BATCH):
            from gitlessons.system import parallel  # most commands find nothing new

            batch = waiting[start : start + _BATCH]
            read = parallel.in_shares(partial(self._checked, repository), batch, _WORTH_A_CORE)
            for blob, (document, sealed) in zip(batch, read, strict=True):
                self._documents[blob], known[blob] = document, sealed
            _show_progress(start + len(batch), len(waiting))
        return {blob: known[blob] for blob in wanted}

    def _checked(
        self, repository: str, blobs: Sequence[str]
    ) -> list[tuple[Document, Sealed | None]]:
        documents = self.documents(blobs)
        lessons = {blob: each for blob, each in documents.items() if has_envelope(each)}
        checked = self.verifier.verify_all("lesson", repository, list(lessons.values()))
        sealed = dict(zip(lessons, checked, strict=True))
        return [(documents[blob], sealed.get(blob)) for blob in blobs]

    def policy(self, blob: str) -> Policy:
        return valid_chain(self.documents([blob])[blob], self.verifier)

    def policy_at(self, commit: str) -> Policy:
        blob = tree_files(self.git, commit, POLICY).get(POLICY)
        return self.policy(blob) if blob else Policy()

    def policies(
        self, revisions: Sequence[str], first_parent: bool = False
    ) -> list[tuple[str, Policy]]:
        """Each commit that wrote a policy with a valid founding, oldest first."""
        written = self._written(revisions, POLICY, first_parent)
        self.documents(entry.new for entry in written)  # all in one read
        found = ((entry.commit, self.policy(entry.new)) for entry in written)
        return [(commit, policy) for commit, policy in found if policy.entries]

    def versions(self, revisions: Sequence[str], repository: str) -> Iterator[tuple[Entry, Sealed]]:
        """Every well-signed version that these commits wrote in the folder, oldest first."""
        entries = self.lesson_files(revisions)
        by_blob = self.sealed((entry.new for entry in entries), repository)
        for entry in entries:
            if sealed := by_blob[entry.new]:
                yield entry, sealed

    def lesson_files(self, revisions: Sequence[str]) -> list[Entry]:
        """Every file that these commits wrote and that may hold a version, oldest first."""
        written = self._written(revisions, FOLDER)
        return [entry for entry in written if _may_be_own_lesson(entry.path)]

    def read_ahead(self, stretches: list[list[str]], repository: str) -> None:
        """For `versions` of each of these lists of revisions, all at once."""
        from gitlessons.system import parallel

        def walks_after(revisions: list[str]) -> dict[tuple[object, ...], list[Entry]]:
            self._written(revisions, FOLDER)
            return self._walks

        for walks in parallel.each(walks_after, stretches, least=2):
            self._walks |= walks
        files = (file for revisions in stretches for file in self.lesson_files(revisions))
        self.sealed((file.new for file in files), repository)

    def _written(
        self, revisions: Sequence[str], path: str, first_parent: bool = False
    ) -> list[Entry]:
        """A long history is slow to walk, so no walk is made twice."""
        tips = [name for name in revisions if not name.startswith("^")]
        if all(f"^{tip}" in revisions for tip in tips):  # as when HEAD is the default branch
            return []
        walk = (*revisions, path, first_parent)
        if walk not in self._walks:
            self._walks[walk] = files_written(self.git, revisions, path, first_parent)
        return self._walks[walk]


def _may_be_own_lesson(path: str) -> bool:
    """Where in the folder it lies makes no difference."""
    return path != POLICY and is_yaml(path) and not path.startswith(f"{LINKED}/")


def _show_progress(done: int, total: int) -> None:
    """Straight to the terminal, past whatever holds output back for a pager."""
    if total > _BATCH and os.isatty(2):
        end = "\n" if done == total else ""
        os.write(2, f"\rReading lessons: {done:,} of {total:,}{end}".encode())
