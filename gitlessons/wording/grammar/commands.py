"""Reading a token as commands, and a command as a check."""

import re

from gitlessons.kinds.shared.invocation import unwrapped
from gitlessons.model.lesson import Document
from gitlessons.shell.options import program_name, read_arguments
from gitlessons.shell.programs import DATABASE_CLIENTS, SHELLS
from gitlessons.shell.runners import RUNNERS
from gitlessons.shell.wrappers import split_assignments
from gitlessons.wording.grammar.placeholders import ANY, words_of
from gitlessons.wording.grammar.statements import is_statement
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known

Argv = list[str]

_FLAG = re.compile(r"--?[A-Za-z][\w=.:-]*(?: [\w.:-]+)?|[A-Z_]+=\S*")
_BARE_PROGRAM = re.compile(r"(?:bin|scripts)/[\w./-]*\w|\w+(?:ctl|-cli)")
_WRAPPERS = ("python -m", "ddev", "lando")
_ALSO_CODE = ("env", "eval", "export", "open")


def is_flag(token: Token) -> bool:
    """An option, or a variable that is set for a command."""
    return _FLAG.fullmatch(token.text) is not None


def is_only_flags(argv: Argv) -> bool:
    return is_flag(Token(argv[0])) and (len(argv) == 1 or argv[0].startswith("-"))


def is_program(name: str) -> bool:
    return program_name(name) in known("programs") | known("word_programs")


def commands(token: Token, surely: bool = False) -> list[Argv]:
    """With `surely`, the sentence says that the token is something to run."""
    if "commands" in token.means:
        return [line.split() for line in token.means["commands"]]
    if not token.quote and not is_flag(token):
        return [[token.text]] if surely and _BARE_PROGRAM.fullmatch(token.text) else []
    try:
        found = [words_of(part) for part in token.text.removeprefix("$ ").split("&&")]
    except ValueError:
        return []
    if token.has("typed") and "/" not in found[0][0]:
        program, *args = found[0]  # it may start a sentence, or be shouted
        found[0] = [program.lower(), *(map(str.lower, args) if program.isupper() else args)]
    is_sure = surely and token.quote == "code"
    return found if all(_is_command(argv, is_sure) for argv in found) else []


def commands_in(tokens: list[Token], surely: bool = False) -> list[Argv]:
    return [argv for token in tokens for argv in commands(token, surely)]


def _is_command(argv: Argv, surely: bool) -> bool:
    if not argv or not all(argv) or argv[-1] == "|" or re.search(r"[;&<>$(){}]", "".join(argv)):
        return False
    if is_flag(Token(argv[0])):
        return is_only_flags(argv) or _is_command(argv[1:], surely)
    if is_program(argv[0]):
        return "=" not in argv and (surely or argv[0] not in _ALSO_CODE)
    has_flags = any(re.match(r"--?[a-z]", word) for word in argv[1:])
    if re.match(r"\.\w[^/]*$", argv[0]):
        return False
    is_script = argv[0].startswith(("./", "bin/")) or argv[0].endswith(".sh")
    looks_right = surely or has_flags or is_script or "".join(argv[1:2]) in known("subcommands")
    is_name = re.fullmatch(r"[a-z./][\w./+-]*(?<!/)", argv[0])
    return looks_right and bool(is_name) and argv[0] not in known("keywords", "code")


def command_check(argv: Argv) -> Document:
    """A package runner is left out, since the program is the same whichever starts it."""
    if "|" in argv[1:]:
        readers = [program_name(word) for word in argv[argv.index("|") + 1 :] if word != "sudo"]
        return {"program": program_name(argv[0]), "into": piped_into(set(readers[:1]))}
    variables, words = split_assignments(argv)
    assignments = [f"{name}={value[0]}" for name, value in variables.items()]
    if not words or words[0].startswith("-"):  # how letters group depends on the program
        has_value = any(not word.startswith("-") for word in words)
        return {"flags": (["=".join(words)] if has_value else words) + assignments}
    program, *args = unwrapped(words)
    arguments = read_arguments(program_name(program), args)
    statements = [word.rstrip(";") for word in args if is_statement(word)]
    if statements and program_name(program) in DATABASE_CLIENTS:
        return {"program": program_name(program), "sql": statements}
    flags = [flag.removesuffix(f"={ANY}") for flag in arguments.flags()]
    check = {
        "program": program.rpartition("/")[2],
        "args": arguments.operands,
        "flags": list(dict.fromkeys(flags)) + assignments,
    }
    return {key: value for key, value in check.items() if value}


def piped_into(programs: set[str]) -> list[str]:
    """A rule about one shell is about them all."""
    return sorted(programs if programs - SHELLS else SHELLS)


def runner(argv: Argv) -> str:
    """The runner that these words are, or begin with."""
    starts = (" ".join(argv[:length]) for length in (3, 2, 1))
    return next((name for name in starts if name in RUNNERS or name in _WRAPPERS), "")


def extras(check: Document, argv: Argv) -> list[str]:
    """What sets a permitted command apart from a forbidden one that would catch it."""
    program, name = check.get("program", "x"), argv[0].rpartition("/")[2]
    if runner(argv) and name != program:
        return [runner(argv)]
    is_flags = argv[0].startswith("-")
    own = command_check([program, *check.get("args", []), *argv] if is_flags else argv)
    if own.get("program", program) != program or "/" in argv[0]:  # python3, bin/rails
        return [argv[0].removeprefix("./")]
    flags = [flag for flag in own.get("flags", []) if flag not in check.get("flags", [])]
    words = [word for word in own.get("args", []) if word not in check.get("args", [])]
    return flags or words[:1]
