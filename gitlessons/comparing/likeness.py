"""How alike two rules are in their letters."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from gitlessons.model.sameness import normalised
from gitlessons.wording.lexicon import CJK, LATIN, words_of

_Other = TypeVar("_Other")
_MOST_LOOKED_UP = 1000  # places, for one rule


def likeness(a: str, b: str) -> float:
    """From 0 to 1: the cosine of their sets of letter groups."""
    mine, theirs = _groups(a), _groups(b)
    return len(mine & theirs) / math.sqrt(len(mine) * len(theirs) or 1)


def nearest_first(
    rule: str, others: Iterable[_Other], words: Callable[[_Other], str] = str
) -> list[_Other]:
    return sorted(others, key=lambda other: -likeness(rule, words(other)))


class Wordings:
    """Rules filed by their letter groups, so that few of them need be held against another."""

    def __init__(self) -> None:
        self._rules: list[str] = []
        self._filed = 0
        self._having: dict[str, list[int]] = defaultdict(list)

    def add(self, rule: str) -> None:
        self._rules.append(rule)

    def sharing_rare_groups(self, rule: str) -> list[int]:
        """Places of rules, from the one that shares most. It takes no longer among many rules."""
        self._file()
        shared: Counter[int] = Counter()
        room = _MOST_LOOKED_UP
        for places in sorted((self._having[group] for group in sorted(_groups(rule))), key=len):
            shared.update(places[:room])
            room -= len(places)
            if room <= 0:
                break
        return [place for place, _ in shared.most_common()]

    def _file(self) -> None:
        for place in range(self._filed, len(self._rules)):
            for group in _groups(self._rules[place]):
                self._having[group].append(place)
        self._filed = len(self._rules)


@lru_cache(maxsize=4096)
def _groups(rule: str) -> frozenset[str]:
    text = f" {normalised(rule)} "
    size = 2 if re.search(f"[{CJK}]", text) else 3
    return frozenset(text[at : at + size] for at in range(len(text) - size + 1))


@lru_cache(maxsize=4096)
def language(rule: str) -> str:
    """A guess: the script or, for Latin letters, the vocabulary that knows most of the words."""
    if re.search("[\u3040-\u30ff]", rule):
        return "HIRAGANA"
    scripts = (unicodedata.name(letter, "LATIN").split()[0] for letter in rule if letter.isalpha())
    for script in scripts:
        if script != "LATIN":
            return script
    words = normalised(rule).split()
    return max(LATIN, key=lambda name: sum((word,) in words_of(name) for word in words))
