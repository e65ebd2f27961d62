"""Recognising a command that was typed without backticks."""

import re
from collections.abc import Callable

from gitlessons.wording.grammar.statements import typed_words
from gitlessons.wording.grammar.token import END, Token, first
from gitlessons.wording.lexicon import NO_ENTRY, Entry, known

_SCRIPT = re.compile(r"\./[\w./-]*\w|\w[\w./-]*\.sh")
_ARGUMENT = re.compile(r"--?\w[\w=.-]*|\./\.\.\.|\w+:[\w:]+|\d{3}")
_TAKE_A_DOT = ("add", "checkout", "restore", "check", "format", "--")
_LIKE_A_TOOL = ("cat", "echo", "find", "head", "less", "ls", "tail")
_TAKE_A_NAME = ("run", "make", "just", "artisan", "manage.py", "-m")

LookUp = Callable[[list[Token]], Entry]


def typed_length(rest: list[Token], earlier: list[Token], look_up: LookUp) -> int:
    """How many words at the start of `rest` are a command."""
    name = rest[0].word
    if length := typed_words(" ".join(token.text for token in rest[:2] if not rest[0].quote)):
        return length
    if name not in known("programs") | known("word_programs") and not _SCRIPT.fullmatch(name):
        return 0
    length = 1
    while length < len(rest) and _is_argument(rest[length], rest[length - 1].word, look_up):
        length += 1
    if name == "git":  # alone it is the repository, as in "keep it out of git"
        is_noun = [token.word.rstrip("s") for token in rest[1:3]] == ["commit", "message"]
        return length if length > 1 and not is_noun else 0
    if name not in known("word_programs"):
        return length
    following = rest[length:] or [END]
    tags = look_up(following).tags - {"filler", "file", "new", "it", "edit"}
    ends_there = following[0].is_mark or bool(tags)
    return length if _is_meant(rest[:length], earlier, ends_there) else 0


def _is_meant(words: list[Token], earlier: list[Token], ends_there: bool) -> bool:
    """The go of "never run go get" is a program, and that of "never go around it" is not."""
    name, argument = words[0].word, "".join(word.word for word in words[1:2])
    before = first(earlier[::-1])
    is_contrast = before.has("instead", "over", "or", "no") or before.word == "not"
    is_announced = before.has("run", "use", "with")
    is_announced |= is_contrast and any(token.quote for token in earlier)
    is_announced |= any(token.has("pipe") for token in earlier)
    is_announced |= name in _LIKE_A_TOOL and _follows_a_tool(earlier)
    if not argument:
        return is_announced and ends_there
    return is_announced or (_is_subcommand(name, argument) and ends_there)


def _follows_a_tool(earlier: list[Token]) -> bool:
    """As head does in "use the Read tool instead of cat or head"."""
    before = [END, *earlier][-1]
    last_item = [END, *earlier[:-1]][-1]
    is_contrast = before.has("instead", "over", "no") or before.word == "not"
    has_tool = any(token.text in known("tools") for token in earlier)
    return (is_contrast and has_tool) or last_item.has("typed")


def _is_argument(token: Token, previous: str, look_up: LookUp) -> bool:
    word = token.word
    is_known_pair = (previous, word) in (("python", "manage.py"), ("checkout", "--"))
    if _ARGUMENT.fullmatch(word) or _is_subcommand(previous, word) or is_known_pair:
        return True
    is_name = re.fullmatch(r"[a-z][\w-]*", word) and look_up([token]) == NO_ENTRY
    return previous in _TAKE_A_DOT if word == "." else bool(is_name) and previous in _TAKE_A_NAME


def _is_subcommand(program: str, word: str) -> bool:
    return word in known("subcommands") or (program == "git" and word in known("git_subcommands"))
