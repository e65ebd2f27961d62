"""Keeping a snapshot when refs have moved, but no commit on the way touched the lessons."""

import os
import time

from gitlessons.model.lesson import FOLDER
from gitlessons.repo import history, walks
from gitlessons.repo.git import Git
from gitlessons.state import snapshot
from gitlessons.state.clone import Clone, head_ref
from gitlessons.state.snapshot import Stored


def ref_files(clone: Clone, git_dirs: list[str], refs: list[str]) -> list[str]:
    """Those that say where these refs are, and the HEADs of these work trees."""
    names = sorted({*refs, *map(head_ref, git_dirs)} - {""})
    shared = ("packed-refs", "reftable/tables.list", *names)
    own = (
        os.path.join(git_dir, name)
        for git_dir in git_dirs
        for name in ("HEAD", "reftable/tables.list")
    )
    return [*own, *(os.path.join(clone.common, name) for name in shared)]


def moved_on(clone: Clone, last: Stored) -> Stored | None:
    started, git, origin = time.time_ns(), Git(clone.root), last.origin
    default_ref, tip = history.default_branch(git, origin.candidates)
    commits = [git.commit("HEAD") or "", tip]
    moves = [(old, new) for old, new in zip(origin.commits, commits, strict=True) if old != new]
    if default_ref != last.settings.default_ref:
        return None
    if not all(old and new and _is_idle(git, old, new) for old, new in moves):
        return None
    files = ref_files(clone, [clone.git_dir], [*origin.candidates, default_ref])
    stamps = snapshot.stamps_of(files, started)
    stored = last._replace(origin=origin._replace(ref_stamps=stamps, commits=commits))
    snapshot.save(clone, stored)
    return stored


def _is_idle(git: Git, old: str, new: str) -> bool:
    return not walks.touches(git, [f"{old}...{new}"], FOLDER)
