"""The index, and the files of the work tree."""

import os
from collections.abc import Collection
from contextlib import suppress

from gitlessons.repo.blobs import committed_text
from gitlessons.repo.git import Git, GitError

UNMERGED = ("DD", "AU", "UD", "UA", "DU", "AA", "UU")


def tracked(git: Git, *paths: str) -> list[str]:
    return git.lines("ls-files", "-z", "--", *paths)


def tracked_or_new(git: Git, *paths: str) -> list[str]:
    """Without ignored files."""
    return git.lines("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths)


def files_with(git: Git, texts: list[str]) -> list[str]:
    """The tracked text files that have any of `texts`."""
    patterns = "\n".join(texts).encode()
    with suppress(GitError):  # which is also how git says that none has
        options = ("--no-color", "--no-recurse-submodules", "-lIF", "-f", "-")
        return git.lines("grep", "-z", *options, stdin=patterns)
    return []


def everything(git: Git) -> list[str]:
    """Ignored files too. A folder with no tracked file stands for all that is in it."""
    return git.lines("ls-files", "-z", "--cached", "--others", "--directory")


def matching(git: Git, patterns: list[str]) -> list[str]:
    """The files that these lines of a .gitignore would name, be they tracked, new or ignored."""
    return _matching(git, patterns, "--others")


def matching_since(git: Git, patterns: list[str], commit: str) -> list[str]:
    """The tracked ones, with those that have been removed since `commit`."""
    return _matching(git, patterns, f"--with-tree={commit}")


def _matching(git: Git, patterns: list[str], more: str) -> list[str]:
    excludes = [f"--exclude={pattern}" for pattern in patterns]
    return git.lines("ls-files", "-z", "--cached", more, "--ignored", *excludes)


def uncommitted(git: Git, *paths: str) -> list[str]:
    """Changed, staged or new."""
    return [path for _, path in states(git, *paths)]


def states(git: Git, *paths: str) -> list[tuple[str, str]]:
    """Each uncommitted file, after git's two letters for it."""
    rows = git.lines(
        "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", *paths
    )
    return [(row[:2], row[len("XY ") :]) for row in rows]


def conflicts(git: Git) -> dict[str, dict[str, str]]:
    """For each unmerged file, its blobs by stage."""
    found: dict[str, dict[str, str]] = {}
    for row in git.lines("ls-files", "-z", "--unmerged"):
        details, path = row.split("\t", 1)
        _, blob, stage = details.split()
        found.setdefault(path, {})[stage] = blob
    return found


def has_changed_tracked_files(git: Git) -> bool:
    return bool(git.run("status", "--porcelain", "--untracked-files=no"))


def has_unstaged_changes(git: Git, *paths: str) -> bool:
    return bool(git.run("diff", "--name-only", "--", *paths))


def has_staged_changes(git: Git, head: str | None, *paths: str) -> bool:
    base = head or git.empty_tree()
    return bool(git.run("diff-index", "--cached", "--name-only", base, "--", *paths))


def staged_text(git: Git, path: str) -> str:
    return committed_text(git, ":0", path)


def ignored(git: Git, paths: Collection[str]) -> set[str]:
    """With a slash too, since a removed folder no longer matches a pattern such as dist/."""
    if not paths:
        return set()
    names = os.fsencode("".join(f"./{path}\0./{path}/\0" for path in paths))
    with suppress(GitError):  # which is also how git says that none is ignored
        listed = git.lines("--no-literal-pathspecs", "check-ignore", "-z", "--stdin", stdin=names)
        return {name.removeprefix("./").rstrip("/") for name in listed}
    return set()


def blob_id(git: Git, file: str, path: str) -> str:
    """The id that the content of `file` would have if it were staged at `path`."""
    return git.text("hash-object", f"--path={path}", file)


def stage_though_ignored(git: Git, path: str) -> None:
    git.run("add", "--force", "--", path)


def check_out_files(git: Git, paths: list[str]) -> None:
    git.run("checkout-index", "-f", "-u", "-z", "--stdin", stdin=os.fsencode("\0".join(paths)))


def try_to_stage(git: Git, pathspec: str, only_tracked: bool, is_forced: bool) -> None:
    force = ["-f"] if is_forced else []
    _try(git, "add", "-u" if only_tracked else "-A", *force, "--", pathspec)


def try_to_untrack(git: Git, pathspecs: list[str]) -> None:
    _try(git, "rm", "-rfq", "--cached", "--ignore-unmatch", "--", *pathspecs)


def try_to_unstage(git: Git, pathspecs: list[str]) -> None:
    _try(git, "reset", "-q", "HEAD", "--", *pathspecs)


def _try(git: Git, *args: str) -> None:
    with suppress(GitError, OSError):
        git.run("--no-literal-pathspecs", *args)
