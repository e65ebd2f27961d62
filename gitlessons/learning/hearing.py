"""Telling a lasting rule from a one-off correction, and both from all else that people type."""

import re

from gitlessons.learning.cues import cue
from gitlessons.learning.evidence import (
    ORDER,
    force,
    has_content,
    is_unmistakable,
    main_clause,
    may_last,
    points_back,
)
from gitlessons.learning.phrasing import rule_at, sequel_at, worded
from gitlessons.learning.sentences import Passage, sentences_of
from gitlessons.learning.syntax import content_words
from gitlessons.model.record import Record

MAX_RULE = 400


class Heard(Record):
    rules: list[str]  # unmistakably lasting, and close to the person's words
    correction: str = ""  # the sentence that corrects, if there is no rule
    # The correction says how to work, so it is a rule if it is said again.
    is_order: bool = False


def hear(prompt: str) -> Heard:
    sentences = sentences_of(prompt)
    rules = [rule for rule in _rules(sentences) if 3 < len(rule) <= MAX_RULE]
    if rules:
        return Heard(list(dict.fromkeys(rules)))
    said = [sentence for sentence in sentences if not sentence.is_question]
    corrections = [sentence for sentence in said if sentence.says("correction")]
    if not corrections:
        return Heard([])
    orders = [
        sentence
        for sentence in said
        if force(main_clause(sentence)) >= ORDER and not sentence.says("once")
    ]
    chosen = (orders or corrections)[0]
    is_order = bool(orders) and may_last(sentences, sentences.index(chosen))
    return Heard([], (worded(chosen) or chosen.trimmed.text)[:MAX_RULE], is_order)


def is_complaint(prompt: str) -> bool:
    """Whether the words say that the agent has gone wrong, and do not only tell it what to do."""
    sentences = sentences_of(prompt)
    starts_with_no = re.match(r"(?i)\W*(?:no+|nope|non|nein|n\u00e3o)\s*[,.!]", prompt)
    if starts_with_no or any(each.says("again", "annoyance", "complaint") for each in sentences):
        return True
    # In a list of rules, one "never" does not say that the others were broken.
    return any(each.says("rebuke") for each in sentences) and len(_rules(sentences)) < 2


def is_plain(rule: str) -> bool:
    return cue("plain").fullmatch(rule.lower().rstrip(".!")) is not None


def _rules(sentences: list[Passage]) -> list[str]:
    said = [at for at, sentence in enumerate(sentences) if has_content(sentence)]
    ranks = {at: _rank(sentences[at], at) for at in said if is_unmistakable(sentences, at)}
    rules: dict[int, str] = {}
    for place, at in enumerate(said):
        rivals = [ranks[other] for other in said[max(place - 1, 0) : place + 2] if other in ranks]
        # A reason, a complaint or an alternative beside a rule is no second rule.
        if at in ranks and (ranks[at] == max(rivals) or _stands_alone(sentences[at])):
            start, rule = rule_at(sentences, at)
            is_next_a_rule = at + 1 in ranks and _stands_alone(sentences[at + 1])
            rules[start] = rule if is_next_a_rule else rule + sequel_at(sentences, at)
    return list(rules.values())


def _rank(sentence: Passage, at: int) -> tuple[bool, int, int]:
    return not points_back(sentence), min(force(main_clause(sentence)), ORDER), -at


def _stands_alone(sentence: Passage) -> bool:
    clause = main_clause(sentence)
    is_firm = clause.has("firm") or (force(clause) >= ORDER and sentence.has("lasting"))
    return is_firm and bool(content_words(clause)) and not clause.has("sequel")
