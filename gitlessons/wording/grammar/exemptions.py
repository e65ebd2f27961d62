"""Telling an exception from a reason, where the vocabulary knows the words of neither.

A reason tells of harm, or of what the rule is about. An exception sets some cases apart.
"""

import re
from itertools import pairwise

from gitlessons.wording.grammar.accounting import Account
from gitlessons.wording.grammar.clause import HOSTS, Clause, Phrase
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.standing import spoken
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known

_SETS_APART = (
    r"\b(?:(?:is|are|it's|that's) (?:different|special|excepted|free to|up to you|your call)|"
    r"another (?:matter|story)|is a different|(?:special|one|only) case|"
    r"\w+s (?:don't|do not) need|no \w+ needed for|"
    r"(?:\w+n't|not) (?:count|mind|care|matter)|"
    r"gets? (?:a (?:free )?pass|to)|(?:nobody|no one) (?:minds|cares)|waived|excused|"
    r"(?:as|what|whatever|wherever|all) (?:you|they) (?:like|want|please|wish)|anything goes|"
    r"go for it|go wild|knock yourself out|no big deal|harmless|bother for)\b"
)
_GOES_STRAIGHT = r"\b(?:go|goes|land|lands|push|commit|merge)\b.*\b(?:straight|direct|directly)\b.*"
_MAY_GO = r"\b(?:can|may|could)(?: still| just)?(?:$| (?:go|land|merge|stay|do)\b.*)"


def exempts(clause: Clause, account: Account) -> bool:
    if clause.verbs == {"read"} or _names_another(clause, account):
        return False
    said = spoken(clause.tokens)
    is_placed = any(each.role in ("for", "in") for each in clause.fronted)  # "for typos, just push"
    if is_placed or re.search(_SETS_APART, said):
        return True
    found = re.search(_MAY_GO, said) or re.search(_GOES_STRAIGHT, said)
    claim = found[0] if found else _said_of_a_class(clause, account)
    stakes = tuple(known("stakes"))
    return bool(claim) and not any(word.startswith(stakes) for word in claim.split())


def _names_another(clause: Clause, account: Account) -> bool:
    """A file may be a case that is set apart, and not something to use instead."""
    named = (token for token in Phrase(clause.tokens).things if token.is_spelled)
    others = (token for token in named if not paths(token))
    return not all(map(account.shows, others))


def _said_of_a_class(clause: Clause, account: Account) -> str:
    """As in "hotfixes jump the queue". "Changes go through a PR" says what to do instead."""
    is_a_sentence = clause.opener in (".", ";", "yet", "(")
    if not is_a_sentence or clause.tokens[0].has("filler") or clause.is_order:
        return ""
    ways = (token for phrase in clause.of("with", "from", "in") for token in phrase.tokens)
    names_a_way = any(not account.shows(way) for way in ways)
    names_a_way |= any(token.word.startswith(("belong", "live")) for token in clause.tokens)
    if names_a_way or clause.has("use", "request", "new", "it", "generated"):
        return ""
    if clause.tokens[0].has("push", "commit") or any(t.word in ("us", "me") for t in clause.tokens):
        return ""  # it tells what the deed leads to
    for at, (noun, verb) in enumerate(pairwise(clause.tokens[:4])):
        if _is_plural_subject(noun, verb):
            return spoken(clause.tokens[at:])
    return ""


def _is_plural_subject(noun: Token, verb: Token) -> bool:
    is_plural = re.fullmatch(r"[a-z-]{2,}[^s']s", noun.word)
    return bool(is_plural) and not verb.has("filler", "and", "or", *HOSTS)
