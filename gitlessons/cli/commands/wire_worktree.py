"""git lessons wire-worktree"""

import click

from gitlessons.install import git_hooks
from gitlessons.repo.git import open_clone


@click.command("wire-worktree", hidden=True)
def command() -> None:
    """Run by the post-checkout hook in a new work tree."""
    git_hooks.wire(open_clone())
