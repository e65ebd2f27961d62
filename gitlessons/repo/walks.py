"""Walking commits: their parents, where branches meet, and what each commit changed."""

from collections.abc import Iterable, Iterator, Sequence

from gitlessons.repo.diffs import Entry, read_raw
from gitlessons.repo.git import Git

_ADDED_OR_REMOVED = ("--no-renames", "--diff-filter=AD")


def parents(git: Git, commit: str) -> list[str]:
    return git.lines("rev-parse", f"{commit}^@")


def merge_base(git: Git, a: str, b: str) -> str | None:
    return git.ask("merge-base", a, b)


def common_ancestor(git: Git, commits: Iterable[str]) -> str:
    return git.lines("merge-base", "--octopus", *commits)[0]


def with_boundary(git: Git, revisions: Sequence[str]) -> tuple[list[str], list[str]]:
    """The commits, and their parents that are not among them."""
    listed = git.lines("rev-list", "--boundary", *revisions, "--")
    inside = [commit for commit in listed if not commit.startswith("-")]
    return inside, [commit[1:] for commit in listed if commit.startswith("-")]


def latest(git: Git, tip: str, number: int) -> list[str]:
    return git.lines("rev-list", f"--max-count={number}", tip, "--")


def latest_without_merges(git: Git, tip: str, number: int) -> list[str]:
    return git.lines("rev-list", "--no-merges", f"--max-count={number}", tip, "--")


def latest_on_main_line(git: Git, tip: str, number: int) -> list[str]:
    return git.lines("rev-list", "--first-parent", f"--max-count={number}", tip, "--")


def latest_with_parents(git: Git, tip: str, number: int) -> dict[str, list[str]]:
    rows = git.lines("rev-list", "--parents", f"--max-count={number}", tip, "--")
    return {commit: rest for commit, *rest in map(str.split, rows)}


def touches(git: Git, revisions: Sequence[str], path: str) -> bool:
    """Whether one of these commits changed something there, even if a merge lost that."""
    return bool(git.run("rev-list", "--full-history", "-1", *revisions, "--", path))


def is_same_at(git: Git, a: str, b: str, path: str) -> bool:
    return git.ask("diff-tree", "--quiet", "-r", a, b, "--", path) is not None


def paths_changed_by(git: Git, commit: str) -> list[str]:
    return git.lines("diff-tree", "-r", "-z", "--name-only", "--no-commit-id", commit)


def paths_added(git: Git, revisions: Sequence[str]) -> set[str]:
    only_names = ("--no-show-signature", "--format=", "--name-only")
    only_added = ("--no-renames", "--diff-filter=A")
    return set(git.lines("log", *only_names, *only_added, "-z", *revisions, "--"))


def changes_of(git: Git, commits: list[str]) -> Iterator[Entry]:
    return _diffs(git, commits, "--root", "-M")


def changes_brought_by(git: Git, merges: list[str]) -> Iterator[Entry]:
    return _diffs(git, merges, "--no-renames", "--diff-merges=first-parent")


def comings_and_goings(git: Git, commits: list[str]) -> Iterator[Entry]:
    return _diffs(git, commits, *_ADDED_OR_REMOVED)


def staged_comings_and_goings(git: Git) -> Iterator[Entry]:
    options = ("--cached", "--raw", "-z", *_ADDED_OR_REMOVED)
    return read_raw(git.lines("diff-index", *options, "HEAD", "--"))


def _diffs(git: Git, commits: list[str], *options: str) -> Iterator[Entry]:
    given = "".join(f"{commit}\n" for commit in commits).encode()
    return read_raw(git.lines("diff-tree", "--stdin", "-r", "--raw", "-z", *options, stdin=given))


def signature_states(git: Git, commits: Iterable[str], allowed_signers: str) -> dict[str, str]:
    """By commit, the letter that %G? gives."""
    setting = f"gpg.ssh.allowedSignersFile={allowed_signers}"
    options = ["--no-walk", "--no-show-signature", "--format=%H %G?", "--stdin"]
    rows = git.lines("-c", setting, "log", *options, stdin="\n".join(commits).encode())
    return dict(row.split() for row in rows)
