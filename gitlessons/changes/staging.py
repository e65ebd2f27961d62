"""What a command line would stage, played on the index that GIT_INDEX_FILE names.

The work tree is only read.
"""

import os
from fnmatch import fnmatchcase

from gitlessons.changes.real_world import file_bytes
from gitlessons.model.actions import UNKNOWN
from gitlessons.model.globs import relative
from gitlessons.repo import index
from gitlessons.repo.commits import set_index, store_files
from gitlessons.repo.git import Git
from gitlessons.shell.git import GitCall
from gitlessons.shell.world import resolve


class Staging:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._written: dict[str, bytes | None] = {}  # by the line so far; None for what it removes

    def write(self, path: str, text: str | None, is_partial: bool) -> None:
        """Text that is not known is taken to be one more line."""
        if not (name := relative(path, self._git.directory)) or name.startswith(".git/"):
            return
        if text is None:
            self._written |= dict.fromkeys([name, *index.tracked(self._git, name)])
            return
        before = self._written.get(name, file_bytes(path)) or b""
        new = text.encode(errors="replace")
        self._written[name] = before + b"\n" + new if is_partial else new

    def follow(self, call: GitCall) -> None:
        """Never with an option of the agent's, since some run programs."""
        arguments = call.arguments()
        paths = [path for path in arguments.operands if UNKNOWN not in path]
        is_staged_restore = call.command == "restore" and arguments.has("-S", "--staged")
        if call.command in ("add", "stage") and not arguments.has("-n", "--dry-run"):
            only_tracked = arguments.has("-u", "--update")
            self._add(call.directory, paths, only_tracked, arguments.has("-f", "--force"))
        elif call.command == "rm":
            index.try_to_untrack(Git(call.directory), paths)
        elif call.command == "reset" or is_staged_restore:
            files = [path for path in paths if path != "HEAD"]
            index.try_to_unstage(Git(call.directory), files or [":/"])
        elif call.command == "commit" and (paths or arguments.has("-a", "--all")):
            if paths and not arguments.has("-i", "--include"):
                index.try_to_unstage(Git(call.directory), [":/", *(f":!{path}" for path in paths)])
            self._add(call.directory, paths, only_tracked=True, is_forced=False)

    def _add(self, directory: str, paths: list[str], only_tracked: bool, is_forced: bool) -> None:
        for path in paths or [":/"]:  # one that the line has yet to make must not fail the others
            index.try_to_stage(Git(directory), path, only_tracked, is_forced)
        places = [self._place(directory, path) for path in paths or [":/"]]

        def is_added(name: str) -> bool:
            path = os.path.join(self._git.directory, name)
            if not any(_covers(place, path) for place in places):
                return False
            if index.tracked(self._git, name):
                return True
            return not only_tracked and (is_forced or not self._git.ignores(name))

        added = {name: text for name, text in self._written.items() if is_added(name)}
        set_index(self._git, store_files(self._git, added))

    def _place(self, directory: str, path: str) -> str:
        return self._git.directory if path == ":/" else resolve(directory, path)


def _covers(place: str, path: str) -> bool:
    return relative(path, place) is not None or fnmatchcase(path, place)
