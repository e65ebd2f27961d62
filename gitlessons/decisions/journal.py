"""Landing a decision so that a crash leaves the old state or the new one.

The ref update is the moment of decision. All that must follow it is written down first, and the
next command finishes it if the ref moved, or forgets it if not.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gitlessons.model.errors import LessonsError
from gitlessons.repo import index, refs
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
    versions: list[Sealed]
    founded: Sealed | None
    spent_files: list[str]  # private proposals that are now decided


def land(clone: Clone, landing: Landing) -> None:
    git = Git(landing.root)
    with store.locked(clone, FILE):
        _write_pending(clone, landing)
        try:
            refs.move(git, landing.ref, landing.old, landing.commit, f"lessons: {landing.subject}")
            _update_index(git, landing)
        except GitError as error:
            store.remove(clone, FILE)
            raise undecided(error) from error
        _finish(clone, landing)


def _write_pending(clone: Clone, landing: Landing) -> None:
    pending = landing._asdict()
    pending["versions"] = [version._asdict() for version in landing.versions]
    pending["founded"] = landing.founded._asdict() if landing.founded else None
    store.write(clone, FILE, pending)


def _read_pending(clone: Clone) -> Landing | None:
    pending = store.read(clone, FILE)
    if not pending:
        return None
    pending["versions"] = [Sealed(**version) for version in pending["versions"]]
    pending["founded"] = Sealed(**pending["founded"]) if pending["founded"] else None
    return Landing(**pending)


def undecided(error: GitError) -> LessonsError:
    return LessonsError(f"could not commit, so nothing was decided: {error}", error.hint)


def _update_index(git: Git, landing: Landing) -> None:
    """Without this the next commit would undo the decision, so if it fails the ref goes back."""
    try:
        _set_index(git, landing)
    except GitError:
        reason = "lessons: undo a decision that could not be completed"
        refs.move(git, landing.ref, landing.commit, landing.old, reason)
        raise


def _set_index(git: Git, landing: Landing) -> None:
    from gitlessons.repo.commits import set_index  # slow to load, and every command loads this file

    set_index(git, blobs_at(git, landing.ref, landing.paths))


def recover(clone: Clone) -> None:
    if not os.path.exists(clone.state(FILE)):
        return
    # With .git read-only or the index locked, this waits for a later command.
    with suppress(OSError, GitError), store.locked(clone, FILE):
        landing = _read_pending(clone)
        if landing and Git(clone.root).is_ancestor(landing.commit, landing.ref):
            without_files = landing._replace(root=clone.root, paths=[])
            _finish(clone, _still_checked_out(landing) or without_files)
        store.remove(clone, FILE)


def _still_checked_out(landing: Landing) -> Landing | None:
    git = Git(landing.root)
    if not os.path.isdir(landing.root) or f"refs/heads/{git.branch()}" != landing.ref:
        return None
    _set_index(git, landing)
    return landing


def _finish(clone: Clone, landing: Landing) -> None:
    git = Git(landing.root)
    check_out(git, blobs_at(git, landing.ref, landing.paths))
    local.record(clone, landing.founding, landing.versions, landing.founded)
    for path in landing.spent_files:
        Path(path).unlink(missing_ok=True)
    snapshot.drop_all(clone)
    store.remove(clone, FILE)


def check_out(git: Git, blobs: Mapping[str, str | None]) -> None:
    """Make the work tree match the index at these paths, with the person's line-end settings."""
    for path, blob in blobs.items():
        if blob is None:
            Path(git.directory, path).unlink(missing_ok=True)
    if present := [path for path, blob in blobs.items() if blob]:
        index.check_out_files(git, present)


def set_aside(clone: Clone, path: str) -> str:
    """Copy a file that is about to be overwritten, and say where to."""
    copy = os.path.join(store.new_set_aside_folder(clone), path.lstrip("/"))
    store.replace_file(copy, Path(clone.root, path).read_bytes())
    return copy
