"""The files that a known program reads and writes."""

import os
from collections.abc import Iterator

from gitlessons.model.actions import UNKNOWN, Action, Read, Write
from gitlessons.shell import programs
from gitlessons.shell.edits import patched, sed_edit
from gitlessons.shell.inline import opened
from gitlessons.shell.options import Arguments
from gitlessons.shell.trace import Trace
from gitlessons.shell.world import World, resolve


def file_effects(program: str, arguments: Arguments, directory: str, stdin: str, trace: Trace) -> None:
    """`program` is a key of the tables in `programs`, so a git subcommand comes without itself as an operand."""
    if program in ("tee", "sponge"):
        for path in _paths(arguments.operands, directory):
            trace.write(path, stdin, arguments.has("-a"))
        return
    if program in ("patch", "git apply"):
        sources = _paths(arguments.values("-i") or arguments.operands[program == "patch" :], directory)
        texts = [trace.files.get(path) or trace.world.text(path) for path in sources] or [stdin]
        effects: list[Action] = list(_patched(program, arguments, directory, "\n".join(texts)))
    elif program in ("node", "python", "ruby") and (code := _inline_code(arguments, stdin)):
        effects = [*opened(code, directory, trace.world), *_by_operands(program, arguments, directory, trace.world)]
    else:
        effects = [
            *_by_operands(program, arguments, directory, trace.world),
            *_by_options(program, arguments, directory),
        ]
    for effect in effects:
        trace.add(effect)


def _inline_code(arguments: Arguments, stdin: str) -> str:
    return "\n".join(arguments.values("-c", "-e", "-p")) or (stdin if arguments.operands[:1] in ([], ["-"]) else "")


def _paths(operands: list[str], directory: str) -> list[str]:
    return [resolve(directory, operand) for operand in operands if operand not in ("", "-")]


def _by_operands(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Action]:
    paths = _paths(arguments.operands, directory)
    if program in programs.READERS or program == "git blame" or (program == "git diff" and arguments.has("--no-index")):
        yield from map(Read, paths)
    if program in ("git show", "git cat-file"):  # REVISION:PATH
        yield from (
            Read(resolve(world.root(directory), name.partition(":")[2])) for name in arguments.operands if ":" in name
        )
    elif program in programs.FILTERS:
        yield from _filtered(program, arguments, directory, world)
    elif program in programs.REMOVERS and not arguments.has("--cached", "--dry-run"):
        yield from (Write(path, tree=arguments.has("-r") or program == "rimraf", removes=True) for path in paths)
    elif program in programs.WRITERS:
        yield from (_made(path, world)._replace(captured=program == "mkdir") for path in paths)
    elif program in programs.COPIERS and not arguments.has("--dry-run"):
        yield from _copied(program, arguments, directory, world)
    elif program in ("chmod", "chown"):  # the mode is among the paths, where it matches nothing
        yield from (Write(path, tree=arguments.has("-R")) for path in paths)
    elif program == "dd":
        named = (operand.partition("=") for operand in arguments.operands)
        yield from (
            (Read if key == "if" else Write)(resolve(directory, path)) for key, _, path in named if key in ("if", "of")
        )
    else:
        yield from (
            Write(f"{path}/{UNKNOWN}" if _is_folder(name, path, world) else path, captured=True)
            for name, path in _rewritten(program, arguments, directory)
        )


def _is_folder(name: str, path: str, world: World) -> bool:
    return name.endswith("/") or world.is_directory(path)


def _rewritten(program: str, arguments: Arguments, directory: str) -> list[tuple[str, str]]:
    """What a formatter is pointed at."""
    operands = arguments.operands
    if operands and f"{program} {operands[0]}" in programs.FORMATTERS:
        program, operands = f"{program} {operands[0]}", operands[1:]
    needed = programs.FORMATTERS.get(program)
    writes = arguments.has(*needed.split()) if needed else needed == "" and not arguments.has(*programs.ONLY_CHECKING)
    return [(name, resolve(directory, name)) for name in operands] if writes else []


def _by_options(program: str, arguments: Arguments, directory: str) -> Iterator[Action]:
    yield from map(Write, _paths(arguments.values(*programs.OUTPUT_OPTIONS.get(program, "").split()), directory))
    yield from map(Read, _paths(arguments.values(*programs.INPUT_OPTIONS.get(program, "").split()), directory))
    unpacks = program == "unzip" or (
        program == "tar" and (arguments.has("-x") or "x" in "".join(arguments.operands[:1])[:4])
    )
    if unpacks or program == "wget":
        yield from (Write(f"{path}/{UNKNOWN}") for path in _paths(arguments.values("-C", "-d", "-P"), directory))
    if program == "curl":  # -d @file and -F name=@file send its content
        sent = (value.partition("@") for value in arguments.values("-d", "-F"))
        yield from map(Read, _paths([path for name, _, path in sent if name[-1:] in ("", "=")], directory))


def _made(path: str, world: World, tree: bool = False) -> Write:
    return Write(path, tree=tree, age="settled" if world.exists(path) else "absent")


def _filtered(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Action]:
    operands = arguments.operands_given() if program == "sed" else arguments.operands
    if program == "rg" and arguments.has("--files"):
        return
    in_place = arguments.has("-i") if program in ("sed", "perl", "ruby", "yq") else "inplace" in arguments.values("-i")
    has_script = arguments.values("-e", "-E", "-f") and program != "yq"
    for operand in operands if has_script else operands[1:]:
        path = resolve(directory, operand)
        yield Read(path, tree=world.is_directory(path))
        if world.is_directory(path) or operand == ".":
            yield from (Read(os.path.join(path, name)) for name in _included(arguments))
        if in_place or program == "sd":
            edit = sed_edit(arguments) if program in ("sed", "perl") else None
            yield Write(path, edit.added, (edit.removed,), partial=True) if edit else Write(path)


def _included(arguments: Arguments) -> list[str]:
    return [name for name in arguments.values("--include", "-g", "--glob") if not name.startswith("!")]


def _copied(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Action]:
    folders = [] if program == "rsync" else arguments.values("-t")
    operands = arguments.operands + folders
    if len(operands) < 2:
        return
    *sources, target = (resolve(directory, operand) for operand in operands)
    into = bool(folders) or len(sources) > 1 or operands[-1].endswith("/") or world.is_directory(target)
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
        path = resolve(directory, "".join(named) or (old if new == "/dev/null" else new))
        age = "absent" if old == "/dev/null" else "settled"
        yield Write(path, added, (removed,), partial=True, removes=new == "/dev/null", age=age)
