"""The syntax tree of a shell script. It keeps what decides which commands may run, and with which words."""

from typing import NamedTuple


class ShellError(Exception):
    """The text is not a script that can be followed."""


class Text(NamedTuple):
    value: str
    quoted: bool


class Parameter(NamedTuple):
    name: str
    operator: str  # ":-" in ${name:-operand}
    operand: "Word"
    quoted: bool


class Substitution(NamedTuple):
    body: "Group"
    quoted: bool


class Computed(NamedTuple):
    """Arithmetic or a process substitution: commands inside it run, and its value is unknown."""

    inner: "Word"


class Array(NamedTuple):
    items: "list[Word]"


Part = Text | Parameter | Substitution | Computed | Array
Word = list[Part]


class Redirect(NamedTuple):
    descriptor: str
    operator: str
    target: Word  # for a here-document, its body


class Simple(NamedTuple):
    assignments: list[tuple[str, Word]]
    words: list[Word]
    redirects: list[Redirect]


class Group(NamedTuple):
    """Commands in sequence."""

    body: "list[Command]"
    redirects: list[Redirect]
    subshell: bool = False


class Pipeline(NamedTuple):
    stages: "list[Command]"
    negated: bool = False


class Chain(NamedTuple):
    links: "list[tuple[str, Command]]"  # each with the && or || before it; the first has ""


class Conditional(NamedTuple):
    """`if`, `while`, `case` and a background job: any branch may run, and its exit status tells nothing for sure."""

    branches: "list[tuple[Group, Group]]"  # each condition, which may be empty, and what runs if it succeeds


class Loop(NamedTuple):
    name: str
    items: list[Word]
    body: Group


class Function(NamedTuple):
    name: str
    body: "Command"


Command = Simple | Group | Pipeline | Chain | Conditional | Loop | Function
