"""Following a script, without running it, to the actions it may take."""

import shlex

from gitlessons.model.actions import UNKNOWN, Action, Read, Run, Unseen
from gitlessons.shell.expand import Expander, Scope
from gitlessons.shell.files import file_effects, written
from gitlessons.shell.git import Git, GitCall
from gitlessons.shell.options import is_lookup, program_name, read_arguments
from gitlessons.shell.parser import parse
from gitlessons.shell.syntax import Command, Function, Group, Loop, Pipeline, Redirect, ShellError, Simple
from gitlessons.shell.words import unescape
from gitlessons.shell.world import World, resolve
from gitlessons.shell.wrappers import inner_commands, inner_script, split_assignments

MAX_COMMANDS = 50_000


def shell_actions(script: str, directory: str, world: World) -> list[Action]:
    walk = _Walk(world)
    try:
        walk.command(parse(script), Scope(directory), UNKNOWN)
    except ShellError as error:
        walk.actions.append(Unseen(directory, f"the command could not be read: {error}"))
    except RecursionError:
        walk.actions.append(Unseen(directory, "the command could not be read: it is nested too deeply"))
    return walk.actions


class _Walk:
    """Each method records actions and returns what the command prints, as far as that is known."""

    def __init__(self, world: World) -> None:
        self.actions: list[Action] = []
        self._world = world
        self._git = Git(world)
        self._steps = 0

    def command(self, node: Command, scope: Scope, stdin: str) -> str:
        self._steps += 1
        if self._steps > MAX_COMMANDS:
            raise ShellError(f"it runs more than {MAX_COMMANDS:,} commands")
        if isinstance(node, (Simple, Group)):
            return self._redirected(node, scope, stdin)
        if isinstance(node, Pipeline):
            for stage in node.stages:
                stdin = self.command(stage, scope.subshell(), stdin)
            return stdin
        if isinstance(node, Loop):
            return self._loop(node, scope, stdin)
        self.command(node.body, scope.subshell(), UNKNOWN)  # it may be called in a way that we cannot see
        scope.functions[node.name] = node
        return ""

    def _expander(self, scope: Scope) -> Expander:
        return Expander(scope, self._world, lambda body: self.command(body, scope.subshell(), UNKNOWN))

    def _loop(self, node: Loop, scope: Scope, stdin: str) -> str:
        output = []
        for item in self._expander(scope).words(node.items) or [UNKNOWN]:
            scope.variables[node.name] = [item]
            output.append(self.command(node.body, scope, stdin))
        return "".join(output)

    def _redirected(self, node: Simple | Group, scope: Scope, stdin: str) -> str:
        directory = scope.directory
        targets = [(redirect, self._expander(scope).text(redirect.target)) for redirect in node.redirects]
        for redirect, target in targets:
            if redirect.operator.startswith("<<"):
                stdin = target
            elif redirect.operator in ("<", "<>"):
                self.actions.append(Read(resolve(directory, target)))
                stdin = UNKNOWN
        if isinstance(node, Simple):
            output = self._simple(node, scope, stdin)
        else:
            inner = scope.subshell() if node.subshell else scope
            output = "".join(self.command(command, inner, stdin) for command in node.body)
        for redirect, target in targets:
            if _writes_file(redirect, target):
                text, output = (output, "") if redirect.descriptor in ("", "1") else (UNKNOWN, output)
                self.actions.append(written(resolve(directory, target), text, ">>" in redirect.operator, self._world))
        return output

    def _simple(self, node: Simple, scope: Scope, stdin: str) -> str:
        words = self._expander(scope).words(node.words)
        lasting = not words or words[0] in ("export", "local", "declare", "readonly", "typeset")
        inner = scope if lasting or not node.assignments else scope.subshell()
        for name, value in node.assignments:
            inner.variables[name] = self._expander(inner).value(value)
        if lasting:
            return "" if node.assignments else UNKNOWN
        if words[0] in scope.functions:
            return self._call(scope.functions[words[0]], words[1:], inner, stdin)
        if words[0] in ("cd", "pushd", "popd"):
            self._change_directory(words, scope)
            return ""
        if words[0] == "read":
            scope.variables |= {name: [UNKNOWN] for name in words[1:]}
        return self._run(words, inner, stdin)

    def _call(self, function: Function, args: list[str], scope: Scope, stdin: str) -> str:
        inner = scope.subshell()
        inner.set_arguments(args)
        del inner.functions[function.name]  # a recursive call does nothing that this one does not
        output = self.command(function.body, inner, stdin)
        scope.directory = inner.directory
        return output

    def _change_directory(self, words: list[str], scope: Scope) -> None:
        operands = read_arguments("cd", words[1:]).operands
        if words[0] == "popd" or operands == ["-"]:
            scope.directory = scope.earlier_directories.pop() if scope.earlier_directories else resolve("/", UNKNOWN)
        else:
            scope.earlier_directories.append(scope.directory)
            scope.directory = resolve(scope.directory, operands[0] if operands else self._world.variable("HOME"))

    def _run(self, words: list[str], scope: Scope, stdin: str) -> str:
        program, args = program_name(words[0]), words[1:]
        if program == "git":
            return self._run_git(args, scope, stdin)
        arguments = read_arguments(program, args)
        self._record(program, args, scope.directory, scope)
        if not is_lookup(args, arguments):
            self.actions += file_effects(program, arguments, scope.directory, stdin, self._world)
        if program in ("gh", "glab") and arguments.operands[1:2] == ["checkout"]:
            self._git.lose_track(scope.directory)
        for command in inner_commands(program, args, stdin):
            variables, inner_words = split_assignments(command)
            inner = scope.subshell()
            inner.variables |= variables
            if inner_words:
                self._run(inner_words, inner, stdin)
        if script := inner_script(program, args, stdin):
            return self._script(*script, scope if program == "eval" else scope.subshell())
        return _printed(program, args, scope, stdin)

    def _script(self, text: str, args: list[str], scope: Scope) -> str:
        if args:
            scope.set_arguments(args)
        return self.command(parse(text), scope, UNKNOWN)

    def _run_git(self, args: list[str], scope: Scope, stdin: str) -> str:
        call = GitCall.of(args, scope.directory)
        self._record("git", args, call.directory, scope)
        if is_lookup(call.args, call.arguments()):
            return UNKNOWN
        if alias := self._git.alias(call):
            inner = scope.subshell()
            inner.directory = self._world.root(call.directory) if alias[0] == "!" else call.directory
            text = alias[1:] if alias[0] == "!" else f"git {alias}"
            return self._script(f"{text} {shlex.join(call.args)}", [], inner)
        self.actions += self._git.effects(call, stdin)
        return self._git.output(call)

    def _record(self, program: str, args: list[str], directory: str, scope: Scope) -> None:
        variables = tuple((name, " ".join(values)) for name, values in scope.variables.items() if name.isupper())
        self.actions.append(Run(directory, program, tuple(args), variables))


def _writes_file(redirect: Redirect, target: str) -> bool:
    duplicates = redirect.operator == ">&" and (target.isdigit() or target == "-")
    return ">" in redirect.operator and not duplicates and not target.startswith("/dev/")


def _printed(program: str, args: list[str], scope: Scope, stdin: str) -> str:
    if program == "echo":
        options = args[0] if args[:1] in (["-n"], ["-e"], ["-en"], ["-ne"]) else ""
        text = " ".join(args[1:] if options else args) + ("" if "n" in options else "\n")
        return unescape(text) if "e" in options else text
    if program == "printf" and args:
        return _formatted(unescape(args[0]), args[1:])
    if program == "tee" or (program == "cat" and args in ([], ["-"])):
        return stdin
    if program == "which" and len(args) == 1:
        return args[0]
    if program == "command" and len(args) == 2 and args[0] == "-v":
        return args[1]
    return scope.directory if program == "pwd" else UNKNOWN


def _formatted(template: str, values: list[str]) -> str:
    head, *tails = template.replace("%d", "%s").split("%s")
    if not tails or not values:
        return head + "".join(tails)
    rounds = (values[at : at + len(tails)] for at in range(0, len(values), len(tails)))
    return "".join(head + "".join(map(str.__add__, [*given, *[""] * len(tails)], tails)) for given in rounds)
