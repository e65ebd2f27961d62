"""Git's raw diff format, and what differs between trees."""

import sys
from collections.abc import Iterable, Iterator

from gitlessons.model.record import Record
from gitlessons.repo.git import Git

INDEX = ":index"
WORK_TREE = ":work-tree"


class Entry(Record):
    commit: str
    path: str
    old: str  # blob ids; "" where there is no regular file
    new: str
    renamed_from: str = ""
    removed: bool = False


class Change(Record):
    path: str
    new: str
    old: list[str]  # its blob in each base
    renamed_from: str = ""
    removed: bool = False


def fields_of(output: bytes) -> Iterator[str]:
    """Of what git prints with -z. One at a time, since there may be many thousands."""
    start, encoding = 0, sys.getfilesystemencoding()
    while (end := output.find(b"\0", start)) >= 0:
        yield output[start:end].decode(encoding, "surrogateescape")
        start = end + 1


def read_raw(fields: Iterable[str]) -> Iterator[Entry]:
    """The output of --raw -z, split at NULs.

    A merge shown with -c has a colon, a mode and a blob for each parent.
    """
    commit = ""
    rest = iter(fields)
    for field in rest:
        if not field.startswith(":"):
            commit = field
            continue
        *columns, status = field.lstrip(":").split()
        modes, blobs = columns[: len(columns) // 2], columns[len(columns) // 2 :]
        old, new = _if_regular(modes[0], blobs[0]), _if_regular(modes[-1], blobs[-1])
        path = sys.intern(next(rest))  # a status has the same ones
        if status[0] == "R" and len(modes) == 2:
            yield Entry(commit, path, old, "", removed=True)
            yield Entry(commit, next(rest), old, new, path)
        else:
            removed = not modes[-1].strip("0")
            yield Entry(commit, path, old, new, "", removed)


def _if_regular(mode: str, blob: str) -> str:
    return blob if mode.startswith("100") else ""


def changes(git: Git, bases: list[str], tip: str, *paths: str) -> list[Change]:
    """What differs from every base in `tip`: a commit, INDEX or WORK_TREE."""
    first, *others = dict.fromkeys(bases or [git.empty_tree()])
    olds = [{entry.path: entry.old for entry in _diff(git, base, tip, paths)} for base in others]
    found = {}
    for _, path, old, new, renamed_from, removed in _diff(git, first, tip, paths):
        in_others = [blobs[path] for blobs in olds if path in blobs]
        if len(in_others) == len(olds):
            found[path] = Change(path, new, [old, *in_others], renamed_from, removed)
    return list(found.values())


def _diff(git: Git, base: str, tip: str, paths: tuple[str, ...]) -> Iterator[Entry]:
    scope = () if paths == (".",) else paths
    output = git.run(*_diff_command(base, tip), "--raw", "-z", "-M", "--", *scope)
    return read_raw(fields_of(output))


def _diff_command(base: str, tip: str) -> list[str]:
    if tip == INDEX:
        # Git, unlike pygit2, honours the temporary index of `commit -a` and `commit PATH`.
        return ["diff-index", "--cached", "--ita-invisible-in-index", base]
    if tip == WORK_TREE:
        # Only the porcelain command tells a changed file from one that was merely touched.
        options = ["--no-abbrev", "--ignore-submodules=untracked"]
        return ["-c", "diff.autoRefreshIndex=true", "diff", *options, base]
    return ["diff-tree", "-r", base, tip]


def untracked(git: Git, scope: str = ".") -> list[str]:
    return git.lines("ls-files", "-z", "--others", "--exclude-standard", scope)


def tree_files(git: Git, commit: str, *paths: str) -> dict[str, str]:
    """The regular files at or under `paths`, each with its blob id."""
    listed = git.lines("ls-tree", "-r", "-z", "--full-tree", commit, "--", *paths)
    rows = (row.split("\t", 1) for row in listed)
    return {path: details.split()[2] for details, path in rows if details.startswith("100")}


def every_file(git: Git, tip: str) -> dict[str, str]:
    """The regular files of a commit, or of INDEX, each with its blob id."""
    if tip != INDEX:
        return tree_files(git, tip)
    rows = (row.split("\t", 1) for row in git.lines("ls-files", "-z", "--stage"))
    return {path: details.split()[1] for details, path in rows if details.startswith("100")}


def blobs_at(git: Git, commit: str, paths: list[str]) -> dict[str, str | None]:
    """Git is given their folders, since thousands of paths would not fit on a command line."""
    if not paths:
        return {}
    folders = {path.rpartition("/")[0] or path for path in paths}
    files = tree_files(git, commit, *folders)
    return {path: files.get(path) for path in paths}
