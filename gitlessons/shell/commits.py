"""The commits and branches that a git command makes."""

import os
from collections.abc import Callable, Iterator

from gitlessons.model.actions import UNKNOWN, Message
from gitlessons.shell.options import Arguments

_NO_COMMIT = ("--dry-run", "--abort", "--quit", "--no-commit", "--ff-only")
_COPYING = ("-m", "-M", "-c", "-C")
# With any other option, `git branch` makes no branch.
_CREATING = ("-f", "-q", "--quiet", "-t", "--track", "--no-track", *_COPYING)


def makes_commit(command: str, arguments: Arguments, branch: Callable[[], str]) -> bool:
    if arguments.has(*_NO_COMMIT):
        return False
    if command == "merge" and not arguments.has("--squash"):
        # Catching up with its upstream is no work on a branch.
        return not all(
            name.endswith((f"/{branch()}", "}", "FETCH_HEAD")) for name in arguments.operands
        )
    if command in ("am", "cherry-pick", "revert"):
        return not arguments.has("-n")
    return command == "commit"


def messages(
    command: str, arguments: Arguments, directory: str, read: Callable[[str], str]
) -> Iterator[Message]:
    """`read` gives the text of a file that the command names."""
    if command not in ("commit", "merge"):
        return
    parts = arguments.values("-m") + [read(name) for name in arguments.values("-F")]
    trailers = arguments.values("--trailer")
    if command == "commit" and parts and arguments.has("-s"):
        trailers.append("Signed-off-by: the committer")
    text = "\n\n".join(parts + trailers)
    if not text:
        return
    gets_more = command == "merge" or arguments.has("-e", "--edit", "--squash", "--fixup")
    is_partial = gets_more or not parts or UNKNOWN in text
    yield Message(directory, text.replace(UNKNOWN, " ").strip(), partial=is_partial)


def new_branches(command: str, arguments: Arguments) -> list[str]:
    """A local copy of a remote's branch is not new: its name was chosen before."""
    remote = [
        start.partition("/")[2]
        for start in arguments.operands
        if start.startswith(("origin/", "upstream/"))
    ]
    return [
        name
        for name in _branches_made(command, arguments)
        if name not in (*remote, "main", "master")
    ]


def _branches_made(command: str, arguments: Arguments) -> list[str]:
    operands = arguments.operands
    if command == "branch" and all(name in _CREATING for name, _ in arguments.options):
        return operands[-1:] if arguments.has(*_COPYING) else operands[:1]
    if command not in ("checkout", "switch", "worktree"):
        return []
    if names := arguments.values("-b", "-B", "-c", "-C", "--orphan"):
        return names
    adds_only_a_folder = command == "worktree" and len(operands) == 2 and operands[0] == "add"
    if adds_only_a_folder and not arguments.has("--detach", "-d"):
        # Git names the branch after the folder.
        return [os.path.basename(operands[1].rstrip("/"))]
    return []
