"""What every reader of a task file takes and gives."""

import os
from collections.abc import Iterator, Mapping, Sequence

from gitlessons.model.actions import UNKNOWN, Script
from gitlessons.model.globs import relative
from gitlessons.model.record import Any, Record
from gitlessons.shell.expand import with_options
from gitlessons.shell.programs import SHELLS
from gitlessons.shell.trace import Trace
from gitlessons.startup import quick_json
from gitlessons.startup.on_use import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gitlessons.shell.scripts.makefile import Makefile

MAX_FILE_BYTES = 200_000


class Call(Record):
    """Of a program that runs tasks."""

    program: str
    args: list[str]
    directory: str
    variables: Mapping[str, list[str]]


class Task(Record):
    script: Script
    directory: str
    # Shell texts. Each gets a shell of its own, and the first that fails ends the task.
    lines: Sequence[str]
    args: Sequence[str] = ()
    variables: Mapping[str, list[str]] = {}
    options: frozenset[str] = frozenset()
    is_sure: bool = True  # it has run, and succeeded, if its runner succeeds
    part_of: Script | None = None  # as pretest is of test


class Disk:
    """The project's files, as they are at this point of the command line."""

    def __init__(self, trace: Trace) -> None:
        self.world = trace.world
        self.makefiles: dict[tuple[str, ...], Makefile] = {}  # those that have been read
        self._trace = trace
        self._texts: dict[str, str] = {}

    def text(self, path: str) -> str:
        """Empty for a file that is absent, too long, or changed by the command line itself."""
        if UNKNOWN in path or path in self._trace.changed:
            return ""
        if path not in self._texts:
            text = self.world.short_text(path, MAX_FILE_BYTES)
            self._texts[path] = text.removeprefix("\ufeff").replace("\r\n", "\n")
        return self._texts[path]

    def json(self, path: str) -> dict[str, Any]:
        try:
            return table(quick_json.loads(self.text(path)))
        except ValueError:
            return {}

    def upwards(self, directory: str) -> Iterator[str]:
        """The folder and those above it, up to the top of its repository."""
        if UNKNOWN in directory:
            return
        root = self.world.root(directory)
        yield directory
        while relative(directory, root):
            directory = os.path.dirname(directory)
            yield directory

    def first_in(self, directory: str, names: Sequence[str]) -> str:
        paths = (os.path.join(directory, name) for name in names)
        return next(filter(self.world.is_file, paths), "")

    def nearest(self, directory: str, *names: str) -> str:
        found = (self.first_in(folder, names) for folder in self.upwards(directory))
        return next(filter(None, found), "")

    def script(self, path: str, task: str = "", runner: str = "") -> Script:
        root = self.world.root(os.path.dirname(path))
        return Script(relative(path, root) or path, task, runner)


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """Of a field that holds one string or a list of them."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str)]


def with_arguments(line: str, args: Sequence[str]) -> str:
    """For runners that put their arguments at the end of the line."""
    return f'{line.rstrip()} "$@"' if args else line


def logical_lines(text: str) -> list[str]:
    """A backslash continues a line."""
    return [line for line in re.split(r"(?<!\\)\n", text) if line.strip()]


def recipe_line(line: str) -> str:
    """In make and just, a leading @ only hides the line, and a leading - ignores its failure."""
    command = line.lstrip("@+- \t")
    return forgiven(command) if "-" in line.removesuffix(command) else command


def forgiven(command: str) -> str:
    return f"(\n{command}\n) || true"


def shebang(text: str) -> list[str]:
    return text.partition("\n")[0][2:].split() if text.startswith("#!") else []


def is_shell(text: str) -> bool:
    """A file that names no interpreter is run by the shell."""
    words = shebang(text)
    return not words or any(os.path.basename(word) in SHELLS for word in words)


def shell_options(words: Sequence[str]) -> frozenset[str]:
    """Of the words that start a shell, such as `bash -eo pipefail -c`."""
    return with_options(frozenset(), list(words))
