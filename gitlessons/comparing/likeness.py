"""How alike two rules are in their letters."""

import math
import re
import unicodedata
from functools import lru_cache

from gitlessons.model.sameness import normalised
from gitlessons.wording.lexicon import CJK, LATIN, words_of


def likeness(a: str, b: str) -> float:
    """From 0 to 1: the cosine of their sets of letter groups."""
    mine, theirs = _groups(a), _groups(b)
    return len(mine & theirs) / math.sqrt(len(mine) * len(theirs) or 1)


@lru_cache(maxsize=4096)
def _groups(rule: str) -> frozenset[str]:
    text = f" {normalised(rule)} "
    size = 2 if re.search(f"[{CJK}]", text) else 3
    return frozenset(text[at : at + size] for at in range(len(text) - size + 1))


def nearest_first(rule: str, others: list[str]) -> list[str]:
    return sorted(others, key=lambda other: -likeness(rule, other))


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
