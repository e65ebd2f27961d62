"""The words under which lessons are filed.

Besides these, the name of an action's class is one, as in "Push".
"""

from gitlessons.model.globs import spelled
from gitlessons.model.wildcards import has_wildcard

ANY_FILE = "File"
TESTS = "Tests"  # a command that may run some, whichever program it is


def of_program(name: str) -> str:
    from gitlessons.shell.options import program_name  # only a shell command needs it

    return f"run:{program_name(name)}"


def of_git_command(name: str) -> str:
    return f"git:{name}"


def for_reading(of_a_file: str) -> str:
    """Most lessons about a file are about changing it, and most calls only read."""
    return f"read {of_a_file}"


def of_path(path: str) -> set[str]:
    names = spelled(path, any_case=True).split("/")
    endings = [name.rpartition(".")[2] for name in names]
    return {ANY_FILE, *(f"name:{name}" for name in names), *(f"end:{ending}" for ending in endings)}


def of_pattern(pattern: str) -> str:
    """A name, or the end of one, that every matching path has."""
    for name in reversed(spelled(pattern, any_case=True).rstrip(" ").split("/")):
        start, dot, end = name.rpartition(".")
        if name.strip(".") and not has_wildcard(name):
            return f"name:{name}"
        if dot and end and "[" not in start and not has_wildcard(end):
            return f"end:{end}"
    return ANY_FILE
