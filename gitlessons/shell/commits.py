"""The commits and branches that a git command makes."""

import os
from collections.abc import Callable, Iterator

from gitlessons.model.actions import UNKNOWN, Message
from gitlessons.shell.options import Arguments

_NO_COMMIT = ("--dry-run", "--abort", "--quit", "--no-commit", "--ff-only")
_COPYING = ("-m", "-M", "-c", "-C")


def makes_commit(command: str, arguments: Arguments, branch: Callable[[], str]) -> bool:
    if arguments.has(*_NO_COMMIT):
        return False
    if command == "merge" and not arguments.has("--squash"):  # catching up with its upstream is no work on a branch
        return not all(name.endswith((f"/{branch()}", "}", "FETCH_HEAD")) for name in arguments.operands)
    return command == "commit" or (command in ("am", "cherry-pick", "revert") and not arguments.has("-n"))


def messages(command: str, arguments: Arguments, directory: str, read: Callable[[str], str]) -> Iterator[Message]:
    """`read` gives the text of a file that the command names."""
    if command not in ("commit", "merge"):
        return
    parts, trailers = arguments.values("-m") + list(map(read, arguments.values("-F"))), arguments.values("--trailer")
    signature = ["Signed-off-by: the committer"] if command == "commit" and arguments.has("-s") and parts else []
    if text := "\n\n".join([*parts, *trailers, *signature]):
        is_whole = parts and UNKNOWN not in text and not arguments.has("-e", "--edit", "--squash", "--fixup")
        yield Message(directory, text.replace(UNKNOWN, " ").strip(), partial=not is_whole or command == "merge")


def new_branches(command: str, arguments: Arguments) -> list[str]:
    """A local copy of a remote's branch is not new: its name was chosen before."""
    operands = arguments.operands
    names = (
        arguments.values("-b", "-B", "-c", "-C", "--orphan") if command in ("checkout", "switch", "worktree") else []
    )
    if command == "worktree" and operands[:1] == ["add"] and len(operands) == 2 and not arguments.has("--detach", "-d"):
        names = names or [os.path.basename(operands[1].rstrip("/"))]
    if command == "branch" and all(
        name in ("-f", "-q", "--quiet", "-t", "--track", "--no-track", *_COPYING) for name, _ in arguments.options
    ):
        names = operands[-1:] if arguments.has(*_COPYING) else operands[:1]
    remote = [start.partition("/")[2] for start in operands if start.startswith(("origin/", "upstream/"))]
    return [name for name in names if name not in (*remote, "main", "master")]
