"""Listing and moving branches and tags."""

from gitlessons.repo.git import Git


def local_branches(git: Git) -> list[str]:
    return git.lines("for-each-ref", "--format=%(refname:short)", "refs/heads")


def branches_and_tags_with(git: Git, commit: str) -> list[str]:
    return git.lines(
        "for-each-ref", "--format=%(refname)", f"--contains={commit}", "refs/heads", "refs/tags"
    )


def move(git: Git, ref: str, old: str, new: str, reason: str) -> None:
    """It fails unless the ref is at `old`.

    With "" for `old` the ref is made, and with "" for `new` deleted.
    """
    change = [ref, new] if new else ["-d", ref]
    git.run("update-ref", "-m", reason, *change, old)


def rename_branch(git: Git, old: str, new: str) -> None:
    git.run("branch", "-m", old, new)
