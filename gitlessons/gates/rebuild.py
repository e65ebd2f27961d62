"""Compiling the snapshot. Hooks run this as a process of its own, which keeps the heavy imports out of theirs."""

import json
import os
import sys
import time

from gitlessons.decisions import journal
from gitlessons.decisions.signer import key_path
from gitlessons.model.errors import LessonsError
from gitlessons.repo.git import Git
from gitlessons.state import snapshot
from gitlessons.state.clone import Clone, default_key, head_ref
from gitlessons.state.snapshot import Snapshot
from gitlessons.trust import local
from gitlessons.trust.gather import gather
from gitlessons.trust.ledger import Ledger


def rebuild(clone: Clone) -> Snapshot:
    journal.recover(clone)
    started = time.time_ns()
    git, ledger = Git(clone.root), gather(clone)
    hooks = git.path("hooks")
    key = os.path.realpath(os.path.join(clone.root, key_path(git)))
    any_case = git.setting("core.ignoreCase", "--type=bool") == "true"  # git sets it where the file system does
    built = Snapshot(
        lessons=[lesson._replace(any_case=any_case) for lesson in ledger.lessons()],
        notices=ledger.notices,
        guarded={hooks: "git hooks"} if os.path.isdir(hooks) and hooks != clone.root else {},
        keys=[path for path in {key, os.path.realpath(default_key())} if not path.endswith(".pub")],
        default_ref=ledger.default_ref,
        any_case=any_case,
        stamps=snapshot.stamps_of(_sources(clone, ledger), started),
    )
    snapshot.save(clone, built)
    return built


def _sources(clone: Clone, ledger: Ledger) -> list[str]:
    """Every file whose change can change what is in force."""
    git_dirs = clone.git_dirs()
    refs = {*ledger.candidate_refs, *map(head_ref, git_dirs)} - {""}
    return [
        *(os.path.join(git_dir, name) for git_dir in git_dirs for name in ("HEAD", "reftable/tables.list")),
        *(
            os.path.join(clone.common, name)
            for name in ("config", "packed-refs", "shallow", "worktrees", *sorted(refs))
        ),
        *map(clone.state, (local.FILE, local.TIGHTENED, journal.FILE)),
    ]


if __name__ == "__main__":
    try:
        json.dump(rebuild(Clone(*sys.argv[1:])).to_document(), sys.stdout)
    except (LessonsError, OSError) as error:
        sys.exit(str(error))
