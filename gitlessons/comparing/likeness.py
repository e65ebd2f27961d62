"""How alike two rules are in their letters."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import chain

from gitlessons.model.sameness import normalised
from gitlessons.wording.lexicon import CJK, LATIN, words_of


def likeness(a: str, b: str) -> float:
    """From 0 to 1: the cosine of their sets of letter groups."""
    mine, theirs = _groups(a), _groups(b)
    return _cosine(len(mine & theirs), len(mine), len(theirs))


def _cosine(shared: int, size: int, other_size: int) -> float:
    return shared / math.sqrt(size * other_size or 1)


class Wordings:
    """Rules filed by their letter groups, to find those most like one among many."""

    def __init__(self) -> None:
        self._unfiled: list[str] = []
        self._sizes: list[int] = []
        self._having: dict[str, list[int]] = defaultdict(list)

    def add(self, rule: str) -> None:
        self._unfiled.append(rule)

    def nearest_first(self, rule: str) -> list[int]:
        """The rules' places, in the order of their `likeness`."""
        self._file()
        groups = _groups(rule)
        shared = Counter(chain.from_iterable(self._having[group] for group in groups))
        size = len(groups)
        scores = [_cosine(shared.get(at, 0), size, theirs) for at, theirs in enumerate(self._sizes)]
        return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)

    def _file(self) -> None:
        for groups in map(_groups, self._unfiled):
            for group in groups:
                self._having[group].append(len(self._sizes))
            self._sizes.append(len(groups))
        self._unfiled = []


@lru_cache(maxsize=4096)
def _groups(rule: str) -> frozenset[str]:
    text = f" {normalised(rule)} "
    size = 2 if re.search(f"[{CJK}]", text) else 3
    return frozenset(text[at : at + size] for at in range(len(text) - size + 1))


def nearest_first(rule: str, others: list[str]) -> list[str]:
    return sorted(others, key=lambda other: -likeness(rule, other))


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
