"""A cheap test that spares most rules the grammar, which takes a millisecond for each."""

import re
from functools import cache, lru_cache

from gitlessons.wording.lexicon import LATIN, phrases_tagged

ORDERS = ("use", "run", "only")  # tags of the vocabulary


@lru_cache(maxsize=4096)
def may_give_an_order(text: str) -> bool:
    if not text.isascii():
        return True
    words = _words_in(text)
    return any(phrase <= words for word in words for phrase in _phrases().get(word, []))


@cache
def _phrases() -> dict[str, list[set[str]]]:
    """Those with one of the tags, each filed under one of its words."""
    found: dict[str, list[set[str]]] = {}
    for language in ("shared", *LATIN):
        for phrase in phrases_tagged(language, ORDERS):
            if words := _words_in(" ".join(phrase)):
                found.setdefault(min(words), []).append(words)
    return found


def _words_in(text: str) -> set[str]:
    """With their letters sorted, since the grammar forgives two that are the wrong way round."""
    return set(map(_sorted_letters, re.findall("[a-z]+", text.lower())))


@lru_cache(maxsize=4096)
def _sorted_letters(word: str) -> str:
    return "".join(sorted(word))
