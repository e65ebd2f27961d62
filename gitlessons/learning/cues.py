"""The patterns of cues.toml, and the lists of the other TOML files.

They are read from tables.json, so after changing one, run: make docs
"""

import os
import re
from collections.abc import Iterator
from functools import cache, lru_cache

from gitlessons.startup import quick_json

_UNSPACED = ("zh", "ja")
_OPTIONAL = re.compile(r"\\\w|\[[^\]]*\]|\(.*\)|\{[^}]*\}|.[?*]")
_BRACKETS = re.compile(r"\\.|\[[^\]]*\]|[(|]|\)[?*{]?")
_INNERMOST = re.compile(r"\\.|\[[^\]]*\]|\([^()\[\\]*\)")
_LITERAL = re.compile(r"[\w' ]+")


@cache
def _files() -> dict[str, dict[str, dict[str, str]]]:
    with open(os.path.join(os.path.dirname(__file__), "tables.json"), "rb") as file:
        return dict(quick_json.loads(file.read()))


def _file(name: str) -> dict[str, dict[str, str]]:
    return _files()[name]


def table(file: str, name: str) -> dict[str, str]:
    return _file(file)[name]


@cache
def words(name: str, group: str = "en") -> frozenset[str]:
    return frozenset(_file("words")[group][name].split())


@cache
def phrases(text: str) -> list[str]:
    return re.split(r",\s+", text.strip()) if text else []


@cache
def cue(name: str) -> re.Pattern[str]:
    """A whole table as one pattern, without regard to the edges of words."""
    choices = [choice for text in _file("cues")[name].values() for choice in phrases(text)]
    return re.compile("|".join(choices))


def language_of(text: str) -> str:
    foreign = [letter for letter in text if not letter.isascii()]
    if any("\u3040" <= letter <= "\u30ff" for letter in foreign):
        return "ja"
    if sum("\u4e00" <= letter <= "\u9fff" for letter in foreign) > len(text) / 10:
        return "zh"
    said = {*re.findall(r"\w+", text), *foreign}
    return max(_file("words")["common"], key=lambda language: len(said & words(language, "common")))


@cache
def _keyed(name: str, language: str) -> list[tuple[str, str]]:
    """Each pattern, after some text that any match has.

    Compiling them all would take most of a hook's time.
    """
    choices = phrases(_file("cues")[name].get(language, ""))
    return [(_key(choice), choice) for choice in choices]


@cache
def _needed(choice: str) -> list[list[str]]:
    """For each group that a match must pass through, some text of each of its alternatives."""
    groups, depth, start = [], 0, 0
    for mark in _BRACKETS.finditer(choice):
        start = mark.start() if depth == 0 else start
        if mark[0] == "(":
            depth += 1
        elif mark[0].startswith(")"):
            depth -= 1
        if depth == 0 and mark[0] == "|":
            return []
        if depth == 0 and mark[0] == ")" and choice.startswith("(?:", start):
            groups.append(choice[start + 3 : mark.start()])
    return [list(map(_key, _flat(group).split("|"))) for group in groups]


def _flat(pattern: str) -> str:
    """With a dot for each group in it."""
    while (flatter := _INNERMOST.sub(".", pattern)) != pattern:
        pattern = flatter
    return pattern


def _key(pattern: str) -> str:
    return max(_LITERAL.findall(_OPTIONAL.sub("|", pattern)), key=len, default="")


@cache
def _compiled(choice: str, language: str) -> re.Pattern[str]:
    return re.compile(choice if language in _UNSPACED else rf"(?<!\w){choice}(?!\w)")


def _has_one_of(text: str, alternatives: list[str]) -> bool:
    return any(word in text for word in alternatives)


def matches(name: str, text: str, language: str) -> Iterator[re.Match[str]]:
    for key, choice in _keyed(name, language):
        if key in text and all(_has_one_of(text, group) for group in _needed(choice)):
            yield from _compiled(choice, language).finditer(text)


@lru_cache(maxsize=4096)
def has(name: str, text: str, language: str) -> bool:
    return any(matches(name, text, language))
