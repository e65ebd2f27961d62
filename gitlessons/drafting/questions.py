"""One question for a model, and what its answers come to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gitlessons.drafting.claimed import allowed_fields
from gitlessons.drafting.replies import says_whether_rule
from gitlessons.drafting.verifier import Claim, tried
from gitlessons.learning.quotes import is_in, is_long_enough, telling_words
from gitlessons.model.content import Content, Example, without
from gitlessons.model.lesson import Document
from gitlessons.model.passwords import without_passwords
from gitlessons.wording.samples import examples_for
from gitlessons.wording.screening import cleaned

NO_ANSWER = "the model's answer is not the JSON that was asked for"
_NOT_THEIRS = "The `rule` and the `quote` must come from the `words`. Keep close to them."
_TRIES = 3  # one answer and two repairs
_LONGEST = 4000


class Review(NamedTuple):
    """What goes with the words of a review comment. It is redacted already."""

    file: str
    hunk: str
    replies: Sequence[str]
    drew: Sequence[Example]
    merged: Sequence[Example]

    def shown(self) -> Document:
        merged = "".join(example.get("content", "") for example in self.merged)
        parts = {"file": self.file, "hunk": self.hunk, "merged": merged, "replies": self.replies}
        return {key: part for key, part in parts.items() if part}

    def added_to(self, claim: Claim) -> Claim:
        return claim._replace(drew=self.drew, merged=self.merged, is_from_a_review=True)


class Question(NamedTuple):
    words: str
    heading: str = ""
    scope: Sequence[str] = ()
    is_rule: bool = True  # then the words are the rule, and the model does not reword them
    is_prompt: bool = False  # they were typed to an agent, and hold a rule only if it is to last
    review: Review | None = None  # they were typed there instead


class Reading(NamedTuple):
    fields: Content | None  # None if the words hold no rule; without `checks`, for the grammar
    problem: str = ""
    is_answered: bool = True  # if not, `fields` has the words alone

    @property
    def is_left_to_grammar(self) -> bool:
        """The model stated no check, so the words were read without their heading and scope."""
        fields = self.fields or {}
        checks = fields.get("checks")
        return checks is None or (bool(checks) and fields.get("examples") == examples_for(checks))


@dataclass
class Exchange:
    question: Question
    answer: Document | None = None
    tries: int = 0
    faults: list[str] = field(default_factory=list)
    fields: Content | None = None

    @property
    def is_open(self) -> bool:
        return self.tries < _TRIES and (self.answer is None or bool(self.faults))

    def asked(self) -> Document:
        question = self.question
        kind = "prompt" if question.is_prompt else "passage"
        item: Document = {"kind": "rule" if question.is_rule else kind}
        if question.heading:
            item["heading"] = _sent(question.heading)
        if question.scope:
            item["scope"] = list(map(_sent, question.scope))
        item["words"] = _sent(question.words)
        return item | {"kind": "review"} | question.review.shown() if question.review else item

    def item(self) -> Document:
        repair = {"your_answer": self.answer, "faults": self.faults} if self.faults else {}
        return self.asked() | repair

    def is_answered_by(self, answer: Document) -> bool:
        """A whole prompt is no rule, so the model must word one, or say that there is none."""
        return says_whether_rule(answer) or not self.question.is_prompt

    def take(self, answer: Document) -> None:
        self.tries += 1
        self.answer = dict(allowed_fields(answer))
        if not says_whether_rule(answer):
            self.answer["rule"] = cleaned(self.question.words)
        if isinstance(answer.get("quote"), str):
            self.answer["quote"] = answer["quote"]
        claim = self._claim(self.answer)
        if claim is None:
            self.fields, self.faults = None, []
        else:
            self.fields, self.faults, _ = tried(claim)
            if self.question.review and not _is_the_reviewer_s(claim):
                self.fields, self.faults = None, [_NOT_THEIRS]

    def _claim(self, answer: Document) -> Claim | None:
        question, fields = self.question, allowed_fields(answer)
        if fields.get("level") != "ask":  # no check of a model's is left toothless
            fields = without(fields, "level")
        if question.is_rule:
            fields["rule"] = cleaned(question.words)
        elif not cleaned(fields.get("rule", "")).strip():
            return None
        if not question.is_prompt:
            return Claim(fields, question.words, scope=question.scope, heading=question.heading)
        sent, quote = _sent(question.words), answer.get("quote", "")
        if not is_long_enough(quote):
            quote = _source_of(fields["rule"], sent)
        claim = Claim(fields, quote, [sent])
        return question.review.added_to(claim) if question.review else claim

    def reading(self, problem: str) -> Reading:
        """`problem` is why the model is asked no more."""
        if self.answer is None:
            return Reading(Content(rule=cleaned(self.question.words)), problem or NO_ANSWER, False)
        if self.faults:
            return Reading(self.fields, f"the model's answer was turned down: {self.faults[0]}")
        return Reading(self.fields)


def _is_the_reviewer_s(claim: Claim) -> bool:
    """Anyone may have written the hunk, so what comes from there is not even a reminder."""
    said, worded = " ".join(claim.sources or ()), telling_words(str(claim.fields["rule"]))
    return is_in(claim.quote, said) and 3 * len(worded & telling_words(said)) >= len(worded)


def _source_of(rule: str, prompt: str) -> str:
    """For want of a telling quote: the sentence that has most of the rule's words, if one has."""
    wanted = telling_words(rule)
    for sentence in re.split(r"[.!?]\s|\n", prompt):
        if 2 * len(wanted & telling_words(sentence)) > len(wanted):
            return sentence
    return ""


def _sent(text: str) -> str:
    return cleaned(without_passwords(text[: 2 * _LONGEST], only_sure=True))[:_LONGEST]
