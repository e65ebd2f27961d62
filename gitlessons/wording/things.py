"""Reading what a rule is about: commands, paths, branches and text. Each reader gives None when it is not sure."""

import re
import shlex
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from gitlessons.model.lesson import Document
from gitlessons.shell.options import read_arguments
from gitlessons.wording import vocabulary as words
from gitlessons.wording.tokens import Cursor

T = TypeVar("T")

_CODE = re.compile(
    r"[A-Za-z_$]\w+(?:(?:\.|::)\w\w+)+(?:\(\))?|\w+!?\(\)|[@!][a-z][\w-]+|[a-z]+_\w+|[a-z]+(?:[A-Z]\w+){2,}"
)
_TRAILER = re.compile(r"(?i)[a-z-]+-by")


class Banned(NamedTuple):
    texts: list[str]
    is_code: bool = False  # so prose may still mention it
    ignore_case: bool = False
    is_common: bool = False  # a short word such as "any", which files hold for many innocent reasons


def several(cursor: Cursor, read: Callable[[Cursor], T | None]) -> list[T]:
    """X, X or X. The cursor is left after the last one that could be read."""
    found: list[T] = []
    while True:
        start = cursor.at
        joined = not found or cursor.take_word(",") | cursor.take_word("or", "and", "nor", "/")
        cursor.skip(words.ARTICLES)
        thing = read(cursor) if joined else None
        if thing is None:
            cursor.at = start
            return found
        found.append(thing)


def command_check(argv: list[str]) -> Document:
    program, args = ("", argv) if argv[0].startswith("-") else (argv[0].rpartition("/")[2], argv[1:])
    arguments = read_arguments(program, args)
    flags = [name if value is None else f"{name}={value}" for name, value in arguments.options]
    return {
        key: value for key, value in (("program", program), ("args", arguments.operands), ("flags", flags)) if value
    }


def command(cursor: Cursor, said_run: bool = False) -> list[str] | None:
    token = cursor.advance()
    if re.search(r"[|;&<>$(){}\[\]*]|\.\.\.$", token.text.replace("./...", "")):
        return None  # a pipeline or a placeholder is more than one command check can say
    try:
        argv = shlex.split(token.text) if token.quote else [token.text]
    except ValueError:
        return None
    if not argv or not (argv[0] in words.SUBCOMMANDS or _is_program(argv[0], said_run, bool(token.quote))):
        return None
    while not token.quote and _is_argument(cursor.token.word):
        argv.append(cursor.advance().text)
    cursor.take(words.COMMAND_NOUNS)
    return argv


def _is_program(name: str, said_run: bool, quoted: bool) -> bool:
    if name.rpartition("/")[2] in words.PROGRAMS or re.fullmatch(r"--[a-z][\w=-]+", name):
        return True
    looks_like_one = quoted or re.match(r"\.?/|bin/|scripts/", name) or name.endswith((".sh", "ctl", "-cli"))
    return said_run and bool(looks_like_one) and re.fullmatch(r"[\w./][\w./+-]*", name) is not None


def _is_argument(word: str) -> bool:
    return word in words.SUBCOMMANDS or re.fullmatch(r"--?\w[\w=.-]*|\.|\.?/[\w./-]*|\w+:[\w:]+", word) is not None


def branch(cursor: Cursor) -> str | None:
    token = cursor.advance()
    said_branch = cursor.take_word("branch", "branches")
    name = token.text.removeprefix("origin/")
    if token.word == "origin" and cursor.token.word in words.BRANCHES:
        return cursor.advance().word
    if name.lower() in words.BRANCHES and not token.quote:
        return f"{name.lower()}*" if said_branch and name == "release" else name.lower()
    is_name = re.fullmatch(r"[\w*][\w./*-]*", name) and name not in ("origin", "upstream")
    return name if is_name and (token.quote or "/" in name) else None


def paths(cursor: Cursor) -> list[str] | None:
    start = cursor.at
    if not (cursor.take(words.FILES) and cursor.take(words.INSIDE)):
        cursor.at = start
    is_inside = cursor.at > start
    cursor.skip(words.ARTICLES)
    token = cursor.advance()
    name = token.text
    if not re.fullmatch(r"[\w.*/@\[\]+-]+", name) or re.fullmatch(r"[A-Z]+/[A-Z]+|and/or|[./*]+", name) or ".." in name:
        return None
    if name.startswith("/") and name.split("/")[1] in words.SYSTEM_FOLDERS:
        return None  # a check sees only the repository
    if cursor.take(words.FOLDER_NOUNS):
        is_name = token.quote or name in words.FOLDERS or re.search(r"[._/-]", name)
        return [name.rstrip("/") + "/"] if is_name else None
    if name in words.FOLDERS and (is_inside or token.quote):
        return [f"{name}/"]
    if name == ".env" and cursor.take_word("files"):
        return [".env", ".env.*"]
    cursor.take(words.FILES)
    if name.startswith(".") and name[1:] in words.EXTENSIONS:
        return [f"*{name}"]
    if not is_file_name(name) and not re.search(r"^\.\w|[/*]", name):
        return None
    return [f"*{name}" if name.startswith("_test.") else name]


def is_file_name(name: str) -> bool:
    return name in words.FILE_NAMES or ("." in name and name.rpartition(".")[2] in words.EXTENSIONS)


def _is_path(text: str) -> bool:
    return (
        is_file_name(text) or text in words.FOLDERS or re.fullmatch(r"\.[\w.-]+|[\w.*-]+/[\w.*/-]*", text) is not None
    )


def scope(cursor: Cursor) -> list[str] | None:
    """Paths, or a kind of file such as "docs" or "Python files"."""
    if cursor.token.word not in words.SCOPES or (cursor.rest[1:2] and (cursor.rest[1].word,) in words.FOLDER_NOUNS):
        return paths(cursor)
    patterns = words.SCOPES[cursor.advance().word]
    cursor.take(words.FILES)
    return patterns


def text(cursor: Cursor) -> Banned | None:
    for characters, names in words.CHARACTERS.items():
        if cursor.take(names):
            return Banned(list(characters))
    said_word = cursor.take(words.WORD_NOUNS)
    token = cursor.advance()
    cursor.take(words.TEXT_NOUNS)
    if not token.text.strip() or _is_path(token.text) or token.text.startswith("mcp__"):
        return None
    if said_word or _TRAILER.fullmatch(token.text):
        return Banned([token.text], ignore_case=True) if token.quote or token.text.replace("-", "").isalpha() else None
    if token.text in words.CODE_WORDS:
        return Banned([words.CODE_WORDS[token.text]], is_code=True)
    if _CODE.fullmatch(token.text) or (token.quote == "code" and not token.text.isalpha()):
        # print() stands for any call of print.
        return Banned([token.text.removesuffix(")") if token.text.endswith("()") else token.text], is_code=True)
    return Banned([token.text], ignore_case=True, is_common=len(token.text) < 5) if token.quote == "text" else None
