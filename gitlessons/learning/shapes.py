"""A command cut down to what may be kept of it.

That is its program, its flags, its plain words and its files, but no value.
"""

import os
from collections.abc import Sequence

from gitlessons.kinds.shared.invocation import is_dry_run
from gitlessons.model.actions import Action, Run
from gitlessons.shell import programs
from gitlessons.shell.options import is_lookup, read_arguments
from gitlessons.shell.runners import PACKAGE_RUNNERS
from gitlessons.startup.on_use import re

EDIT = "edit"  # among a turn's steps, each of which is a shape or this, and whether it passed
_LOWER = "abcdefghijklmnopqrstuvwxyz"
_LETTERS = _LOWER + _LOWER.upper()
_LOOKING = {
    "git " + name
    for name in "blame branch diff grep lessons log ls-files rev-parse show status".split()
}
_IDLE = {
    "",
    "\0",
    ":",
    "[",
    "exit",
    "false",
    "find",
    "git-lessons",
    "pwd",
    "read",
    "set",
    "sleep",
    "tee",
    "tr",
    "true",
}
_SENSITIVE = ("auth", "login", "pass", "secret", "token", "key", "credential")
_MOST_WORDS = 6


def shapes_of(actions: Sequence[Action]) -> list[str]:
    """Of the programs that do something.

    One that another starts is left out, unless that is only a shell.
    """
    runs = [action for action in actions if isinstance(action, Run)][:50]
    outermost = (
        run for run in runs if not any(run.via[:-1]) and run.program not in programs.SHELLS
    )
    scripts = (run for run in runs if run.via[:-1] == ("",) and "." in run.program)
    return [
        _shape(run)
        for run in sorted({*outermost, *scripts}, key=lambda run: run.step)
        if _does_something(run)
    ]


def _does_something(run: Run) -> bool:
    given = read_arguments(run.program, run.args)
    command = " ".join([run.program, *given.operands[:1]])
    is_looking = command in _LOOKING or is_lookup(run.args, given)
    only_reads = programs.only_reads(run.program) and not given.has("-i")
    is_idle = run.program in _IDLE or is_looking or only_reads or is_dry_run(run.program, given)
    return not is_idle and _is_plain(run.program.replace("3", ""))


def _shape(run: Run) -> str:
    """It ends before the first word that could be a value. An existing file's name is no secret."""
    typed = run.via[-1]
    is_plain = _is_plain(typed) or _is_file(run, typed)
    words = [typed if is_plain else run.program]
    for word in run.args[:_MOST_WORDS]:
        if any(sign in words[-1].lower() for sign in _SENSITIVE) and not _is_file(run, words[-1]):
            break
        if not (_is_flag(word) or _is_file(run, word) or _is_subcommand(run, words, word)):
            is_a_flags_value = words[-1].startswith("-") and not word.startswith("-")
            return " ".join(words[:-1] if is_a_flags_value else words)
        words.append(word)
    return " ".join(words)


def _is_plain(word: str) -> bool:
    is_task = _is_made_of(word[:1], _LOWER, 1) and _is_made_of(word, f"{_LOWER}:_-", 25)
    return is_task or _is_made_of(word, f"{_LETTERS}_./-", 40)


def _is_flag(word: str) -> bool:
    if word.startswith("--"):
        return _is_made_of(word[2:3], _LOWER, 1) and _is_made_of(word[3:], f"{_LOWER}-", 30)
    return word.startswith("-") and _is_made_of(word[1:], _LETTERS, 3)


def _is_made_of(word: str, letters: str, longest: int) -> bool:
    return 0 < len(word) <= longest and not word.strip(letters)


def _is_file(run: Run, word: str) -> bool:
    has_only_path_signs = all(letter.isalnum() or letter in "_./-" for letter in word[:82])
    looks_like_path = has_only_path_signs and 0 < len(word) <= 81 and word[0] not in "/-"
    return looks_like_path and os.path.exists(os.path.join(run.path, word))


def _is_subcommand(run: Run, words: list[str], word: str) -> bool:
    follows_flag = words[-1].startswith("-") and (run.program, words[-1]) != ("python", "-m")
    takes_no_value = run.program == "rm" or " ".join(words) in PACKAGE_RUNNERS
    return _is_plain(word) and (takes_no_value or not follows_flag)


def is_test(shape: str) -> bool:
    return re.search(r"test|\bjest\b|\br?spec\b|\btox\b|phpunit|mocha", shape) is not None
