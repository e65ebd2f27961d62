"""What a git command does."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gitlessons.model.actions import UNKNOWN, Action, Commit, Message, NewBranch, Push, Track, Write
from gitlessons.model.globs import relative
from gitlessons.shell import programs
from gitlessons.shell.options import Arguments, read_arguments
from gitlessons.shell.push import Config, pushes
from gitlessons.shell.world import World, resolve


class GitCall(NamedTuple):
    directory: str
    settings: Config  # from -c
    command: str
    args: list[str]

    @classmethod
    def of(cls, args: list[str], directory: str) -> "GitCall":
        own = read_arguments("git", args, stop_after=0)
        for path in own.values("-C", "--work-tree"):
            directory = resolve(directory, path)
        for path in [] if own.has("--work-tree") else own.values("--git-dir"):
            directory = resolve(directory, path).removesuffix("/.git")
        pairs = (setting.partition("=") for setting in own.values("-c", "--config-env"))
        settings = {config_key(key): [value] for key, _, value in pairs}
        return cls(directory, settings, "".join(own.operands[:1]), own.operands[1:])

    def own_options(self) -> list[str]:
        return [word for key, values in self.settings.items() for word in ("-c", f"{key}={values[-1]}")]

    def arguments(self) -> Arguments:
        return read_arguments(f"git {self.command}", self.args)


def config_key(key: str) -> str:
    """As `git config --list` spells it: only the middle part keeps its case."""
    section, _, rest = key.partition(".")
    middle, dot, name = rest.rpartition(".")
    return f"{section.lower()}.{middle}{dot}{name.lower()}"


def _left_on(command: str, arguments: Arguments) -> str:
    """The branch that a command other than checkout and switch ends on, if it changes it."""
    operands = arguments.operands
    if command == "branch" and arguments.has("-m", "-M") and len(operands) == 1:
        return operands[0]
    if command == "stash" and operands[:1] == ["branch"]:
        return "".join(operands[1:2])
    return operands[-1] if command == "rebase" and len(operands) == 2 else ""


def _created(command: str, arguments: Arguments) -> list[str]:
    if command == "branch":
        makes = all(
            name in ("-f", "-m", "-M", "-c", "-C", "-t", "--track", "--no-track") for name, _ in arguments.options
        )
        return (
            (arguments.operands[-1:] if arguments.has("-m", "-M", "-c", "-C") else arguments.operands[:1])
            if makes
            else []
        )
    return arguments.values("-b", "-B", "-c", "-C", "--orphan") if command in ("checkout", "switch", "worktree") else []


class Git:
    """Follows the git commands of one script, since a checkout decides where a later push goes."""

    def __init__(self, world: World, files: Mapping[str, str]) -> None:
        self._world = world
        self._files = files  # those that the script has written
        self._settings: Config = {}  # those that it has made
        self._visited: dict[str, list[str]] = {}  # by repository, the branches checked out so far
        self._added: list[str] = []  # work trees that the script makes, which are not on disk yet

    def alias(self, call: GitCall) -> str:
        if not call.command or call.command in programs.GIT_COMMANDS:
            return ""
        return self._config(call).get(f"alias.{call.command.lower()}", [""])[-1]

    def effects(self, call: GitCall, stdin: str) -> Iterator[Action]:
        arguments = call.arguments()
        if call.command == "push":
            yield from pushes(arguments, call.directory, self._branch(call), self._config(call))
        elif call.command == "subtree" and arguments.operands[:1] == ["push"]:
            yield Push(call.directory, arguments.operands[-1])
        elif call.command == "add" and not arguments.has("-n", "--dry-run"):
            paths = (resolve(call.directory, name) for name in arguments.operands)
            yield from (Track(path, self._world.is_directory(path)) for path in paths)
        elif self._commits(call, arguments):
            yield Commit(call.directory, self._branch(call))
            yield from self._message(call, arguments, stdin) if call.command in ("commit", "merge") else []
        yield from (NewBranch(call.directory, name) for name in _created(call.command, arguments))
        yield from self._from_history(call, arguments)
        self._follow(call, arguments)

    def _commits(self, call: GitCall, arguments: Arguments) -> bool:
        if arguments.has(
            "--dry-run", "--abort", "--quit", "--no-commit", "--ff-only", "--squash"
        ) and not arguments.values("--squash"):
            return False
        if call.command == "merge":  # catching up with the branch's own upstream is no work of one's own
            return not all(name.endswith((f"/{self._branch(call)}", "}", "FETCH_HEAD")) for name in arguments.operands)
        return call.command == "commit" or (call.command in ("am", "cherry-pick", "revert") and not arguments.has("-n"))

    def _follow(self, call: GitCall, arguments: Arguments) -> None:
        operands = arguments.operands[arguments.operands[:1] == ["set"] :]
        if call.command == "config" and len(operands) == 2:
            self._settings[config_key(operands[0])] = operands[1:]
        elif call.command in ("checkout", "switch"):
            self._switch(call, arguments)
        elif call.command == "worktree" and arguments.operands[:1] == ["add"] and arguments.operands[1:]:
            _, path, *start = arguments.operands
            names = [*arguments.values("-b", "-B"), *start, os.path.basename(path)]
            self._added.append(resolve(call.directory, path))
            self._visited[self._added[-1]] = [names[0]]
        elif branch := _left_on(call.command, arguments):
            self._branches(call.directory).append(branch)

    def output(self, call: GitCall) -> str:
        """What the usual ways of asking for the current branch and the top folder print."""
        words = {call.command, *call.args} - {"-q", "--quiet"}
        if words == {"rev-parse", "--show-toplevel"}:
            return self._world.root(call.directory)
        if words in ({"rev-parse", "--git-dir"}, {"rev-parse", "--git-common-dir"}):
            return os.path.join(self._world.root(call.directory), ".git")
        asks_branch = (
            {"branch", "--show-current"},
            {"rev-parse", "--abbrev-ref", "HEAD"},
            {"symbolic-ref", "--short", "HEAD"},
        )
        return self._branch(call) if words in asks_branch else UNKNOWN

    def _config(self, call: GitCall) -> Config:
        return self._world.config(call.directory) | self._settings | call.settings

    def _branches(self, directory: str) -> list[str]:
        added = (path for path in self._added if relative(directory, path) is not None)
        root = next(added, None) or self._world.root(directory)
        if root not in self._visited:
            self._visited[root] = [self._world.branch(directory)]
        return self._visited[root]

    def lose_track(self, directory: str) -> None:
        """Another program has checked out some branch."""
        self._branches(directory).append(UNKNOWN)

    def _branch(self, call: GitCall) -> str:
        return self._branches(call.directory)[-1]

    def _switch(self, call: GitCall, arguments: Arguments) -> None:
        branches = self._branches(call.directory)
        if created := arguments.values("-b", "-B", "-c", "-C", "--orphan"):
            branches.append(created[0])
        elif arguments.has("--detach", "-d"):
            branches.append("")
        elif arguments.operands == ["-"]:
            branches.append(branches[-2] if len(branches) > 1 else UNKNOWN)
        elif len(arguments.operands) == 1 and not self._names_file(call, arguments.operands[0]):
            name = arguments.operands[0]
            branches.append(name.partition("/")[2] if arguments.has("-t", "--track") else name)

    def _names_file(self, call: GitCall, name: str) -> bool:
        if call.command == "switch" or name == "HEAD":
            return name == "HEAD"
        is_file = name == "." or self._world.exists(resolve(call.directory, name))
        return "--" in call.args[:-1] or (is_file and f"branch.{name}.merge" not in self._config(call))

    def _message(self, call: GitCall, arguments: Arguments, stdin: str) -> Iterator[Message]:
        paths = [name if name == "-" else resolve(call.directory, name) for name in arguments.values("-F")]
        from_files = [stdin if p == "-" else self._files.get(p) or self._world.text(p) or UNKNOWN for p in paths]
        if parts := arguments.values("-m") + from_files:
            signs = arguments.has("-s") and call.command == "commit"
            text = "\n\n".join([*parts, *arguments.values("--trailer"), *["Signed-off-by: the committer"] * signs])
            partial = UNKNOWN in text or arguments.has("-e", "--edit", "--squash", "--fixup") or call.command == "merge"
            yield Message(call.directory, text.replace(UNKNOWN, " ").strip(), partial=partial)
        elif trailers := arguments.values("--trailer"):
            yield Message(call.directory, "\n\n".join(["", *trailers]), partial=True)

    def _from_history(self, call: GitCall, arguments: Arguments) -> Iterator[Write]:
        """Files taken from another commit, unless that only undoes a change."""
        source, paths = "HEAD", arguments.operands
        if call.command == "restore":
            source = "".join(arguments.values("-s", "--source")) or "HEAD"
        elif call.command == "checkout" and len(paths) > 1 and call.args[0] != "--":
            source, *paths = paths
        if source != "HEAD" and not self._world.exists(resolve(call.directory, source)):
            targets = (resolve(call.directory, path) for path in paths)
            changed = (target for target in targets if not self._world.is_undo(source, target))
            yield from (Write(target, tree=self._world.is_directory(target)) for target in changed)
