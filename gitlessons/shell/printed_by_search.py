"""Which of some files a program that walks through folders would print."""

import os
from collections.abc import Iterator
from functools import cache

from gitlessons.model.actions import UNKNOWN, Printed
from gitlessons.model.globs import PathScope, covers, relative
from gitlessons.model.record import Record
from gitlessons.shell import ripgrep
from gitlessons.shell.options import Arguments
from gitlessons.shell.world import World, resolve
from gitlessons.startup.on_use import fnmatch, shlex

MAX_NAMES = 20_000
_MOST_FOUND = 200
# A namesake in one of these, such as a library's certificates, is not the file that a lesson means.
_NOT_THE_PROJECTS = (".git", ".venv", "__pycache__", "node_modules", "site-packages", "venv")


class Listing(Record):
    """What a search meets in one folder, whichever lesson asks."""

    size: int
    folders: list[str]  # those that it enters
    files: list[str]
    text: str  # the files' paths together, in lower case


class Walk(Record):
    program: str
    arguments: Arguments
    directory: str
    root: str
    scope: PathScope
    world: World
    listings: dict[tuple[str, str], Listing]  # by root and folder; one search's walks share them

    def printed(self, folder: str) -> Printed:
        start = relative(folder, self.root)
        if start is None and relative(self.root, folder) is None:
            return Printed([], "")
        paths = list(self._protected_under(start or ""))
        if self.program == "rg":
            paths = self._kept_by_rg(paths, start or "")
        elif self.program == "git grep" and self._heeds_gitignore():
            ignored = self.world.ignored(self.root, paths)
            paths = [path for path in paths if path not in ignored]
        elif self.program == "diff":
            paths = [path for path in paths if self._differs(path, folder)]
        paths = [path for path in paths if not self.world.is_binary(resolve(self.root, path))]
        return Printed(paths, self._leaving_out(paths, start or ""))

    def is_protected(self, path: str) -> bool:
        return self._may_name_one(path.lower()) and self.scope.contains(path)

    def _may_name_one(self, text: str) -> bool:
        return any(map(text.__contains__, _telling_texts(*self.scope.include or [""])))

    def _protected_under(self, start: str) -> Iterator[str]:
        """The nearest first, since the walk is cut short in a huge tree."""
        folders, seen, found = [start], 0, 0
        for folder in folders:  # which grows meanwhile
            if seen >= MAX_NAMES or found >= _MOST_FOUND:
                return
            listing = self._listing(folder)
            seen += listing.size
            folders += filter(self._is_the_projects, listing.folders)
            for path in listing.files if self._may_name_one(listing.text) else []:
                if self.is_protected(path) and self._opens(path):
                    found += 1
                    yield path

    def _listing(self, folder: str) -> Listing:
        if (self.root, folder) not in self.listings:
            names = sorted(self.world.names_in(resolve(self.root, folder)))
            paths = [f"{folder}/{name}" if folder else name for name in names]
            inner = (path.removesuffix("/") for path in paths if path.endswith("/"))
            files = [path for path in paths if not path.endswith("/")]
            self.listings[self.root, folder] = Listing(
                len(names), list(filter(self._enters, inner)), files, "\n".join(files).lower()
            )
        return self.listings[self.root, folder]

    def _is_the_projects(self, folder: str) -> bool:
        name = folder.rpartition("/")[2]
        return name not in _NOT_THE_PROJECTS or self.scope.contains(folder, tree=True)

    def _enters(self, folder: str) -> bool:
        name = os.path.basename(folder)
        if self.program == "rg":
            return not ripgrep.skips(self.arguments, self._as_typed(folder), is_folder=True)
        excluded = self.arguments.values("--exclude-dir" if self.program == "grep" else "-x")
        return not any(fnmatch.fnmatchcase(name, pattern.rstrip("/")) for pattern in excluded)

    def _opens(self, path: str) -> bool:
        name = os.path.basename(path)
        if self.program == "rg":
            return not ripgrep.skips(self.arguments, self._as_typed(path), is_folder=False)
        if self.program == "grep":
            return _is_opened_by_grep(self.arguments, name)
        return not any(
            fnmatch.fnmatchcase(name, pattern) for pattern in self.arguments.values("-x")
        )

    def _as_typed(self, path: str) -> str:
        return os.path.relpath(resolve(self.root, path), self.directory)

    def _kept_by_rg(self, paths: list[str], start: str) -> list[str]:
        deepest = "".join(self.arguments.values("-d")[-1:])
        if deepest.isdecimal():
            paths = [path for path in paths if len(_steps(start, path)) <= int(deepest)]
        if not paths or not ripgrep.heeds_ignore_files(self.arguments):
            return paths
        # What it is pointed at, or told to include, is searched even if it is ignored.
        steps = {step for path in paths for step in _steps(start, path)}
        steps = {step for step in steps if not ripgrep.is_chosen(self.arguments, step)}
        ignored = self._ignored_by_rg(sorted(steps), start)
        return [path for path in paths if ignored.isdisjoint(_steps(start, path))]

    def _ignored_by_rg(self, paths: list[str], start: str) -> set[str]:
        texts = (self.world.text(resolve(self.root, name)) for name in (".ignore", ".rgignore"))
        lines = [line.strip() for text in texts for line in text.split("\n")]
        patterns = [line for line in lines if line and line[0] not in "#!"]
        ignored = {path for path in paths if covers(patterns, path)}
        if not self.arguments.has("--no-ignore-vcs"):
            ignored |= self.world.ignored(self.root, [*paths, start] if start else paths)
        return set() if start in ignored else ignored

    def _heeds_gitignore(self) -> bool:
        if self.arguments.has("--no-index"):
            return self.arguments.has("--exclude-standard")
        return not self.arguments.has("--no-exclude-standard")

    def _differs(self, path: str, folder: str) -> bool:
        full_path = resolve(self.root, path)
        others = {resolve(self.directory, name) for name in self.arguments.operands} - {folder}
        twins = [resolve(other, os.path.relpath(full_path, folder)) for other in others]
        if not self.arguments.has("-N"):
            twins = list(filter(self.world.is_file, twins))
        return any(self.world.text(twin) != self.world.text(full_path) for twin in twins)

    def _leaving_out(self, paths: list[str], start: str) -> str:
        options = []
        for path in paths:
            place = covering(path, self.scope)
            is_folder = place != path and relative(start, place) is None
            name = os.path.basename(place) if is_folder else _as_pattern(path, self.scope)
            options.append(_option(self.program, name, is_folder))
        return " ".join(dict.fromkeys(options))


def covering(path: str, scope: PathScope) -> str:
    """The highest folder around a protected file that is protected whole, or else the file."""
    whole = (step for step in _steps("", path)[:-1] if scope.contains(f"{step}/{UNKNOWN}"))
    return next(whole, path)


def _steps(start: str, path: str) -> list[str]:
    """Each folder below `start` on the way to `path`, and then `path`."""
    names = path.split("/")
    first = start.count("/") + 2 if start else 1
    return ["/".join(names[:length]) for length in range(first, len(names) + 1)]


@cache
def _telling_texts(*patterns: str) -> list[str]:
    """Of each pattern, text that a matching path must hold. That is far quicker to test."""
    texts = []
    for pattern in patterns:
        plain = pattern.strip().lower().partition("[")[0].partition("\\")[0]
        longest = max(plain.replace("*", "/").replace("?", "/").split("/"), key=len)
        texts.append(longest if longest.isascii() and longest != "." else "")
    return texts


def _is_opened_by_grep(arguments: Arguments, name: str) -> bool:
    """The last option that matches wins. If none does, the first says what is meant."""
    filters = [pair for pair in arguments.options if pair[0] in ("--include", "--exclude")]
    for option, pattern in reversed(filters):
        if fnmatch.fnmatchcase(name, pattern or ""):
            return option == "--include"
    return not filters or filters[0][0] == "--exclude"


def _as_pattern(path: str, scope: PathScope) -> str:
    """One pattern of the lesson may stand for many files."""
    name = os.path.basename(path)
    return next(
        (pattern for pattern in scope.include or [] if fnmatch.fnmatchcase(name, pattern)), name
    )


def _option(program: str, name: str, is_folder: bool) -> str:
    if program == "rg":
        return f"-g {shlex.quote(f'!{name}')}"
    option = "--exclude-dir" if program == "grep" and is_folder else "--exclude"
    return f"{option}={shlex.quote(name)}"
