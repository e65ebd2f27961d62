"""The vocabulary files, loaded. vocabulary/README.md explains their tags."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from gitlessons.model.lesson import Document

LATIN = ("en", "es", "pt", "fr", "de")
CJK = "\u3001\u3040-\u30ff\u3400-\u9fff"

Words = tuple[str, ...]


class Entry(NamedTuple):
    tags: frozenset[str]
    means: Document  # for a phrase that stands for a thing: by kind, the thing


NO_ENTRY = Entry(frozenset(), {})
Lexicon = dict[Words, Entry]


@cache
def _file(name: str) -> Document:
    path = Path(__file__).parent / "vocabulary" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def things() -> Document:
    return _file("things")


@cache
def known(name: str, table: str = "") -> frozenset[str]:
    """One of the lists of words in things.toml."""
    return frozenset((things()[table] if table else things())[name].split())


def listed(name: str) -> list[str]:
    return list(things()[name].split())


@cache
def words_of(language: str) -> Lexicon:
    found: Lexicon = {}
    data = _file(language)
    # A form that is spelled out wins over one that an ending happens to make, as "setting" does.
    for spelled_out in (False, True):
        for tags, text in data["words"].items():
            for phrase in _phrases(text, data.get("endings", ""), spelled_out):
                found[phrase] = Entry(frozenset(tags.split()), {})
    return {tuple(map(_unaccented, phrase)): entry for phrase, entry in found.items()} | found


def phrases_tagged(language: str, wanted: tuple[str, ...]) -> Iterator[Words]:
    """At least those that have one of these tags in `words_of`, for a fraction of its work."""
    data = _file(language)
    for tags, text in data["words"].items():
        if not set(tags.split()).isdisjoint(wanted):
            for phrase in _phrases(text, data.get("endings", "")):
                yield from (phrase, tuple(map(_unaccented, phrase)))


@cache
def lexicon(language: str) -> Lexicon:
    found = words_of("shared") | words_of(language)
    for kind, say, thing in _meanings():
        for phrase in _phrases(say, things()["endings"]):
            tags, means = found.get(phrase, NO_ENTRY)
            found[phrase] = Entry(tags - {"filler"}, means | {kind: thing})
    return found


def _meanings() -> Iterator[tuple[str, str, object]]:
    yield from (("commands", say, _lines(lines)) for lines, say in things()["commands"].items())
    yield from (("suite", suite["say"], _lines(suite["commands"])) for suite in things()["suites"])
    yield from (("tools", say, names.split()) for names, say in things()["tools_named"].items())
    yield from (("paths", say, patterns.split()) for patterns, say in things()["paths"].items())
    yield from (("text", text["say"], text) for text in things()["texts"])
    yield from (
        ("convention", convention["say"], convention) for convention in things()["conventions"]
    )


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("|")]


def _phrases(text: str, endings: str, spelled_out: bool | None = None) -> Iterator[Words]:
    for phrase in text.split(","):
        if spelled_out in (None, "~" not in phrase):
            words = re.findall(rf"`[^`]+`|[{CJK}]|[^\s{CJK}]+", phrase)
            yield from product(*(_spellings(word, endings) for word in words))


def _spellings(word: str, endings: str) -> set[str]:
    return _forms(word[:-1], endings) if word.endswith("~") else {word}


def _forms(stem: str, endings: str) -> set[str]:
    """With the final e dropped or the final letter doubled too.

    The forms that no one writes do no harm.
    """
    stems = (stem, stem.removesuffix("e"), stem + stem[-1])
    forms = {stem}
    for ending in endings.split():
        starts = stems if ending[0] in "aeiou" else (stem,)
        forms.update(start + ending for start in starts)
    return forms


def _unaccented(word: str) -> str:
    plain = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
    return plain if len(plain) == len(word) else word
