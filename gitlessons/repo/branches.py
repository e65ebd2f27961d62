"""The files that other branches, local or only fetched, would bring to a folder."""

from collections.abc import Iterable

from gitlessons.model.record import Record
from gitlessons.repo import history
from gitlessons.repo.diffs import tree_files
from gitlessons.repo.git import Git


class Branch(Record):
    remote: str  # "" for a local one
    name: str
    commit: str

    @property
    def label(self) -> str:
        return f"{self.remote}/{self.name}" if self.remote else self.name

    @property
    def ref(self) -> str:
        return f"refs/{'remotes' if self.remote else 'heads'}/{self.label}"


class BranchFile(Record):
    branch: Branch
    path: str
    blob: str


def files_elsewhere(git: Git, folder: str, default_ref: str) -> list[BranchFile]:
    """Those that HEAD has never had, the latest first, each on the one branch that brings it."""
    remotes = _remotes(git)
    branches = _branches(git, remotes)
    if not branches or any(remotes.values()):
        return []
    trees = _trees(git, branches, folder)
    holders = [branch for branch in branches if branch in trees]
    if not holders or not git.commit("HEAD"):
        return []
    default = [branch for branch in branches if branch.ref == default_ref]
    found = _brought(git, folder, trees, [each for each in default if each in trees], ["HEAD"])
    others = [each for each in holders if each not in default]
    by_name: dict[str, list[Branch]] = {}
    for branch in branches:
        by_name.setdefault(branch.name, []).append(branch)
    current = [each for each in others if not _is_outdated(git, each, by_name[each.name], trees)]
    bases = ["HEAD", *(branch.commit for branch in default)]
    return found + _brought(git, folder, trees, current, bases)


def _remotes(git: Git) -> dict[str, bool]:
    """Each with whether it holds back trees, which would be fetched once for each branch."""
    found: dict[str, bool] = {}
    for key, values in git.settings().items():
        section, _, rest = key.partition(".")
        remote, _, name = rest.rpartition(".")
        if section == "remote" and remote:
            holds_back = name == "partialclonefilter" and "tree:" in " ".join(values)
            found[remote] = found.get(remote, False) or holds_back
    return found


def _branches(git: Git, remote_names: Iterable[str]) -> list[Branch]:
    """The oldest first, so a branch comes before those that are stacked on it."""
    remotes = sorted(remote_names, key=len, reverse=True)
    options = ["--sort=committerdate", "--format=%(objectname) %(refname) %(symref)"]
    found = []
    for row in git.lines("for-each-ref", *options, "refs/heads", "refs/remotes"):
        commit, ref, points_at = row.split(" ")
        name = history.short_ref(ref)
        if points_at:
            continue
        if ref.startswith("refs/heads/"):
            found.append(Branch("", name, commit))
        elif remote := next((each for each in remotes if name.startswith(f"{each}/")), ""):
            found.append(Branch(remote, name.removeprefix(f"{remote}/"), commit))
    return found


def _trees(git: Git, branches: list[Branch], folder: str) -> dict[Branch, str]:
    """The folder's tree, for each branch that has one."""
    names = "".join(f"{branch.commit}:{folder}\n" for branch in branches)
    rows = map(str.split, git.lines("cat-file", "--batch-check", stdin=names.encode()))
    return {each: row[0] for each, row in zip(branches, rows, strict=True) if row[1] == "tree"}


def _is_outdated(git: Git, branch: Branch, twins: list[Branch], trees: dict[Branch, str]) -> bool:
    """Whether the local or the fetched branch of that name has moved on, or was rewritten."""
    for twin in twins:
        if bool(twin.remote) == bool(branch.remote) or twin.commit == branch.commit:
            continue
        if git.is_ancestor(branch.commit, twin.commit):
            return True
        has_the_same = twin.remote and trees.get(twin) == trees[branch]
        if has_the_same and not git.is_ancestor(twin.commit, branch.commit):
            return True
    return False


def _brought(
    git: Git, folder: str, trees: dict[Branch, str], branches: list[Branch], bases: list[str]
) -> list[BranchFile]:
    """What a branch only inherited from `bases` is not its own."""
    if not branches:
        return []
    revisions = [*{branch.commit for branch in branches}, *(f"^{base}" for base in bases)]
    written = history.files_written(git, revisions, folder)
    if not written:
        return []
    first_with_tree = {trees[branch]: branch for branch in reversed(branches)}
    holders: dict[tuple[str, str], Branch] = {}
    for branch in (each for each in branches if first_with_tree[trees[each]] == each):
        for file in tree_files(git, branch.commit, folder).items():
            holders.setdefault(file, branch)
    latest_first = dict.fromkeys((entry.path, entry.new) for entry in reversed(written))
    return [BranchFile(holders[file], *file) for file in latest_first if file in holders]
