"""Keeping the catalogue for as long as all that it was made from stays the same.

Whatever a `Workspace` comes to read must be in its `Origin`.
"""

import json
import os
from contextlib import suppress

from gitlessons import __version__
from gitlessons.cli.catalogue import Catalogue, Entry
from gitlessons.model.digest import digest
from gitlessons.model.lesson import ACTIVE, ARCHIVE, FOLDER, INBOX, PROPOSED, SKILLS
from gitlessons.model.record import Record
from gitlessons.repo import history, walks
from gitlessons.repo.branches import files_elsewhere
from gitlessons.repo.git import Git, GitError
from gitlessons.state import store
from gitlessons.state.clone import Clone
from gitlessons.state.stamps import all_in, joint_stamp
from gitlessons.system.threads import in_thread

_PENDING = "pending.json"
_CODE = [f"{os.path.dirname(__file__)}/{name}.py" for name in ("catalogue", "cataloguing")]


class Origin(Record):
    founded_on: str  # the branch
    commits: list[str]  # of the default branch, HEAD, and other work trees. They may move on
    facts: str  # a digest of all else; empty if that cannot be told
    checksum: str = ""  # of the catalogue's file


def catalogue_in(clone: Clone, git: Git, with_branches: bool) -> tuple[Catalogue, str]:
    """Returns the default branch's commit too."""
    # Among the snapshots, which all go when a lesson is deleted.
    branches = "with-branches" if with_branches else "no-branches"
    name = f"{store.SNAPSHOTS}/{clone.worktree_name()}.{branches}"
    body = store.read_from(clone, name)
    if then := _origin_of(clone, name, body):
        with suppress(GitError):  # as for a commit that is gone
            now = _origin(clone, git, then.founded_on, with_branches)
            if _comes_to_the_same(git, then, now):
                if now.commits != then.commits:
                    _save_origin(clone, name, now._replace(checksum=then.checksum))
                return _decoded(body), now.commits[0]
    return _made_anew(clone, git, name, with_branches)


def can_be_kept(clone: Clone) -> bool:
    """A state folder is not made for this, since it would switch the hooks on."""
    return os.access(clone.state(), os.W_OK)


def _made_anew(clone: Clone, git: Git, name: str, with_branches: bool) -> tuple[Catalogue, str]:
    """It is kept only if it is whole, and nothing changed while it was made."""
    from gitlessons.cli.cataloguing import catalogue_of  # these load what the catalogue spares
    from gitlessons.decisions.workspace import Workspace

    for _ in range(2):  # reading the lessons may itself bring the records up to date
        records = _records(clone)
        workspace = Workspace(clone, with_branches)
        if is_settled := _records(clone) == records:
            break
    head, tip = workspace.ledger.commits
    origin = None
    if is_settled and can_be_kept(clone):
        with suppress(GitError):
            founded_on = str(workspace.ledger.policy.founding.get("branch", ""))
            origin = _origin(clone, git, founded_on, with_branches)
    catalogue = catalogue_of(workspace)  # it reads the drafts, so it comes after their stamps
    if origin and origin.facts and not workspace.has_unread_branches:
        nothing_moved = origin.commits[:2] == [tip, head] and _records(clone) == records
        if nothing_moved:
            _save(clone, name, origin, catalogue)
    return catalogue, tip


def _origin(clone: Clone, git: Git, founded_on: str, with_branches: bool) -> Origin:
    of_refs = in_thread(lambda: _of_refs(git, founded_on, with_branches))
    files = joint_stamp([*_CODE, os.path.join(clone.common, "shallow"), *_draft_files(clone)])
    heads = [git.commit("HEAD") or "", *_other_heads(clone)]
    tip, refs = of_refs()
    can_tell = files and not store.exists(clone, _PENDING)
    facts = json.dumps([__version__, clone, files, _records(clone), refs])
    return Origin(founded_on, [tip, *heads], digest(facts.encode()) if can_tell else "")


def _of_refs(git: Git, founded_on: str, with_branches: bool) -> tuple[str, object]:
    """The default branch's commit, and all else that the branches show."""
    candidates = history.default_candidates(git, founded_on)
    default_ref, tip = history.default_branch(git, candidates)
    is_named = history.branch_of(default_ref) == founded_on
    lost_default = history.lost_default_branch(git, default_ref, is_named)
    elsewhere = files_elsewhere(git, PROPOSED, default_ref) if with_branches else []
    proposed = [(file.branch.label, file.path, file.blob) for file in elsewhere]
    return tip, [candidates, default_ref, lost_default, proposed]


def _comes_to_the_same(git: Git, then: Origin, now: Origin) -> bool:
    """A commit may have moved to another, if no commit between them touches the lessons."""
    if not now.facts or (now.facts, len(now.commits)) != (then.facts, len(then.commits)):
        return False
    moves = {(old, new) for old, new in zip(then.commits, now.commits, strict=True) if old != new}
    return all(
        old and new and not walks.touches(git, [f"{old}...{new}"], FOLDER) for old, new in moves
    )


def _other_heads(clone: Clone) -> list[str]:
    """They matter only to decisions that the default branch lacks."""
    if len(clone.git_dirs()) == 1:
        return []
    has_decisions = any(store.read(clone, "decided.json").get("versions", {}).values())
    return history.worktree_heads(Git(clone.root)) if has_decisions else []


def _draft_files(clone: Clone) -> list[str]:
    """Each folder by its name, since it may be a link, which a walk would not enter."""
    folders = [
        os.path.join(clone.root, name) for name in (ACTIVE, ARCHIVE, INBOX, PROPOSED, SKILLS)
    ]
    return [path for folder in (*folders, clone.state("proposals")) for path in all_in(folder)]


def _records(clone: Clone) -> object:
    """What the clone's state says of the lessons.

    Of the two files of seen versions only the size counts, since each new tip is written into them.
    Whoever adds a version there drops all snapshots, and so the catalogue.
    """
    seen = filter(os.path.exists, map(clone.state, ("seen.json", "linked.json")))
    binding = [digest(store.read_from(clone, name)) for name in store.BINDING]
    return [binding, store.damaged(clone), list(map(os.path.getsize, seen))]


def _save(clone: Clone, name: str, origin: Origin, catalogue: Catalogue) -> None:
    body = _encoded(catalogue)
    with suppress(OSError):
        store.write_bytes(clone, name, body)
    _save_origin(clone, name, origin._replace(checksum=digest(body)))


def _save_origin(clone: Clone, name: str, origin: Origin) -> None:
    with suppress(OSError):
        store.write_bytes(clone, f"{name}.origin", json.dumps(origin).encode())


def _origin_of(clone: Clone, name: str, body: bytes) -> Origin | None:
    """None if either file is missing or damaged."""
    try:
        origin = Origin(*json.loads(store.read_from(clone, f"{name}.origin")))
    except (ValueError, TypeError):
        return None
    return origin if origin.checksum == digest(body) else None


def _encoded(catalogue: Catalogue) -> bytes:
    """After the first line come each entry's details."""
    first = [[entry[:-1] for entry in catalogue.entries], *catalogue[1:]]
    details = (entry.encoded_details for entry in catalogue.entries)
    return b"\n".join([json.dumps(first).encode(), *details])


def _decoded(body: bytes) -> Catalogue:
    first, *details = body.split(b"\n")
    entries, *others = json.loads(first)
    for fields, line in zip(entries, details, strict=True):
        fields.append(line)
    return Catalogue([Entry(*fields) for fields in entries], *others)
