"""The words of a command that a rule writes with placeholders, as in `git show <rev>:<path>`."""

import re
import shlex

from gitlessons.shell.options import program_name, read_arguments
from gitlessons.shell.programs import COPIERS, REMOVERS

ANY = "?*"

_ALONE = re.compile(r"(?<=\s)(?:<[^>]*>(?:\.\.\.)?|\[[^\]]*\]|\{[^}]*\}|\.\.\.|\u2026)(?=\s|$)")
_INSIDE = re.compile(r"(?<=[:=/])<[\w-]+>|<[\w-]+>(?=[:/])")
_CHECKOUT_OF_FILES = re.compile(r"(?i)^(git checkout (?:[^-\s]\S* )?)(?=<(?:file|path|dir))")
# For these a star is every file. For others it stands for any arguments, as in `npm run *`.
_TAKING_FILES = {*REMOVERS, *COPIERS, "chmod", "chown", "git add", "git checkout", "git restore"}


def words_of(line: str) -> list[str]:
    """A placeholder is left out, unless it is an option's value or a part of a word."""
    line = _CHECKOUT_OF_FILES.sub(r"\1-- ", line)
    words: list[str] = []
    for word in shlex.split(_INSIDE.sub(ANY, _ALONE.sub(ANY, line))):
        is_placeholder = word == ANY or (word == "*" and not _takes_files(words))
        if not is_placeholder:
            words.append(word)
        elif _wants_a_value(words):
            words.append(ANY)
    return words


def _takes_files(words: list[str]) -> bool:
    return bool(_TAKING_FILES & {" ".join(words[:1]), " ".join(words[:2])})


def _wants_a_value(words: list[str]) -> bool:
    program, *args = words
    options = read_arguments(program_name(program), [*args, ANY]).options
    return any(value == ANY for _, value in options[-1:])
