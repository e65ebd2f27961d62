"""Whether a reading accounts for every word that it was read from.

A word is used if the checks show it, or would be different without it. The readers take what they
know from a clause and pass over the rest, since this is where the rest is noticed.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gitlessons.wording.grammar.clause import HOSTS, POLARITIES, TIMES, Checks, Clause, Phrase
from gitlessons.wording.grammar.paths import language, paths
from gitlessons.wording.grammar.things import is_deed, is_thing
from gitlessons.wording.grammar.token import Token

_NOUNS = ("file", "tool", "mcp", "branch", "reply", "message", "request", "root", "shipped")
_BETWEEN_ITEMS = ("or", "and", "comma", *HOSTS, *TIMES, *POLARITIES)


class Reading(NamedTuple):
    checks: Checks
    clauses: list[Clause]
    explained: Sequence[Token] = ()  # words that its reader understood, though no check shows them
    asks: bool = False  # a person may permit the action


class Account:
    def __init__(self, reading: Reading, without: Callable[[Token], list[Reading]]) -> None:
        """`without` reads the rule again, with one word left out."""
        self.reading = reading
        self._without = without
        self._values = set(_values(reading.checks))
        self._shown = _stems(text for text in self._values if " " not in text)
        self._explained = {token.at for token in reading.explained}

    def is_complete(self) -> bool:
        return all(map(self.covers_clause, self.reading.clauses))

    def covers_clause(self, clause: Clause) -> bool:
        return self.covers(clause.tokens) and all(self.covers(p.tokens) for p in clause.set_off)

    def covers(self, tokens: list[Token]) -> bool:
        return all(map(self._covers_item, _items(tokens)))

    def uses(self, token: Token) -> bool:
        if self.shows(token):
            return True
        if Phrase([token]).loose:
            return False
        return all(other.checks != self.reading.checks for other in self._without(token))

    def shows(self, token: Token) -> bool:
        spellings = ([token.text], language(token), token.means.get("commands", []))
        is_spelled = any(words and _stems(words) <= self._shown for words in spellings)
        is_kind = any(token.has(*check) for check in self.reading.checks)  # "replies"
        is_whole = not self._values.isdisjoint((token.text, token.text.removesuffix(")")))
        return is_whole or is_spelled or is_kind

    def _covers_item(self, item: list[Token]) -> bool:
        telling = [token for token in item if tells(token) and token.at not in self._explained]
        unused = Phrase([token for token in telling if not self.uses(token)])
        names = [token for token in telling if token.is_spelled]
        named = [token for token in names if is_thing(token) or not token.tags]
        if any(token.is_spelled and not token.has("typed") for token in unused.things):
            return False
        if unused.has("typed") or any(map(_qualifies, unused.tokens)):
            return any(_names_what_is_described(token, Phrase(item)) for token in named)
        # Beside a name, a noun only says what it is, as in "the `legacy/` package".
        return bool(named) or not unused.tokens


def tells(token: Token) -> bool:
    """Whether a rule says less without it. The readers answer for verbs and small words."""
    is_noun = token.has(*_NOUNS) and not token.has("any")
    return is_noun or is_thing(token) or _qualifies(token)


def _qualifies(token: Token) -> bool:
    is_of_age = token.has("existing")
    return is_of_age or bool(Phrase([token]).loose)


def _names_what_is_described(token: Token, item: Phrase) -> bool:
    """As in "deploys (`fly deploy`)" and "private keys (`*.pem`)"."""
    if not token.aside:
        return False
    if paths(token):
        return item.has("file", "folder")
    return is_deed(token)


def _items(tokens: list[Token]) -> Iterator[list[Token]]:
    for is_between, run in groupby(tokens, lambda token: token.has(*_BETWEEN_ITEMS)):
        if not is_between:
            yield list(run)


def _stems(texts: Iterable[str]) -> set[str]:
    words = re.findall(r"[\w-]+|[^\w\s/.*]", " ".join(texts).lower())
    return {word.removesuffix("s") for word in words}


def _values(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _values(item)
    elif not isinstance(value, bool):
        yield str(value)
