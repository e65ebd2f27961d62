"""Landing a decision so that a crash leaves the old state or the new one.

The ref update is the moment of decision. All that must follow it is written down first, and the next command
finishes it if the ref moved, or forgets it if not.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.repo import index, refs
from gitlessons.repo.commits import Blobs, set_index
from gitlessons.repo.diffs import blobs_at
from gitlessons.repo.git import Git, GitError
from gitlessons.state import snapshot, store
from gitlessons.state.clone import Clone
from gitlessons.trust import local
from gitlessons.trust.seal import Sealed

FILE = "pending.json"


class Landing(NamedTuple):
    root: str
    ref: str
    old: str  # "" for a new branch
    commit: str
    subject: str
    paths: list[str]  # to bring up to date in the index and the work tree
    founding: str
    versions: list[Document]  # Sealed, as dictionaries
    founded: Document | None
    spent_files: list[str]  # private proposals that are now decided


def land(clone: Clone, landing: Landing) -> None:
    git = Git(landing.root)
    with store.locked(clone, FILE):
        store.write(clone, FILE, landing._asdict())
        try:
            refs.move(git, landing.ref, landing.old, landing.commit, f"lessons: {landing.subject}")
            _update_index(git, landing)
        except GitError as error:
            store.remove(clone, FILE)
            raise undecided(error) from error
        _finish(clone, landing)


def undecided(error: GitError) -> LessonsError:
    return LessonsError(f"could not commit, so nothing was decided: {error}", error.hint)


def _update_index(git: Git, landing: Landing) -> None:
    """Without this the next commit would undo the decision, so if it fails the ref goes back."""
    try:
        set_index(git, blobs_at(git, landing.ref, landing.paths))
    except GitError:
        refs.move(
            git,
            landing.ref,
            landing.commit,
            landing.old,
            "lessons: undo a decision that could not be completed",
        )
        raise


def recover(clone: Clone) -> None:
    if not os.path.exists(clone.state(FILE)):
        return
    # With .git read-only or the index locked, this waits for a later command.
    with suppress(OSError, GitError), store.locked(clone, FILE):
        if pending := store.read(clone, FILE):
            landing, git = Landing(**pending), Git(clone.root)
            if git.is_ancestor(landing.commit, landing.ref):
                _finish(
                    clone,
                    _still_checked_out(landing) or landing._replace(root=clone.root, paths=[]),
                )
        store.remove(clone, FILE)


def _still_checked_out(landing: Landing) -> Landing | None:
    git = Git(landing.root)
    if not os.path.isdir(landing.root) or f"refs/heads/{git.branch()}" != landing.ref:
        return None
    set_index(git, blobs_at(git, landing.ref, landing.paths))
    return landing


def _finish(clone: Clone, landing: Landing) -> None:
    git = Git(landing.root)
    check_out(git, blobs_at(git, landing.ref, landing.paths))
    versions = [Sealed(**version) for version in landing.versions]
    local.record(
        clone, landing.founding, versions, Sealed(**landing.founded) if landing.founded else None
    )
    for path in landing.spent_files:
        Path(path).unlink(missing_ok=True)
    snapshot.drop_all(clone)
    store.remove(clone, FILE)


def check_out(git: Git, blobs: Blobs) -> None:
    """Make the work tree match the index at these paths. Git applies the person's line-end settings."""
    for path in (path for path, blob in blobs.items() if blob is None):
        Path(git.directory, path).unlink(missing_ok=True)
    if present := [path for path, blob in blobs.items() if blob]:
        index.check_out_files(git, present)


def set_aside(clone: Clone, path: str) -> str:
    """Copy a file that is about to be overwritten, and say where to."""
    copy = os.path.join(store.new_set_aside_folder(clone), path.lstrip("/"))
    store.replace_file(copy, Path(clone.root, path).read_bytes())
    return copy
