"""Which of some files `git diff`, `log`, `show` or `grep` would print."""

import os
import shlex

from gitlessons.model.actions import Printed
from gitlessons.model.globs import covers, relative
from gitlessons.shell.options import Arguments
from gitlessons.shell.printed_by_search import Walk, covering
from gitlessons.shell.searching import git_operands
from gitlessons.shell.world import World, resolve

# Options that choose commits or files and do nothing else, so git may be asked with them.
_CHOOSING = """
    --after --all --author --before --branches --cached --diff-filter --first-parent --grep
    --max-count --merge-base --merges --no-merges --remotes --since --skip --staged --tags --until
    -G -S -m -n
    """.split()
_EXCLUDING = (":!", ":^", ":(")
_MOST_PATHSPECS = 200
_MOST_COMMITS = 1000


def printed_by_git(walk: Walk) -> Printed:
    program, arguments, directory, root, scope, world, _ = walk
    revisions, pathspecs = git_operands(program, arguments, directory, world)
    # Git's paths start at the innermost repository, which may be a submodule.
    inner = relative(world.root(directory), root)
    if inner is None or _prints_only_named(program, arguments, revisions):
        return Printed([], "")
    everywhere = ["."] if program == "git grep" else [":/"]
    tracked = world.tracked(directory, pathspecs or everywhere)
    paths = [path for path in tracked if walk.is_protected(os.path.join(inner, path))]
    if paths and program != "git grep":
        asked = _question(program, arguments, revisions, pathspecs, paths)
        shown = set(world.in_diff(directory, program.removeprefix("git "), asked))
        paths = [path for path in paths if path in shown]
    paths = [os.path.join(inner, path) for path in paths]
    if program == "git grep" and arguments.has("--untracked", "--no-index"):
        paths += _untracked(walk, pathspecs)
    paths = [path for path in dict.fromkeys(paths) if _has_text(resolve(root, path), world)]
    places = [covering(path, scope).removeprefix(f"{inner}/") for path in paths]
    return Printed(paths, _leaving_out(places, arguments))


def _prints_only_named(program: str, arguments: Arguments, revisions: list[str]) -> bool:
    if program == "git diff" and arguments.has("--no-index"):
        return True
    are_files = bool(revisions) and all(":" in revision for revision in revisions)
    return are_files or (program == "git log" and arguments.has("-L"))


def _has_text(path: str, world: World) -> bool:
    return world.is_file(path) and not world.is_binary(path)


def _untracked(walk: Walk, pathspecs: list[str]) -> list[str]:
    chosen = [spec for spec in pathspecs if not spec.startswith(":")] or ["."]
    excluded = [_pattern_of(spec) for spec in pathspecs if spec.startswith(_EXCLUDING)]
    folders = [resolve(walk.directory, spec) for spec in chosen]
    inside = [folder for folder in folders if relative(folder, walk.root) is not None]
    paths = [path for folder in inside for path in walk.printed(folder).paths]
    return [path for path in paths if not covers(excluded, path)]


def _pattern_of(pathspec: str) -> str:
    return pathspec.partition(")")[2] if pathspec.startswith(":(") else pathspec[2:]


def _question(
    program: str, arguments: Arguments, revisions: list[str], pathspecs: list[str], paths: list[str]
) -> list[str]:
    options = [_as_word(name, value) for name, value in arguments.options if name in _CHOOSING]
    digits = "".join(name[1] for name, _ in arguments.options if name[1:].isdecimal())  # as in -15
    if program != "git diff" and digits:
        options.append(f"--max-count={digits}")
    is_counted = digits or arguments.has("-n", "--max-count", "--skip")
    if program == "git log" and not is_counted:
        # Naming the files spares a diff of all the history.
        options.append(f"--max-count={_MOST_COMMITS}")
        pathspecs = [f":(top,literal){path}" for path in paths[:_MOST_PATHSPECS]]
    return [*options, "--end-of-options", *revisions, "--", *pathspecs]


def _as_word(name: str, value: str | None) -> str:
    if value is None:
        return name
    return f"{name}={value}" if name.startswith("--") else f"{name}{value}"


def _leaving_out(places: list[str], arguments: Arguments) -> str:
    words = [f":(top,exclude){place}" for place in dict.fromkeys(places)]
    has_dashes = arguments.after_dashes is not None
    return shlex.join(words if has_dashes else ["--", *words])
