"""Making repositories."""

import os

from gitlessons.repo.git import Git


def create(git: Git) -> None:
    git.run("init", "--quiet", "--initial-branch=main")


def make_first_commit(git: Git, message: str) -> None:
    git.run("commit", "--quiet", "--allow-empty", "--no-verify", "--no-gpg-sign", "-m", message)


def check_out_apart(git_dir: str, commit: str, folder: str) -> None:
    """In a clone that borrows the objects, and runs no hook."""
    git = Git(folder)
    git.run("clone", "--quiet", "--shared", "--no-checkout", "--", git_dir, folder)
    git.run("-c", f"core.hooksPath={os.devnull}", "checkout", "--quiet", "--detach", commit)


def fetch_small_files(git: Git, url: str, branch: str, folder: str) -> None:
    """Into a new bare clone; with no `branch`, every one.

    A relative `url` is from where `git` runs.
    """
    only = ["--single-branch", f"--branch={branch}"] if branch else []
    options = ["--quiet", "--bare", "--no-tags", "--filter=blob:limit=32k", *only]
    git.run("clone", *options, "--", url, folder)
