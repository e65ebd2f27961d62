"""The files that a known program reads and writes."""

import os
from collections.abc import Iterator

from gitlessons.model.actions import UNKNOWN, Action, Read, Write
from gitlessons.shell import programs
from gitlessons.shell.options import Arguments
from gitlessons.shell.world import World, resolve


def written(path: str, text: str, append: bool, world: World) -> Write:
    """`text` sent to a file, as by a redirect."""
    if text == UNKNOWN:
        return Write(path)
    text = text.replace(UNKNOWN, " ")
    return Write(path, text, partial=True) if append else Write(path, text, (world.text(path),))


def file_effects(program: str, arguments: Arguments, directory: str, stdin: str, world: World) -> Iterator[Action]:
    """`program` is a key of the tables in `programs`, so a git subcommand comes without itself as an operand."""
    paths = [resolve(directory, operand) for operand in arguments.operands if operand not in ("", "-")]
    if program in programs.READERS:
        yield from map(Read, paths)
    elif program in programs.FILTERS:
        yield from _filtered(program, arguments, directory, world)
    elif program in programs.WRITERS and not arguments.has("--cached"):
        yield from (Write(path, tree=arguments.has("-r") and program.endswith("rm")) for path in paths)
    elif program in programs.COPIERS:
        yield from _copied(program, arguments, directory, world)
    elif program == "tee":
        yield from (written(path, stdin, arguments.has("-a"), world) for path in paths)
    elif program in ("chmod", "chown"):  # the mode is among the paths, where it matches nothing
        yield from (Write(path, tree=arguments.has("-R")) for path in paths)
    elif program == "dd":
        named = (operand.partition("=") for operand in arguments.operands)
        yield from (
            (Read if key == "if" else Write)(resolve(directory, path)) for key, _, path in named if key in ("if", "of")
        )
    for effect, table in ((Write, programs.OUTPUT_OPTIONS), (Read, programs.INPUT_OPTIONS)):
        yield from (effect(resolve(directory, path)) for path in arguments.values(table.get(program, "")))


def _filtered(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Action]:
    operands = [operand for operand in arguments.operands if operand or program != "sed"]  # BSD sed: -i ''
    in_place = program in ("sed", "perl", "yq") and arguments.has("-i")
    for operand in operands if arguments.values("-e", "-E", "-f") else operands[1:]:
        path = resolve(directory, operand)
        yield Read(path, tree=world.is_directory(path))
        if world.is_directory(path):
            names = (name for name in arguments.values("--include", "-g", "--glob") if not name.startswith("!"))
            yield from (Read(os.path.join(path, name)) for name in names)
        if in_place:
            yield Write(path)


def _copied(program: str, arguments: Arguments, directory: str, world: World) -> Iterator[Action]:
    folders = [] if program == "rsync" else arguments.values("-t")
    operands = arguments.operands + folders
    if len(operands) < 2:
        return
    *sources, target = (resolve(directory, operand) for operand in operands)
    into = bool(folders) or len(sources) > 1 or operands[-1].endswith("/") or world.is_directory(target)
    for source in sources:
        tree = world.is_directory(source)
        if program.endswith("mv"):
            yield Write(source, tree=tree)
        elif program != "ln":
            yield Read(source, tree)
        yield Write(os.path.join(target, os.path.basename(source)) if into else target, tree=tree)
