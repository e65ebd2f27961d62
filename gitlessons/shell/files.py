"""The files that a known program reads and writes."""

import os
from collections.abc import Iterator

from gitlessons.model.actions import UNKNOWN, Action, Read, Write
from gitlessons.shell import programs, searching
from gitlessons.shell.edits import patched, sed_edit
from gitlessons.shell.options import Arguments
from gitlessons.shell.trace import Trace
from gitlessons.shell.world import World, resolve


def file_effects(
    program: str, arguments: Arguments, directory: str, stdin: str, trace: Trace
) -> None:
    """`program` is a key of the tables in `programs`, so a git subcommand is not an operand."""
    if program in ("tee", "sponge"):
        for path in _paths(arguments.operands, directory):
            trace.write(path, stdin, arguments.has("-a"))
        return
    if program in ("patch", "git apply"):
        patch = _patch_text(program, arguments, directory, stdin, trace)
        effects: list[Action] = list(_patched(program, arguments, directory, patch))
    else:
        effects = list(_by_operands(program, arguments, directory, trace.world))
        effects += _by_options(program, arguments, directory)
    if program in programs.SEARCHERS:
        effects += searching.effects(program, arguments, directory, trace.world)
    elif program in programs.DATABASE_CLIENTS:
        from gitlessons.shell.sql_clients import queries  # few calls need it

        effects += queries(program, arguments, directory, stdin, trace)
    for effect in effects:
        trace.add(effect)


def _patch_text(
    program: str, arguments: Arguments, directory: str, stdin: str, trace: Trace
) -> str:
    # The first operand of patch is its target.
    operands = arguments.operands[1:] if program == "patch" else arguments.operands
    sources = _paths(arguments.values("-i") or operands, directory)
    if not sources:
        return stdin
    return "\n".join(trace.text(path) for path in sources)


def _paths(operands: list[str], directory: str) -> list[str]:
    return [resolve(directory, operand) for operand in operands if operand not in ("", "-")]


def _by_operands(
    program: str, arguments: Arguments, directory: str, world: World
) -> Iterator[Action]:
    paths = _paths(arguments.operands, directory)
    if (
        program in programs.READERS
        or program in ("git annotate", "git blame")
        or (program == "git diff" and arguments.has("--no-index"))
    ):
        yield from map(Read, paths)
    if program in ("git show", "git cat-file"):
        yield from _read_from_history(arguments, directory, world)
    elif program in programs.FILTERS:
        yield from _filtered(program, arguments, directory, world)
    elif program in programs.REMOVERS and not arguments.has("--cached", "--dry-run"):
        yield from (
            Write(path, tree=arguments.has("-r") or program == "rimraf", removes=True)
            for path in paths
        )
    elif program in programs.WRITERS:
        yield from (_made(path, world)._replace(captured=program == "mkdir") for path in paths)
    elif program in programs.COPIERS and not arguments.has("--dry-run"):
        yield from _copied(program, arguments, directory, world)
    elif program in ("chmod", "chown"):  # the mode is among the paths, where it matches nothing
        yield from (Write(path, tree=arguments.has("-R")) for path in paths)
    elif program == "dd":
        yield from _dd_files(arguments, directory)
    else:
        yield from _formatted(program, arguments, directory, world)


def _read_from_history(arguments: Arguments, directory: str, world: World) -> Iterator[Read]:
    for operand in arguments.operands:
        _, colon, path = operand.partition(":")  # REVISION:PATH
        if colon:
            yield Read(resolve(world.root(directory), path))


def _dd_files(arguments: Arguments, directory: str) -> Iterator[Action]:
    for operand in arguments.operands:
        key, _, path = operand.partition("=")
        if key == "if":
            yield Read(resolve(directory, path))
        elif key == "of":
            yield Write(resolve(directory, path))


def _is_folder(name: str, path: str, world: World) -> bool:
    return name.endswith("/") or world.is_directory(path)


def _formatted(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Write]:
    """What a formatter is pointed at."""
    operands = arguments.operands
    if operands and f"{program} {operands[0]}" in programs.FORMATTERS:
        program, operands = f"{program} {operands[0]}", operands[1:]
    if not is_formatting(program, arguments):
        return
    for name in operands:
        path = resolve(directory, name)
        yield Write(f"{path}/{UNKNOWN}" if _is_folder(name, path, world) else path, captured=True)


def is_formatting(program: str, arguments: Arguments) -> bool:
    if program not in programs.FORMATTERS:
        return False
    if needed := programs.FORMATTERS[program].split():
        return arguments.has(*needed)
    return not arguments.has(*programs.ONLY_CHECKING)


def _by_options(program: str, arguments: Arguments, directory: str) -> Iterator[Action]:
    outputs = arguments.values(*programs.OUTPUT_OPTIONS.get(program, "").split())
    inputs = arguments.values(*programs.INPUT_OPTIONS.get(program, "").split())
    yield from map(Write, _paths(outputs, directory))
    yield from map(Read, _paths(inputs, directory))
    if _fills_a_folder(program, arguments):
        for folder in _paths(arguments.values("-C", "-d", "-P"), directory):
            yield Write(f"{folder}/{UNKNOWN}")
    if program == "curl":
        yield from map(Read, _paths(_sent_by_curl(arguments), directory))


def _fills_a_folder(program: str, arguments: Arguments) -> bool:
    if program == "tar":
        letters = "".join(arguments.operands[:1])[:4]  # as in `tar xzf`
        return arguments.has("-x") or "x" in letters
    return program in ("unzip", "wget")


def _sent_by_curl(arguments: Arguments) -> list[str]:
    """-d @file and -F name=@file send a file's content."""
    values = (value.partition("@") for value in arguments.values("-d", "-F"))
    return [path for name, _, path in values if not name or name.endswith("=")]


def _made(path: str, world: World, tree: bool = False) -> Write:
    return Write(path, tree=tree, age="settled" if world.exists(path) else "absent")


def _filtered(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Action]:
    operands = arguments.operands_given() if program == "sed" else arguments.operands
    if program == "rg" and arguments.has("--files"):
        return
    has_script = arguments.values("-e", "-E", "-f") and program != "yq"
    for operand in operands if has_script else operands[1:]:
        path = resolve(directory, operand)
        yield Read(path, tree=world.is_directory(path))
        is_folder = world.is_directory(path) or operand == "."
        if is_folder and searching.prints_lines(program, arguments):
            yield from (Read(os.path.join(path, name)) for name in _included(arguments))
        if _edits_in_place(program, arguments):
            yield _edited(program, arguments, path)


def _edits_in_place(program: str, arguments: Arguments) -> bool:
    if program in ("sed", "perl", "ruby", "yq"):
        return arguments.has("-i")
    return program == "sd" or "inplace" in arguments.values("-i")


def _edited(program: str, arguments: Arguments, path: str) -> Write:
    if program not in ("sed", "perl"):
        return Write(path)
    edit = sed_edit(arguments)
    return Write(path, edit.added, (edit.removed,), partial=True)


def _included(arguments: Arguments) -> list[str]:
    return [name for name in arguments.values("--include", "-g") if not name.startswith("!")]


def _copied(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Action]:
    folders = [] if program == "rsync" else arguments.values("-t")
    operands = arguments.operands + folders
    if len(operands) < 2:
        return
    *sources, target = (resolve(directory, operand) for operand in operands)
    into = (
        bool(folders)
        or len(sources) > 1
        or operands[-1].endswith("/")
        or world.is_directory(target)
    )
    for name, source in zip(operands, sources, strict=False):
        tree = _is_folder(name, source, world)
        if program.endswith("mv"):
            yield Write(source, tree=tree, removes=True)
        elif program != "ln":
            yield Read(source, tree)
        is_content = name.endswith("/.") or (program == "rsync" and name.endswith("/"))
        inside = UNKNOWN if is_content else os.path.basename(source)
        made = _made(os.path.join(target, inside) if into or is_content else target, world, tree)
        yield made._replace(renamed_from=source) if program.endswith("mv") else made


def _patched(program: str, arguments: Arguments, directory: str, patch: str) -> Iterator[Write]:
    if arguments.has("--check", "--dry-run", "--stat", "--numstat"):
        return
    named = arguments.operands[:1] if program == "patch" else []
    yield from map(Write, _paths(named, directory))
    for old, new, edit in patched(patch):
        added, removed = reversed(edit) if arguments.has("-R", "--reverse") else edit
        name_in_patch = old if new == "/dev/null" else new
        path = resolve(directory, "".join(named) or name_in_patch)
        age = "absent" if old == "/dev/null" else "settled"
        yield Write(path, added, (removed,), partial=True, removes=new == "/dev/null", age=age)
