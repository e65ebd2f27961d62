"""Programs that run other programs."""

import re
from collections.abc import Iterator

from gitlessons.model.actions import UNKNOWN
from gitlessons.shell import programs
from gitlessons.shell.options import read_arguments

_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")


def inner_commands(program: str, args: list[str], stdin: str) -> Iterator[list[str]]:
    """The command lines that this one starts. Each may begin with NAME=value words."""
    if program == "find":
        yield from _found(args)
    elif program == "xargs":
        yield from _fed(args, stdin)
    elif program == "python":
        yield from _module(args)
    elif program in programs.WRAPPERS_AFTER_DASHES:
        yield args[args.index("--") + 1 :] if "--" in args else []
    elif program in programs.WRAPPERS:
        own = read_arguments(program, args, stop_after=programs.WRAPPERS[program])
        if not (program == "command" and own.has("-v", "-V")):
            yield own.operands[programs.WRAPPERS[program] :]
    else:
        operands = read_arguments(program, args, stop_after=1).operands
        if operands and f"{program} {operands[0]}" in programs.WRAPPERS:
            yield operands[1 + programs.WRAPPERS[f"{program} {operands[0]}"] :]


def inner_script(program: str, args: list[str], stdin: str) -> tuple[str, list[str]] | None:
    """The shell text that this command runs, and the arguments it gets."""
    if program == "eval":
        return " ".join(args), []
    if program == "trap":
        return "".join(args[:1]), []
    if program in ("script", "su") and (given := re.search(r"\0-[a-z]*c\0([^\0]*)", "\0" + "\0".join(args))):
        return given[1], []
    if program not in programs.SHELLS:
        return None
    own = read_arguments("bash", args, stop_after=0)
    if own.has("-n"):
        return None
    if own.has("-c"):
        return "".join(own.operands[:1]), own.operands[2:]
    return (stdin, own.operands) if own.has("-s") or own.operands in ([], ["-"]) else None


def split_assignments(words: list[str]) -> tuple[dict[str, list[str]], list[str]]:
    count = next((at for at, word in enumerate(words) if not _ASSIGNMENT.match(word)), len(words))
    pairs = (word.partition("=") for word in words[:count])
    return {name: [value] for name, _, value in pairs}, words[count:]


def _module(args: list[str]) -> Iterator[list[str]]:
    if "-m" in args:
        at = args.index("-m")
        if not read_arguments("python", args[:at]).operands:
            yield args[at + 1 :]


def _fed(args: list[str], stdin: str) -> Iterator[list[str]]:
    own = read_arguments("xargs", args, stop_after=0)
    if marks := own.values("-I"):
        yield from ([word.replace(marks[0], line) for word in own.operands] for line in stdin.splitlines())
    elif own.operands:
        yield own.operands + stdin.split()


def _found(args: list[str]) -> Iterator[list[str]]:
    count = next((at for at, word in enumerate(args) if word[:1] in "-(!"), len(args))
    is_plain = "-name" in args[:-1] and not {"!", "-not", "-o", "-or", "-prune"} & set(args)
    name = args[args.index("-name") + 1] if is_plain else UNKNOWN
    found = [f"{start}/{UNKNOWN}/{name}" for start in args[:count] or ["."]]
    if "-delete" in args:
        yield ["unlink", *found]
    for at, word in enumerate(args):
        if word in ("-exec", "-execdir", "-ok", "-okdir"):
            end = next((end for end in range(at, len(args)) if args[end] in (";", "+")), len(args))
            yield from ([part.replace("{}", path) for part in args[at + 1 : end]] for path in found)
