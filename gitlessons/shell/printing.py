"""What the simplest programs print, so that text can be followed into a pipe, a variable or a file."""

from collections.abc import Mapping

from gitlessons.model.actions import UNKNOWN
from gitlessons.shell.edits import sed_edit
from gitlessons.shell.options import read_arguments
from gitlessons.shell.syntax import ShellError
from gitlessons.shell.trace import MAX_WORK
from gitlessons.shell.words import unescape
from gitlessons.shell.world import resolve


def printed(program: str, args: list[str], directory: str, stdin: str, files: Mapping[str, str]) -> str:
    if program == "echo":
        options = args[0] if args[:1] in (["-n"], ["-e"], ["-en"], ["-ne"]) else ""
        text = " ".join(args[1:] if options else args) + ("" if "n" in options else "\n")
        return unescape(text) if "e" in options else text
    if program == "printf" and (args := args[1:] if args[:1] == ["--"] else args):
        return _formatted(unescape(args[0]), args[1:])
    if program == "cat":
        return "".join(stdin if name == "-" else files.get(resolve(directory, name), UNKNOWN) for name in args or ["-"])
    if program == "sed" and (added := sed_edit(read_arguments(program, args)).added):
        return f"{UNKNOWN}\n{added}\n"
    if program == "which" and len(args) == 1:
        return args[0]
    if program == "command" and len(args) == 2 and args[0] == "-v":
        return args[1]
    passes_lines_on = program in ("head", "sort", "tail", "uniq") and not read_arguments(program, args).operands
    return stdin if passes_lines_on or program == "tee" else directory if program == "pwd" else UNKNOWN


def _formatted(template: str, values: list[str]) -> str:
    head, *tails = template.replace("%d", "%s").replace("%b", "%s").split("%s")
    if not tails or not values:
        return head + "".join(tails)
    if len(template) * len(values) > MAX_WORK:
        raise ShellError(f"it expands to more than {MAX_WORK:,} characters")
    rounds = (values[at : at + len(tails)] for at in range(0, len(values), len(tails)))
    return "".join(head + "".join(map(str.__add__, [*given, *[""] * len(tails)], tails)) for given in rounds)
