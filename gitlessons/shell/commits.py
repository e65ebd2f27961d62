"""The commits and branches that a git command makes."""

import os
from collections.abc import Callable, Iterator

from gitlessons.model.actions import MERGE, PLAIN_COMMIT, UNKNOWN, Message
from gitlessons.shell.options import Arguments
from gitlessons.shell.world import World, resolve
from gitlessons.startup.on_use import re

_NO_COMMIT = ("--dry-run", "--abort", "--quit", "--no-commit", "--ff-only")
# Only git's hook can see whether such a commit holds nothing but decisions.
_DECISION = r"[A-Z][a-z]+ (?:\w+ )?(?:(?:lesson|skill) [\w-]+|\d+ lessons)(?: \([#!]\d+\))?(?:\n|$)"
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


class Merges:
    """Whether a commit concludes a merge, which one script may both start and finish."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._is_open: dict[str, bool] = {}  # by work tree, where the script has changed that

    def follow(self, command: str, arguments: Arguments, directory: str) -> None:
        if command in ("commit", "merge"):
            leaves_none = arguments.has("--abort", "--quit", "--squash", "--ff-only")
            self._is_open[self._world.root(directory)] = command == "merge" and not leaves_none

    def is_open(self, directory: str) -> bool:
        """A merge that the script starts may stop at a conflict, and git's own hook will know."""
        root = self._world.root(directory)
        if root in self._is_open:
            return self._is_open[root]
        link = self._world.text(os.path.join(root, ".git"))  # a file, in a linked work tree
        git_dir = resolve(root, link.removeprefix("gitdir:").strip() or ".git")
        return self._world.exists(os.path.join(git_dir, "MERGE_HEAD"))


def messages(
    command: str, arguments: Arguments, directory: str, read: Callable[[str], str], merges: Merges
) -> Iterator[Message]:
    """`read` gives the text of a file that the command names."""
    if command not in ("commit", "merge"):
        return
    parts = arguments.values("-m") + [read(name) for name in arguments.values("-F")]
    trailers = [_as_trailer(given) for given in arguments.values("--trailer")]
    if command == "commit" and parts and arguments.has("-s"):
        trailers.append("Signed-off-by: The Committer <committer@example.com>")
    text = "\n\n".join(parts + trailers)
    if not text:
        return
    gets_more = command == "merge" or arguments.has("-e", "--edit", "--squash", "--fixup")
    is_partial = gets_more or not parts or UNKNOWN in text or _is_decision(text)
    sort = MERGE if command == "merge" or merges.is_open(directory) else PLAIN_COMMIT
    yield Message(directory, text.replace(UNKNOWN, " ").strip(), partial=is_partial, sort=sort)


def _is_decision(message: str) -> bool:
    return ("lesson" in message or "skill" in message) and re.match(_DECISION, message) is not None


def _as_trailer(given: str) -> str:
    """Git takes KEY=VALUE and KEY:VALUE, and writes KEY: VALUE."""
    return re.sub(r"^([\w-]+) ?[=:] ?", r"\1: ", given)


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
