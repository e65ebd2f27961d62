"""The `branch` check: certain branches must not be committed on, and new ones must have certain names."""

from collections.abc import Iterator

from gitlessons.model import wildcards
from gitlessons.model.actions import UNKNOWN, Action, Commit, NewBranch
from gitlessons.model.findings import Match
from gitlessons.model.lesson import Document
from gitlessons.model.text import listing

_OF_DECISIONS = "lessons/*"


def matches(check: Document, action: Action, root: str) -> Iterator[Match]:
    # Where the branch is known only once the command runs, git's own hooks will see it.
    if (
        isinstance(action, Commit)
        and UNKNOWN not in action.branch
        and _is_among(action.branch, check.get("commit", []))
    ):
        instead = "Make a branch first (git switch -c <branch>), and commit there."
        yield Match(f"commits on {action.branch}", f"commit:{action.branch}", instead)
    if isinstance(action, NewBranch) and "names" in check and not _may_be_among(action.branch, check["names"]):
        name = action.branch.replace(UNKNOWN, "...")
        yield Match(f"makes a branch named {name}", f"branch:{name}", f"Name it like {listing(check['names'])}.")


def _is_among(branch: str, patterns: list[str]) -> bool:
    return bool(branch) and any(wildcards.matches(branch, pattern.removeprefix("refs/heads/")) for pattern in patterns)


def _may_be_among(branch: str, patterns: list[str]) -> bool:
    known, unknown, _ = branch.partition(UNKNOWN)
    return _is_among(branch, [*patterns, _OF_DECISIONS]) or bool(unknown and any(p.startswith(known) for p in patterns))
