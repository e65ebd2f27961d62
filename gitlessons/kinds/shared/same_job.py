"""Whether a run does the job of a required command, though it is written another way.

A ban must never be read this widely. A duty may be, since that refuses less.
"""

import os
import shlex

from gitlessons.kinds.shared.named_command import is_run_of, words_of
from gitlessons.model.actions import Run
from gitlessons.shell.options import program_name, read_arguments
from gitlessons.shell.runners import PACKAGE_RUNNERS

# Each word is another way to start the call, and may be left out.
_RUN_WORDS = {"composer": ("run", "run-script"), "mise": ("run", "r"), "tox": ("run", "r")}
# The words after which a folder, or the package in it, is named.
_PLACE_WORDS = {
    "bun": ("--cwd", "--filter"),
    "cargo": ("-p", "--package"),
    "go": ("-C",),
    "make": ("-C", "--directory"),
    "npm": ("--prefix", "-w", "--workspace"),
    "pnpm": ("-C", "--dir", "-F", "--filter"),
    "yarn": ("--cwd", "workspace"),
}
_HOW_MUCH_IS_PRINTED = ("-v", "-vv", "-q", "--verbose", "--quiet", "--silent")
# To have formatted the code is as good as to have seen that it needs no formatting.
_FORMATTERS = (["black"], ["isort"], ["cargo", "fmt"], ["ruff", "format"])
# All that follows these is options and paths. With no path, they take the whole project.
_ON_PATHS = (
    ["golangci-lint", "run"],
    ["ruff", "check"],
    ["ruff", "format"],
    *([name] for name in ("black", "eslint", "flake8", "isort", "pytest", "rspec", "rubocop")),
)
_LEAVING_OUT = ("--ignore", "--exclude", "--deselect")
_EVERYWHERE = {".", "./", "./..."}


def does_the_job(line: str, program: str, run: Run) -> bool:
    """`program` is the one that `line` and `run` both start, under whatever name."""
    wanted, wanted_place = _taken_apart(program, words_of(line)[1:])
    given, place = _taken_apart(program, list(run.args))
    if wanted_place and not _is_same_place(wanted_place, place or run.path):
        return False
    wanted = _with_fewer_paths(_without_idle_options(wanted), given)
    return is_run_of(shlex.join(wanted), run._replace(program=program, args=tuple(given[1:])))


def starts_the_binary(line: str, run: Run) -> bool:
    """`pnpm eslint` starts what `npx eslint` does. A bare `test` is no run of `pnpm test`."""
    _, *call = words_of(line)
    is_named = call and program_name(call[0]) == run.program
    is_a_package = not {"npx", *PACKAGE_RUNNERS}.isdisjoint(run.via[:-1])
    return bool(is_named) and is_a_package and is_run_of(shlex.join(call), run)


def _taken_apart(program: str, args: list[str]) -> tuple[list[str], str]:
    """The call without the place that it names, and that place."""
    if args[:1] and args[0] in _RUN_WORDS.get(program, ()):
        args = args[1:]
    for at, word in enumerate(args):
        name, has_value, value = word.partition("=")
        if name in _PLACE_WORDS.get(program, ()):
            end = at + (1 if has_value else 2)
            place = value or "".join(args[at + 1 : end])
            return [program, *args[:at], *args[end:]], place.rstrip("/")
    return [program, *args], ""


def _is_same_place(wanted: str, given: str) -> bool:
    """A package is most often in a folder of its name."""
    name = os.path.basename(wanted)
    return wanted == given or ("*" not in name and name == os.path.basename(given))


def _without_idle_options(call: list[str]) -> list[str]:
    idle = (*_HOW_MUCH_IS_PRINTED, "--check") if _start(call, _FORMATTERS) else _HOW_MUCH_IS_PRINTED
    return [word for word in call if word not in idle]


def _with_fewer_paths(wanted: list[str], given: list[str]) -> list[str]:
    """Without those that the run takes in, by name or with the whole project."""
    start = _start(wanted, _ON_PATHS)
    if not start or any(word.startswith(_LEAVING_OUT) for word in given):
        return wanted
    paths = _paths_in(given, start)
    taken_in = _paths_in(wanted, start) if paths <= _EVERYWHERE else paths
    return [*start, *(word for word in wanted[len(start) :] if word not in taken_in)]


def _paths_in(call: list[str], start: list[str]) -> set[str]:
    return set(read_arguments(call[0], call[1:]).operands[len(start) - 1 :])


def _start(call: list[str], starts: tuple[list[str], ...]) -> list[str]:
    return next((start for start in starts if call[: len(start)] == start), [])
