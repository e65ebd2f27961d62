"""The signed commit that records a decision."""

import itertools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gitlessons.decisions import journal
from gitlessons.decisions.signer import Signer, own_signing_key, write_allowed_signers
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.repo import commits, history
from gitlessons.repo.diffs import blobs_at
from gitlessons.repo.git import Git, GitError
from gitlessons.trust.seal import Sealed


class Target(NamedTuple):
    branch: str
    parent: str
    is_new: bool


class Record(NamedTuple):
    """The message holds only slugs and ids: a host would act on "Fixes #1" or "[skip ci]" in a rule."""

    subject: str
    trailers: list[str]
    files: dict[str, bytes | None]
    founding: str
    versions: Sequence[Sealed] = ()
    founded: Sealed | None = None
    spent_files: Sequence[
        str
    ] = ()  # drafts that this settles; those in the work tree are in `files` too


class Outcome(NamedTuple):
    commit: str
    target: Target
    set_aside: list[str]


def target_for(workspace: Workspace, new_branch: str | None, can_branch: bool = True) -> Target:
    git = workspace.git
    head = git.commit("HEAD")
    if head is None:
        raise LessonsError(
            "this branch has no commits yet", 'make one first: git commit --allow-empty -m "Start"'
        )
    if new_branch:
        names = (f"lessons/{new_branch}{f'-{n}' if n > 1 else ''}" for n in itertools.count(1))
        name = next(name for name in names if not git.commit(f"refs/heads/{name}"))
        return Target(name, _start_of_new_branch(workspace, head), True)
    or_branch = ", or add --branch to commit to a new branch" if can_branch else ""
    if operation := history.operation_under_way(workspace.clone):
        raise LessonsError(f"a {operation} is under way", f"finish it first{or_branch}")
    if not git.branch():
        raise LessonsError(
            "HEAD is detached, where a decision is easily lost", f"switch to a branch{or_branch}"
        )
    return Target(git.branch(), head, False)


def _start_of_new_branch(workspace: Workspace, head: str) -> str:
    """The default branch, so that the pull request holds nothing else, unless the policy has yet to get there."""
    tip = workspace.ledger.default_ref and workspace.git.commit(workspace.ledger.default_ref)
    return tip if tip and workspace.ledger.policy_is_published else head


def commit(workspace: Workspace, target: Target, record: Record, signer: Signer | None) -> Outcome:
    """Without `signer` it is an ordinary commit, of files that others have sealed."""
    git = workspace.git
    by_git = bool(signer) or git.setting("commit.gpgSign", "--type=bool") == "true"
    sign = (
        signer.sign_commit
        if signer and own_signing_key(git) in (None, signer.public_key)
        else by_git
    )
    message = f"{record.subject}\n\n" + "".join(f"{trailer}\n" for trailer in record.trailers)
    try:
        blobs = commits.store_files(git, record.files)
        made = commits.write_commit(git, target.parent, blobs, message, sign)
    except GitError as error:
        raise journal.undecided(error) from error
    paths = [] if target.is_new else list(record.files)
    unsaved = [
        p
        for p in locally_changed(git, paths)
        if os.path.join(git.directory, p) not in record.spent_files
    ]
    unsaved = [
        path for path in unsaved if Path(git.directory, path).read_bytes() != record.files[path]
    ]
    set_aside = [journal.set_aside(workspace.clone, path) for path in unsaved]
    landing = journal.Landing(
        root=git.directory,
        ref=f"refs/heads/{target.branch}",
        old="" if target.is_new else target.parent,
        commit=made,
        subject=record.subject,
        paths=paths,
        founding=record.founding,
        versions=[version._asdict() for version in record.versions],
        founded=record.founded._asdict() if record.founded else None,
        spent_files=[
            path for path in record.spent_files if path.startswith(workspace.clone.state())
        ],
    )
    journal.land(workspace.clone, landing)
    write_allowed_signers(workspace.clone, workspace.ledger.policy)
    return Outcome(made, target, set_aside)


def locally_changed(git: Git, paths: list[str]) -> list[str]:
    """Those of `paths` that are in the work tree with content that HEAD does not have."""
    present = [path for path in paths if os.path.isfile(os.path.join(git.directory, path))]
    if not present:
        return []
    committed = blobs_at(git, "HEAD", present)
    return [
        path for path, blob in commits.hash_files(git, present).items() if committed[path] != blob
    ]
