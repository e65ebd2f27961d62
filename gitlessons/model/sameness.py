"""What makes two wordings the same rule.

Proposing, importing, hearing and comparing all go by this.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

_QUOTES = '[`"\u201c\u201d]'
_EMPHASIS = r"(?<![\w/*])\*\*(?=\w)([^*]*[\w`.!])\*\*(?![\w/])"
_NAME = r"^-|[/_]|\.\w"  # a flag, a path or an identifier
_POLITE_START = r"^(?:(?:please|pls|always|you|we|should|must(?! not)) )+"
_POLITE_END = r"(?: (?:please|pls|again|ever))+$"
_NEGATION = r"^(?:never|don'?t|do not|must not)(?: ever)? "
_ARTICLES = ("a", "an", "the")


def is_same_rule(a: str, b: str) -> bool:
    return rule_key(a) == rule_key(b)


def same_rules(rule: str, others: Iterable[str]) -> Iterator[str]:
    """Those of `others`. Most lack the rule's longest word, which is far quicker to tell."""
    words = [word for word in rule_key(rule).split() if word != "never" and word.isalpha()]
    longest = max(words, key=len, default="")
    return (each for each in others if longest in each.casefold() and is_same_rule(rule, each))


@lru_cache(maxsize=4096)
def rule_key(rule: str) -> str:
    """Equal for any case, quoting, punctuation and politeness.

    Order and negation count: "always" is not "never".
    """
    text = normalised(re.sub(_EMPHASIS, r"\1", rule))
    text = re.sub(_POLITE_START, "", text)
    text = re.sub(_POLITE_END, "", text)
    *words, last = re.sub(_NEGATION, "never ", text).split(" ")
    return " ".join([*(word for word in words if word not in _ARTICLES), last])


def normalised(rule: str) -> str:
    """Marks inside a word stay, since `*.env` is not `.env`.

    So does the case of a name: -d is not -D.
    """
    text = unicodedata.normalize("NFKC", rule).replace("\u2019", "'")
    words = (word.rstrip(".,;:!\u3002") or word for word in re.sub(_QUOTES, "", text).split())
    return " ".join(map(_folded, words))


def _folded(word: str) -> str:
    return word if re.search(_NAME, word) else word.casefold()
