"""Telling a program's options from its operands."""

from collections.abc import Sequence

from gitlessons.model.record import Record
from gitlessons.shell import programs

_VERSIONED = ("pip", "python", "ruby", "php", "perl")
_LONGEST_CLUSTER = 40
_ALIASES = {
    ".": "source",
    "egrep": "grep",
    "fgrep": "grep",
    "gawk": "awk",
    "gsed": "sed",
    "py": "python",
    "py.test": "pytest",
}


class Arguments(Record):
    # Each under its first spelling, with its value if it has one.
    options: list[tuple[str, str | None]]
    operands: list[str]
    # Operands that may really be the value of an option we know nothing about.
    after_option: dict[int, str]

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.options)

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.options if name in names and value is not None]

    def flags(self) -> list[str]:
        flags = []
        for name, value in self.options:
            flags.append(f"{name}={value}" if value else name)
        return flags

    def operands_given(self) -> list[str]:
        """Without the empty one that BSD's `sed -i ''` has."""
        return [operand for operand in self.operands if operand]


def program_name(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")
    stem = name.rstrip("0123456789.")
    return stem if stem in _VERSIONED else _ALIASES.get(name, name)


def read_arguments(program: str, args: Sequence[str], stop_after: int | None = None) -> Arguments:
    """Read as getopt would. Once `stop_after` operands are past, the next one ends the options."""
    result = Arguments([], [], {})
    scope, open_option = program, ""
    rest = list(reversed(args))
    while rest:
        word = rest.pop()
        if word == "--":
            result.options.append((word, None))
            break
        if word.startswith("-") and word != "-":
            result.options.extend(_options(scope, word, rest))
            name, value = result.options[-1]
            open_option = name if value is None else ""
            continue
        if open_option:
            result.after_option[len(result.operands)] = open_option
        if not result.operands:
            word = programs.SUBCOMMAND_ALIASES.get(program, {}).get(word, word)
            scope = f"git {word}" if program == "git" else program
        result.operands.append(word)
        open_option = ""
        if stop_after is not None and len(result.operands) > stop_after:
            break
    result.operands.extend(reversed(rest))
    return result


def _options(scope: str, word: str, rest: list[str]) -> list[tuple[str, str | None]]:
    """The options in one word. One that needs a value takes the next word off `rest`."""
    # The subcommands of most programs share one set of options; git's do not.
    key = scope if scope.startswith("git ") else scope.partition(" ")[0]
    valued = programs.VALUE_OPTIONS.get(key, "").split()
    if _is_cluster(scope, word, valued):
        return _clustered(scope, word, rest, valued)
    name, equals, value = word.partition("=")
    name = _first_spelling(scope, name)
    if equals:
        return [(name, value)]
    return [(name, _next_word(rest) if name in valued else None)]


def _is_cluster(scope: str, word: str, valued: list[str]) -> bool:
    """Whether each letter is an option, as in -rf."""
    if word.startswith("--") or scope in programs.SINGLE_DASH_OPTIONS:
        return False
    if scope == "mvn" and word[1] in "DP":
        return False
    return len(word) < _LONGEST_CLUSTER or any(f"-{letter}" in valued for letter in word[1:9])


def _next_word(rest: list[str]) -> str | None:
    return rest.pop() if rest else None


def _clustered(
    scope: str, word: str, rest: list[str], valued: list[str]
) -> list[tuple[str, str | None]]:
    found: list[tuple[str, str | None]] = []
    for at, letter in enumerate(word[1:], start=2):
        name = _first_spelling(scope, f"-{letter}")
        if name in valued:
            return [*found, (name, word[at:] or _next_word(rest))]
        takes_suffix = name == "-i" and scope in ("sed", "perl", "ruby")  # as in -i.bak
        if word[at : at + 1] == "=" or takes_suffix:
            return [*found, (name, word[at:].removeprefix("="))]
        if scope == "git commit" and name in ("-S", "-u"):
            # The rest of the word is an optional value.
            return [*found, (name, None)]
        found += [(part, None) for part in programs.COMBINED_OPTIONS.get((scope, name), [name])]
    return found


def _first_spelling(scope: str, name: str) -> str:
    if scope in programs.SINGLE_DASH_OPTIONS:
        name = name.replace("--", "-", 1)
    groups = (group.split() for group in programs.SYNONYMS.get(scope, []))
    return next((spellings[0] for spellings in groups if name in spellings), name)


def is_lookup(args: Sequence[str], arguments: Arguments) -> bool:
    """Whether the program is only asked about itself."""
    alone = list(args) in (["--version"], ["-version"], ["-v"], ["-V"], ["-h"])
    # After a subcommand, -h asks for help. Elsewhere it may mean "human-readable" or "host".
    ends_in_h = (
        list(args[-1:]) == ["-h"]
        and len(arguments.options) == 1
        and all(map(str.isalpha, args[:-1]))
    )
    return alone or ends_in_h or arguments.has("--help", "-help") or list(args[:1]) == ["help"]
