"""Entering the scripts on disk that a command starts.

A script that cannot be read, or that goes past a limit, is followed as far as it can be. It is
never a reason to ask the person.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

from gitlessons.model.actions import UNKNOWN
from gitlessons.shell.calls import Calls
from gitlessons.shell.expand import Scope
from gitlessons.shell.git import Git
from gitlessons.shell.scripts.builtins import Builtins
from gitlessons.shell.scripts.ignoring import is_straight
from gitlessons.shell.scripts.tasks import Call, Disk, Task, is_shell, shebang, shell_options
from gitlessons.shell.syntax import ShellError
from gitlessons.shell.trace import Steps
from gitlessons.shell.world import resolve
from gitlessons.shell.wrappers import Inner

MAX_DEPTH = 8
MAX_TASKS = 300  # for one command line
MAX_TEXT = 500_000  # characters of shell text, likewise

Reader = Callable[[Call, Disk], Iterator[Task]]


class ScriptShell(Builtins):
    def __init__(self, outer: Calls) -> None:
        super().__init__(outer)
        self._calls.script_shell = self
        self._outer = outer
        self._disk = Disk(self._trace)
        self._tasks_left = MAX_TASKS
        self._text_left = MAX_TEXT
        self._running: list[Task] = []

    def run_tasks(self, program: str, args: list[str], scope: Scope) -> None:
        if self._tasks_left <= 0:
            return
        tasks = _reader(program)(Call(program, args, scope.directory, scope.variables), self._disk)
        trace, proved = self._trace, self._trace.proved
        with suppress(ShellError, RecursionError):
            for task in tasks:
                proved |= self._run(task, scope, proved)
        trace.proved = proved

    def run_file(self, words: list[str], scope: Scope, read_by: Inner | None) -> None:
        path = resolve(scope.directory, words[0])
        text = self._disk.text(path)
        if not text or not (read_by or _is_shell_file(path, text)):
            return
        is_sourced = bool(read_by and read_by.in_place and self._trace.scripts)
        names = {"BASH_SOURCE": words[:1]} | ({} if is_sourced else {"0": words[:1]})
        options = scope.options if read_by else shell_options(shebang(text))
        task = Task(self._disk.script(path), scope.directory, [text], words[1:], names, options)
        self._trace.proved = self._run(task, scope, Steps(), in_place=is_sourced)

    def _run(self, task: Task, scope: Scope, given: Steps, in_place: bool = False) -> Steps:
        """The steps that have succeeded if the task has."""
        trace, proved = self._trace, Steps()
        self._tasks_left -= 1
        if task in self._running or len(self._running) >= MAX_DEPTH or self._tasks_left < 0:
            return proved
        if not self._running:
            self._calls.git = self._copy_of_git()
        self._running.append(task)
        with trace.inside(*filter(None, [task.part_of, task.script])):
            for line in task.lines:
                proved |= self._line(line, task, scope, given | proved, in_place)
        self._running.pop()
        return proved if task.is_sure else Steps()

    def _copy_of_git(self) -> Git:
        """Where a script leaves the work tree is too unsure to hold against a later push."""
        from copy import deepcopy  # most commands start no script

        shared = (self._world, self._trace.files)
        return deepcopy(self._outer.git, {id(each): each for each in shared})

    def _line(self, text: str, task: Task, scope: Scope, given: Steps, in_place: bool) -> Steps:
        trace, before = self._trace, self._trace.given
        source = scope.variables.get("BASH_SOURCE", [])
        shell = scope if in_place else _process(task, scope)
        shell.variables |= task.variables
        trace.given, trace.proved = before | given, Steps()
        start = len(trace.actions)
        try:
            self._script(text, shell, UNKNOWN)
            proved = trace.proved | (trace.given - before - given)
            if not in_place and is_straight(text):
                trace.ignore_all_but(proved, start, depth=len(shell.via) + 1)
            return proved
        except (ShellError, RecursionError):
            self._leaving = ""
            return Steps()
        finally:
            trace.given = before
            shell.variables["BASH_SOURCE"] = source

    def _script(self, text: str, scope: Scope, stdin: str) -> str:
        self._text_left -= len(text)
        if self._text_left < 0:
            raise ShellError("its scripts are too long")
        with self._until("exit", "return", "break", "continue"):
            return super()._script(text, scope, stdin)


def _is_shell_file(path: str, text: str) -> bool:
    if shebang(text):
        return is_shell(text)
    return os.path.splitext(path)[1] in ("", ".bash", ".sh")


def _process(task: Task, parent: Scope) -> Scope:
    """By custom, the variables that a new process inherits are those in capitals."""
    scope = Scope(task.directory)
    scope.variables = {name: v for name, v in parent.variables.items() if name.isupper()}
    scope.set_arguments(list(task.args))
    scope.options, scope.wrapper = task.options, parent.wrapper
    scope.via = (*parent.via, task.script.runner or task.script.file)
    return scope


def _reader(program: str) -> Reader:
    """Each is loaded only for its own program."""
    if program in ("make", "gmake"):
        from gitlessons.shell.scripts.make import make_tasks

        return make_tasks
    if program == "just":
        from gitlessons.shell.scripts.just import just_tasks

        return just_tasks
    if program == "mise":
        from gitlessons.shell.scripts.mise import mise_tasks

        return mise_tasks
    from gitlessons.shell.scripts.packages import READERS

    return READERS[program]
