"""Diffs and recursive searches. What one would print is worked out only if a check asks."""

from collections.abc import Callable, Iterator

from gitlessons.model.actions import UNKNOWN, Action, Printed, Read, Search
from gitlessons.model.globs import PathScope
from gitlessons.shell.discarding import has_extension, is_pathspec
from gitlessons.shell.options import Arguments
from gitlessons.shell.world import World, resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.shell.printed_by_search import Listing

_WITHOUT_LINES = {
    "diff": "-q",
    "git grep": "-l -L -c -q",
    "grep": "-l -L -c -q",
    "rg": "-l -c -q --files --files-without-match --count-matches --type-list",
}
_PATCHES = "-p -u --patch -U --unified --cc -c -L --patch-with-stat --word-diff".split()
_SUMMARIES = "--stat --numstat --shortstat --dirstat --summary --compact-summary --raw".split()
_NO_PATCH = "-s --no-patch --name-only --name-status --quiet -q".split()


def prints_lines(program: str, arguments: Arguments) -> bool:
    if program not in ("git diff", "git log", "git show"):
        return not arguments.has(*_WITHOUT_LINES.get(program, "").split())
    if arguments.has(*_NO_PATCH):
        return False
    by_default = program != "git log" and not arguments.has(*_SUMMARIES, "--check")
    return by_default or arguments.has(*_PATCHES)


def effects(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Action]:
    if not prints_lines(program, arguments):
        return
    if program.startswith("git "):
        yield from _named_to_git(program, arguments, directory, world)
        yield Search(directory, _printer(program, arguments, directory, world))
    elif program == "rg" or arguments.has("-r") or "recurse" in arguments.values("-d"):
        named = places(program, arguments)
        printed = _printer(program, arguments, directory, world)
        for path in (resolve(directory, name) for name in named or ["."]):
            if path == directory or world.is_directory(path):
                yield Search(path, printed, unless_fed=program == "rg" and not named)


def _printer(
    program: str, arguments: Arguments, directory: str, world: World
) -> Callable[[str, str, PathScope], Printed]:
    listings: dict[tuple[str, str], Listing] = {}

    def printed(folder: str, root: str, scope: PathScope) -> Printed:
        from gitlessons.shell.printed_by_search import Walk

        if program.startswith("git "):
            from gitlessons.shell.printed_by_git import printed_by_git

            return printed_by_git(Walk(program, arguments, folder, root, scope, world, listings))
        return Walk(program, arguments, directory, root, scope, world, listings).printed(folder)

    return printed


def places(program: str, arguments: Arguments) -> list[str]:
    """The operands after the pattern."""
    has_pattern = program.endswith(("grep", "rg")) and not arguments.values("-e", "-f")
    return arguments.operands[1:] if has_pattern else arguments.operands


def git_operands(
    program: str, arguments: Arguments, directory: str, world: World
) -> tuple[list[str], list[str]]:
    """The revisions, and the pathspecs."""
    words = places(program, arguments)
    if arguments.after_dashes is not None:
        start = max(len(words) - arguments.after_dashes, 0)
        return words[:start], words[start:]
    for at, word in enumerate(words):
        may_be = has_extension(word) or world.exists(resolve(directory, word))
        if is_pathspec(word) or (may_be and ":" not in word):
            return words[:at], words[at:]
    return words, []


def _named_to_git(
    program: str, arguments: Arguments, directory: str, world: World
) -> Iterator[Read]:
    _, pathspecs = git_operands(program, arguments, directory, world)
    ranges = [value.rpartition(":")[2] for value in arguments.values("-L")]  # -L 1,9:FILE
    for name in [*pathspecs, *ranges]:
        path = resolve(directory, name)
        if not name.startswith((":", UNKNOWN)) and not world.is_directory(path):
            yield Read(path)
