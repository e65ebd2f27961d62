"""Turning words into the arguments that a program would get."""

from collections.abc import Callable

from gitlessons.model.actions import UNKNOWN
from gitlessons.model.record import Record
from gitlessons.shell.options import globbed
from gitlessons.shell.syntax import (
    Array,
    Computed,
    Function,
    Group,
    Parameter,
    Part,
    ShellError,
    Text,
    Word,
)
from gitlessons.shell.world import World
from gitlessons.startup.on_use import re

MAX_WORDS = 50_000
MAX_WORD_LENGTH = 4_000_000

_BRACES = r"\{([^{},]*+,[^{}]*+)\}"


class Scope:
    """The state of one shell process."""

    def __init__(self, directory: str) -> None:
        self.directory = directory
        self.earlier_directories: list[str] = []
        self.variables: dict[str, list[str]] = {}
        self.functions: dict[str, Function] = {}
        self.options: frozenset[str] = frozenset()  # errexit and pipefail
        self.via: tuple[str, ...] = ()  # the runners that started it
        self.wrapper = ""  # the one among them that is the project's, such as ddev
        self.traps = ""  # the commands that `trap` has been given

    def subshell(self) -> "Scope":
        child = Scope(self.directory)
        child.variables, child.functions = dict(self.variables), dict(self.functions)
        child.options, child.via = self.options, self.via
        child.wrapper, child.traps = self.wrapper, self.traps
        return child

    def set_arguments(self, args: list[str]) -> None:
        self.variables |= {"@": args, "*": args, "#": [str(len(args))]} | {
            str(at): args[at - 1 : at] or [""] for at in range(1, 10)
        }


def with_options(options: frozenset[str], args: list[str]) -> frozenset[str]:
    """After `set` has been given `args`."""
    for word, following in zip(args, [*args[1:], ""], strict=False):
        if not word.startswith(("-", "+")) or word.startswith("--"):
            continue
        named = set()
        if "e" in word:
            named.add("errexit")
        if word.endswith("o"):
            named.add(following)
        options = options | named if word.startswith("-") else options - named
    return options


class Expander(Record):
    scope: Scope
    world: World
    output_of: Callable[[Group], str]

    def words(self, words: list[Word]) -> list[str]:
        found: list[str] = []
        for word in words:
            for variant in _brace_variants(word):
                found += self._split(variant)
            if len(found) > MAX_WORDS:
                raise ShellError(f"it expands to more than {MAX_WORDS:,} words")
        return found

    def text(self, word: Word) -> str:
        """A word that is neither split nor matched against files, as in an assignment."""
        return _bounded("".join(" ".join(self._values(part)) for part in self._with_home(word)))

    def value(self, word: Word) -> list[str]:
        return (
            self.words(word[0].items) if word and isinstance(word[0], Array) else [self.text(word)]
        )

    def _split(self, word: Word) -> list[str]:
        fields, keep_empty, is_pattern = [""], False, False
        for part in self._with_home(word):
            values = self._values(part)
            quoted = isinstance(part, (Computed, Array)) or part.quoted
            if not quoted and not isinstance(part, Text):
                values = re.split(r"[ \t\n]+", " ".join(values))
            keep_empty = bool(values) and (keep_empty or quoted)
            is_pattern |= not quoted and any(map(_has_wildcard, values))
            if values:
                fields[-1] = _bounded(fields[-1] + values[0])
                fields += values[1:]
        fields = [field for field in fields if field or keep_empty]
        return self._matched(fields) if is_pattern else fields

    def _matched(self, patterns: list[str]) -> list[str]:
        """A pattern that matches no file stays as it is."""
        names: list[str] = []
        for pattern in patterns:
            found = self.world.glob(pattern, self.scope.directory)
            names += [globbed(name, pattern) for name in found] or [pattern]
        return names

    def _with_home(self, word: Word) -> Word:
        first = word[0] if word else None
        if isinstance(first, Text) and not first.quoted and first.value.partition("/")[0] == "~":
            return [Parameter("HOME", "", [], True), Text(first.value[1:], False), *word[1:]]
        return word

    def _values(self, part: Part) -> list[str]:
        if isinstance(part, Text):
            return [part.value]
        if isinstance(part, Parameter):
            return self._parameter(part)
        if isinstance(part, Array):
            return self.words(part.items)
        if isinstance(part, Computed):
            self.text(part.inner)
            return [UNKNOWN]
        return [self.output_of(part.body).rstrip("\n")]

    def _parameter(self, part: Parameter) -> list[str]:
        operand = self.text(part.operand)
        inherited = self.scope.directory if part.name == "PWD" else self.world.variable(part.name)
        values = self.scope.variables.get(part.name, [inherited])
        operator, text = part.operator.lstrip(":"), " ".join(values)
        if operator in ("-", "="):
            return [operand] if text in ("", UNKNOWN) else values
        if operator == "+":
            return [operand if text else ""]
        if operator == "?" or not (operator or operand):
            return values
        if not operator and operand == "[0]":
            return values[:1]
        if operator == "%" and operand == "/*":
            return [text.rpartition("/")[0] or text]
        if operator[:1] in ("#", "%") and not _has_wildcard(operand):
            return [
                text.removeprefix(operand) if operator[0] == "#" else text.removesuffix(operand)
            ]
        return [UNKNOWN]


def _has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text


def _bounded(text: str) -> str:
    if len(text) > MAX_WORD_LENGTH:
        raise ShellError(f"a word expands to more than {MAX_WORD_LENGTH:,} characters")
    return text


def _brace_variants(word: Word) -> list[Word]:
    """a{b,c} as ab and ac."""
    done: list[Word] = []
    pending = [word]
    while pending:
        current = pending.pop()
        if choices := _first_choices(current):
            pending += reversed(choices)
        else:
            done.append(current)
        if len(done) + len(pending) > MAX_WORDS:
            raise ShellError(f"it expands to more than {MAX_WORDS:,} words")
    return done


def _first_choices(word: Word) -> list[Word]:
    for at, part in enumerate(word):
        if not isinstance(part, Text) or part.quoted or "{" not in part.value:
            continue
        if found := re.search(_BRACES, part.value):
            head, tail = part.value[: found.start()], part.value[found.end() :]
            return [
                [*word[:at], Text(head + item + tail, False), *word[at + 1 :]]
                for item in found[1].split(",")
            ]
    return []
