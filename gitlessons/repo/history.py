"""Questions about history and refs."""

import os
from collections.abc import Sequence
from contextlib import suppress

from gitlessons.model.errors import CannotCheckError
from gitlessons.model.lesson import POLICY
from gitlessons.model.record import Record
from gitlessons.repo.diffs import Entry, changes, read_raw, tree_files
from gitlessons.repo.git import Git
from gitlessons.startup.on_use import re
from gitlessons.state.clone import Clone

_REMOTES = ("upstream", "origin")
_USUAL_NAMES = ["main", "master", "trunk"]
_STASHES = 5
_UNDER_WAY = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "BISECT_LOG": "bisect",
}


def files_written(
    git: Git, revisions: Sequence[str], path: str, first_parent: bool = False
) -> list[Entry]:
    """Every state that a file under `path` was given in these commits, oldest first."""
    # Without --full-history git hides a side branch whose change was lost in the merge.
    walk = ["--first-parent"] if first_parent else ["--full-history", "--topo-order"]
    commits = git.lines("rev-list", *walk, "--reverse", *revisions, "--", path)
    if not commits:
        return []
    merges = "--diff-merges=first-parent" if first_parent else "-c"
    options = ["--stdin", "-r", "--root", "--raw", "-z", "--no-renames", merges]
    listed = "".join(f"{commit}\n" for commit in commits)
    fields = git.lines("diff-tree", *options, "--", path, stdin=listed.encode())
    return [entry for entry in read_raw(fields) if entry.new]


def default_candidates(git: Git, founded_on: str) -> list[str]:
    """The refs that may be the default branch, best first."""
    if name := git.setting("lessons.defaultBranch"):
        return [
            *(f"refs/remotes/{remote}/{name}" for remote in _REMOTES),
            f"refs/heads/{name}",
            f"refs/remotes/{name}",
        ]
    # The usual names come last: they find the founding in the first place, and outlive a renamed
    # branch.
    refs = []
    for names in filter(None, ([founded_on] if founded_on else [], _USUAL_NAMES)):
        refs += [
            f"refs/remotes/{remote}/{name}" for remote in _REMOTES for name in ("HEAD", *names)
        ]
        refs += [f"refs/heads/{name}" for name in names]
    return list(dict.fromkeys(refs))


def default_branch(git: Git, refs: list[str]) -> tuple[str, str]:
    """The first of `refs` that exists, and its commit; or two empty strings.

    A symbolic ref is resolved. An upstream that has never had lessons gives way to a fork that has.
    """
    listed = git.lines("for-each-ref", "--format=%(refname) %(symref) %(objectname)", *refs)
    rows = (row.split(" ") for row in listed)
    found = {name: (target or name, commit) for name, target, commit in rows}
    existing = [found[ref] for ref in refs if ref in found]
    if not existing:
        return "", ""
    of_fork = next((each for each in existing if each[0].startswith("refs/remotes/origin/")), None)
    if of_fork and existing[0][0].startswith("refs/remotes/upstream/"):
        is_only_ones = not _has_had_policy(git, existing[0][1]) and _has_had_policy(git, of_fork[1])
        return of_fork if is_only_ones else existing[0]
    return existing[0]


def _has_had_policy(git: Git, tip: str) -> bool:
    has_it = git.ask("rev-parse", "-q", "--verify", f"{tip}:{POLICY}")
    return bool(has_it or git.ask("rev-list", "--first-parent", "-1", tip, "--", POLICY))


def lost_default_branch(git: Git, default_ref: str, is_named: bool) -> str:
    """A remote's branch that was the default one and that a fetch has pruned, as after a rename.

    `is_named`: the one in use was asked for by name, and is not just the first usual name found.
    """
    if default_ref.startswith("refs/remotes/") and is_named:
        return ""
    known = [git.ask("symbolic-ref", "-q", f"refs/remotes/{remote}/HEAD") for remote in _REMOTES]
    if default_ref:
        local = f"refs/heads/{branch_of(default_ref)}"
        known += git.lines("for-each-ref", "--format=%(upstream)", local)
    for ref in known:
        if not ref or not ref.startswith("refs/remotes/"):
            continue
        if not git.commit(ref) and _has_branches(git, ref.split("/")[2]):
            return ref
    return ""


def _has_branches(git: Git, remote: str) -> bool:
    """A clone of an empty repository tracks a branch that is not there yet."""
    return bool(git.text("for-each-ref", "--count=1", f"refs/remotes/{remote}/"))


def has_policy_at_a_tip(git: Git) -> bool:
    """Of HEAD or the default branch.

    Searching all of history would slow down every repository without lessons.
    """
    tips = ["HEAD", default_branch(git, default_candidates(git, ""))[1]]
    return any(git.ask("rev-parse", "-q", "--verify", f"{tip}:{POLICY}") for tip in tips if tip)


def require_commit(git: Git, name: str) -> str:
    # Anyone who can push a branch can push a tag, and git prefers a tag to a branch of the same
    # name.
    if git.commit(f"refs/tags/{name}") and (
        git.commit(f"refs/remotes/{name}") or git.commit(f"refs/heads/{name}")
    ):
        raise CannotCheckError(
            f"{name} is both a tag and a branch", f"say which, as in refs/remotes/{name}"
        )
    if commit := git.commit(name):
        return commit
    raise CannotCheckError(
        f"there is no commit named {name}", "check the name, or fetch it with: git fetch"
    )


def are_related(git: Git, one: str, other: str) -> bool:
    return bool(git.ask("merge-base", one, other))


def merge_bases(git: Git, base: str, tip: str) -> list[str]:
    if found := git.ask("merge-base", "--all", base, tip):
        return found.split()
    hint = "if this clone is shallow, fetch the rest with: git fetch --unshallow"
    raise CannotCheckError(
        f"commits {base[:10]} and {tip[:10]} have no history in common here", hint
    )


def short_ref(ref: str) -> str:
    return ref.removeprefix("refs/heads/").removeprefix("refs/remotes/")


def branch_of(ref: str) -> str:
    """The branch's own name, without its remote."""
    return ref.split("/", 3 if ref.startswith("refs/remotes/") else 2)[-1]


def _worktrees(git: Git) -> list[dict[str, str]]:
    """The attributes of each work tree that is still on disk."""
    blocks = filter(None, git.text("worktree", "list", "--porcelain", "-z").split("\0\0"))
    return [worktree for worktree in map(_attributes, blocks) if "prunable" not in worktree]


def _attributes(block: str) -> dict[str, str]:
    fields = (field.partition(" ") for field in block.split("\0"))
    return {name: value for name, _, value in fields}


def worktree_heads(git: Git) -> list[str]:
    return [worktree["HEAD"] for worktree in _worktrees(git) if worktree.get("HEAD", "").strip("0")]


def may_be_in_use(git: Git, ref: str) -> bool:
    """A detached work tree may be rebasing or bisecting it."""
    return any(each.get("branch") == ref or "detached" in each for each in _worktrees(git))


def worktree_roots(git: Git) -> list[str]:
    return [os.path.realpath(worktree["worktree"]) for worktree in _worktrees(git)]


def shallow_boundary(clone: Clone) -> str:
    """Empty for a full clone. It changes when a shallow one is deepened."""
    return _text(clone.common, "shallow")


def operation_under_way(clone: Clone) -> str:
    for mark, name in _UNDER_WAY.items():
        if os.path.exists(os.path.join(clone.git_dir, mark)):
            return name
    return ""


def commits_being_merged(clone: Clone) -> list[str]:
    """A squash merge leaves no MERGE_HEAD, but its message lists the commits, newest first."""
    merged, squashed = (_text(clone.git_dir, name) for name in ("MERGE_HEAD", "SQUASH_MSG"))
    if commits := merged.split():
        return commits
    return re.findall(r"(?m)^commit ([0-9a-f]{40,64})$", squashed)[:1] if squashed else []


def _text(folder: str, name: str) -> str:
    with suppress(FileNotFoundError), open(os.path.join(folder, name), errors="replace") as file:
        return file.read()
    return ""


def messages(git: Git, revisions: Sequence[str]) -> dict[str, str]:
    output = git.text("rev-list", "--no-commit-header", "--format=%x00%H %B", *revisions, "--")
    return dict(record.split(" ", 1) for record in output.split("\0")[1:])


class Move(Record):
    """An entry of HEAD's reflog."""

    commit: str
    parents: list[str]
    reason: str


def count_moves(git: Git) -> int:
    return int(git.ask("rev-list", "-g", "--count", "HEAD", "--") or 0)


def latest_moves(git: Git, number: int) -> list[Move]:
    """Newest first."""
    if number <= 0:
        return []
    options = [f"-{number}", "--no-show-signature", "--format=%H %P%x09%gs"]
    log = git.ask("log", "-g", *options, "HEAD", "--") or ""
    moves = []
    for line in filter(None, log.split("\n")):
        commits, _, reason = line.partition("\t")
        commit, *parents = commits.split()
        moves.append(Move(commit, parents, reason))
    return moves


def commits_being_picked(clone: Clone) -> list[str]:
    if not operation_under_way(clone) and not clone.has_reftable():
        return []
    found = (Git(clone.root).commit(name) for name in ("CHERRY_PICK_HEAD", "REBASE_HEAD"))
    return [commit for commit in found if commit]


def latest_stashes(clone: Clone) -> list[str]:
    log = os.path.join(clone.common, "logs", "refs", "stash")
    if not clone.has_reftable() and not os.path.exists(log):
        return []
    return (Git(clone.root).ask("rev-list", "-g", f"-{_STASHES}", "refs/stash", "--") or "").split()


def stashed_files(git: Git, stash: str) -> dict[str, str]:
    """Each with its blob. A stash's third parent holds its untracked files."""
    blobs = {change.path: change.new for change in changes(git, [f"{stash}^"], stash)}
    return blobs | (tree_files(git, f"{stash}^3") if git.commit(f"{stash}^3") else {})


def is_merging_other_work(clone: Clone) -> bool:
    """A pull that only catches up with the branch's own upstream is no work on that branch."""
    git, merged = Git(clone.root), _text(clone.git_dir, "MERGE_HEAD").split()
    if not merged:
        return False
    copies = git.lines("for-each-ref", "--format=%(objectname)", f"refs/remotes/*/{git.branch()}")

    def is_upstream(commit: str) -> bool:
        return any(git.is_ancestor(commit, tip) for tip in ("@{upstream}", *copies))

    return not all(map(is_upstream, merged))


def is_clean_pick(clone: Clone) -> bool:
    """Whether a cherry-pick or a revert is about to commit by itself.

    After a conflict, `git commit` does.
    """
    message = _text(clone.git_dir, "MERGE_MSG")
    had_conflict = re.search(r"(?m)^\S+ Conflicts:$", message)
    return bool(message) and not had_conflict and operation_under_way(clone) in ("", "cherry-pick")


def is_missing_from_last_fetch(clone: Clone, ref: str) -> bool:
    """Without --prune, a fetch keeps a branch that the remote has lost.

    Only its list of what it saw shows that.
    """
    if not ref.startswith("refs/remotes/"):
        return False
    git, remote = Git(clone.root), ref.split("/")[2]
    seen = re.findall(
        r"(?m)^\w+\t(not-for-merge)?\tbranch '(.*)' of (.*)$", _text(clone.git_dir, "FETCH_HEAD")
    )
    if not seen or any(branch == branch_of(ref) for _, branch, _ in seen):
        return False
    # Branches that were asked for by name are all for merging. Git leaves the user and ".git" out
    # of the address.
    url = git.setting(f"remote.{remote}.url")
    address = url.rstrip("/").removesuffix(".git").rpartition("@")[2]
    was_of_all = any(mark and source.endswith(address) for mark, _, source in seen)
    if not (address and was_of_all and git.setting(f"remote.{remote}.fetch").endswith("/*")):
        return False
    log = os.path.join(clone.common, "logs", ref)
    fetched_at = os.path.getmtime(os.path.join(clone.git_dir, "FETCH_HEAD"))
    return not os.path.exists(log) or os.path.getmtime(log) < fetched_at
