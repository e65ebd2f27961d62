"""Running git, the authority for the index, refs, configuration and commits."""

import os
from collections.abc import Mapping

from gitlessons.model.errors import CannotCheckError, OtherOwnerError
from gitlessons.state.clone import Clone
from gitlessons.system.running import Running

PROGRAM_SETTING = "lessons.hook"
# A replace ref would let local state rewrite the history that lessons are read from.
_OPTIONS = ("--no-replace-objects", "--no-optional-locks", "--literal-pathspecs")


class GitError(CannotCheckError):
    pass


class RunningGit(Running):
    def __init__(self, directory: str, args: tuple[str, ...], env: Mapping[str, str]) -> None:
        super().__init__(["git", "-C", directory, *_OPTIONS, *args], env)
        self._args = args

    def output(self, stdin: bytes = b"") -> bytes:
        done = self.finish(stdin)
        if done.status:
            raise _failure(self._args, done.status, done.stderr)
        return done.stdout


class Git:
    def __init__(self, directory: str) -> None:
        self.directory = directory

    def run(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        return self.start(*args, env=env).output(stdin)

    def start(self, *args: str, env: Mapping[str, str] | None = None) -> RunningGit:
        return RunningGit(self.directory, args, {**os.environ, **(env or {})})

    def text(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        return os.fsdecode(self.run(*args, stdin=stdin, env=env)).removesuffix("\n")

    def lines(self, *args: str, stdin: bytes = b"") -> list[str]:
        separator = "\0" if "-z" in args else "\n"
        return [line for line in self.text(*args, stdin=stdin).split(separator) if line]

    def ask(self, *args: str) -> str | None:
        """For questions that git answers with its exit status."""
        try:
            return self.text(*args)
        except GitError:
            return None

    def commit(self, name: str) -> str | None:
        return self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")

    def branch(self) -> str:
        return (self.ask("symbolic-ref", "-q", "HEAD") or "").removeprefix("refs/heads/")

    def is_ancestor(self, commit: str, tip: str) -> bool:
        return self.ask("merge-base", "--is-ancestor", commit, tip) is not None

    def setting(self, key: str, *options: str) -> str:
        return self.ask("config", *options, "--get", key) or ""

    def settings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for entry in self.lines("config", "-z", "--list"):
            key, _, value = entry.partition("\n")
            found.setdefault(key, []).append(value)
        return found

    def ignores(self, path: str) -> bool:
        return self.ask("--no-literal-pathspecs", "check-ignore", "--", path) is not None

    def path(self, name: str) -> str:
        """Where git keeps `name`. For hooks this follows core.hooksPath."""
        path = self.text("rev-parse", "--git-path", name)
        return os.path.realpath(os.path.join(self.directory, path))

    def has_work_tree(self) -> bool:
        return self.ask("rev-parse", "--is-inside-work-tree") == "true"

    def empty_tree(self) -> str:
        return self.text("hash-object", "-t", "tree", "--stdin")


def _failure(args: tuple[str, ...], status: int, stderr: bytes) -> Exception:
    lines = stderr.decode(errors="replace").strip().splitlines() or [f"exit status {status}"]
    for line in lines:
        if "--add safe.directory" in line:
            return OtherOwnerError(f"if you trust it, run: {line.strip()}")
    cause = " ".join(line.removeprefix("fatal: ").removeprefix("error: ") for line in lines[:2])
    name = next((arg for arg in args if not arg.startswith("-") and "=" not in arg), args[0])
    return GitError(f"git {name} failed: {cause.strip()}", "mend that and try again")


def open_clone(directory: str = ".") -> Clone:
    try:
        paths = Git(directory).lines(
            "rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir"
        )
    except GitError as error:
        cause = str(error).removeprefix("git rev-parse failed: ")
        message = "not in a git repository" if cause.startswith("not a git repository") else cause
        raise CannotCheckError(
            message, "go to your project's folder, or start one with: git init"
        ) from error
    return Clone(*(os.path.realpath(os.path.join(directory, path)) for path in paths))
