"""Bans on commands and flags."""

from itertools import product

from gitlessons.model.lesson import Document
from gitlessons.shell.programs import SHELLS, only_reads
from gitlessons.wording.grammar.bans.ban import Ban
from gitlessons.wording.grammar.clause import Checks, Phrase, UnreadError
from gitlessons.wording.grammar.commands import (
    Argv,
    command_check,
    commands_in,
    extras,
    is_flag,
    is_only_flags,
    is_program,
    piped_into,
)
from gitlessons.wording.grammar.paths import are_folders
from gitlessons.wording.grammar.things import spelled_first
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known

_ALONE = ("no arguments", "no args", "on its own", "by itself")


def read(ban: Ban) -> Checks:
    lines = _lines(ban)
    if not lines or _is_about_text(ban):
        return []
    # To skip the linter (`make lint`) is not to run it. To skip hooks (`--no-verify`) is a flag.
    have_flags = all(any(word[0] == "-" or "=" in word for word in argv) for argv in lines)
    names_what_is_skipped = ban.core.has("skip") and not have_flags
    if ban.setting.branches and all(argv[:2] == ["git", "push"] for argv in lines):
        return [{"command": command_check([*a, "origin", *ban.setting.branches])} for a in lines]
    if names_what_is_skipped or _is_done_to_it(ban):
        raise UnreadError
    checks = _piped(ban, lines) if "pipe" in ban.verbs else _combined(ban, _completed(lines))
    return [{"command": check | _limits(ban, check)} for check in checks]


def for_purpose(ban: Ban) -> Checks:
    """Not to read files with cat leaves `cat <<EOF` alone, and not to edit with sed, `sed -n`."""
    purpose = Phrase([token for phrase in ban.setting.purposes for token in phrase.tokens])
    reads, edits = purpose.has("read"), purpose.has("edit")
    names = [" ".join(argv) for argv in _lines(ban)]
    if reads and not purpose.has("edit", "write") and all(map(only_reads, names)):
        return [{"command": {"program": name, "on_files": True}} for name in names]
    if edits and not reads and set(names) <= {"sed", "perl"}:
        return [{"command": {"program": name, "flags": ["-i"]}} for name in names]
    return []


def _lines(ban: Ban) -> list[Argv]:
    objects = spelled_first(ban.objects)
    # One known program shows that the others in its list are programs too.
    lines = commands_in(objects, surely="run" in ban.verbs or bool(commands_in(objects)))
    return lines or (_git_verbs(ban) if ban.setting.means or ban.setting.without else [])


def _git_verbs(ban: Ban) -> list[Argv]:
    said = ban.verbs | ban.setting.channels
    return [["git", verb] for verb in ("commit", "push") if verb in said]


def _is_about_text(ban: Ban) -> bool:
    """As in "no sudo in Dockerfiles"."""
    setting = ban.setting
    in_files = setting.paths and ("write" in ban.verbs or not are_folders(setting.paths))
    is_written = "write" in ban.verbs and "commit" in setting.channels
    is_said = setting.channels & {"message", "reply"} or ban.verbs & {"say", "import"}
    return bool(in_files or is_said or (is_written and not any(map(is_flag, ban.objects))))


def _is_done_to_it(ban: Ban) -> bool:
    """As in "don't change `make test`". To open vim, though, is to run it."""
    is_run = ban.verbs & {"run", "use"} or ban.is_described
    is_opened = any(token.word == "open" for token in ban.core.tokens)
    return bool(ban.verbs & {"edit", "create", "delete", "read"}) and not is_run and not is_opened


def _piped(ban: Ban, lines: list[Argv]) -> Checks:
    readers = {argv[0] for argv in commands_in([*ban.setting.programs, *ban.setting.means])}
    if not readers and not any(token.word in SHELLS | {"shell"} for token in ban.clause.tokens):
        return []
    return [command_check(argv) | {"into": piped_into(readers)} for argv in lines]


def _completed(lines: list[Argv]) -> list[Argv]:
    """In "terraform apply or destroy" the second shares the first's program."""
    whole: list[Argv] = []
    for argv in lines:
        is_subcommand = argv[0] in known("subcommands")
        if whole and is_subcommand and not is_program(argv[0]):
            argv = [word for word in whole[-1] if not word.startswith("-")][:-1] + argv
        whole.append(argv)
    return whole


def _combined(ban: Ban, lines: list[Argv]) -> Checks:
    """Flags that are named apart from their program are put back with it."""
    nearby = commands_in([*ban.setting.means, *ban.setting.programs])
    flags = [argv for argv in lines + nearby if is_only_flags(argv)]
    programs = [argv for argv in lines + nearby if not is_only_flags(argv)] or _git_verbs(ban)
    if not programs and any(token.word == "git" for token in ban.clause.tokens):
        return [{"program": "git"} | command_check(flag) for flag in flags]
    is_one_list = ban.core.has("or", "comma", "and") and not len(programs) == 1 < len(flags)
    # A long flag is the same everywhere, though a rule under "Commits" may think of one command.
    are_long = lines == flags and all(len(flag[0]) > 2 for flag in flags)
    is_anywhere = are_long and not ban.verbs & {"commit", "push"}
    if flags and programs and (nearby or not (is_one_list or is_anywhere)):
        pairs = product(programs, flags)
        return [command_check(argv + f if f[0][0] == "-" else f + argv) for argv, f in pairs]
    if any(len(flag[0]) < 3 for flag in flags):
        raise UnreadError  # -f means something else to each program
    return [command_check(argv) for argv in lines]


def _words_of(ban: Ban) -> list[Token]:
    return [token for phrase in (ban.core, *ban.clause.phrases) for token in phrase.tokens]


def _limits(ban: Ban, check: Document) -> Document:
    setting = ban.setting
    without = [word for argv in commands_in(setting.without) for word in extras(check, argv)]
    limits = {
        "without": without,
        "exact": setting.needs_operand or any(t.word in _ALONE for t in _words_of(ban)),
        "outside": setting.outside,
        "in": setting.paths,
        "except": setting.exceptions,
    }
    return {key: value for key, value in limits.items() if value}
