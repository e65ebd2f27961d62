"""Telling a lasting rule from a one-off correction, and both from everything else that people type."""

import re
from itertools import pairwise
from typing import NamedTuple

from gitlessons.learning.cues import cue, has

MAX_PROMPT = 20_000  # of a longer prompt only this much of each end is heard, since the middle is pasted
MAX_RULE = 400
_MOST_RULES = 3

_PASTED = re.compile(
    r"""(?sx) <([a-z][\w-]*)(?:\ [^>\n]*)?>.*?</\1> | ```.*?(?:```|\Z)
    | \[(?:Request\ interrupted|Image|Pasted)[^\]\n]*\]
    | \"\"\".*?\"\"\"
    | (?m:^(?:>|\ {4}|\t|\d{4}-\d\d-\d\d|\[?\d\d:\d\d|npm\ (?:ERR|WARN)|Traceback|\$\ |[+@\#/]{1,3}\ |\[\w+\]
      | (?:\w{0,40}(?:Error|Warning|Exception)|ERROR|WARN\w*|FATAL|INFO)[:\ \[]
      | (?:error|warning|fatal|hint|remote)[:\[] | \S{1,200}:\d+[:\ ])[^\n]*)
    """
)
# What follows such a line is there to be worked on, not obeyed.
_HANDS_OVER = re.compile(
    r"(?is)(\b(?:translate|summari[sz]e|proofread|rewrite|reword|review|says?|said|wrote|reads|output|log|email|text|copy|"
    r"message|comment|ticket|readme|docs?|draft|prompt)\b[^\n:]{0,60}):\s*\n.*"
)
_QUOTED = re.compile(r"`[^`\n]*`|\"[^\"\n]*\"|\u201c[^\u201d\n]*\u201d|\u300c[^\u300d\n]*\u300d|(?<!\w)'[^'\n]+'(?!\w)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[\u3002\uff01\uff1f])|\n+")
_CLAUSE_END = re.compile(r"[,;:\uff0c\uff1a\u3001\u2014]\s*| - | (?:so|and|but) ")
_PRONOUN = re.compile(r"\b(?:it|them|that|those|this)\W*(?:$|,|again|in |ever)")
_EDGES = " \t,;:.!-*\u2014\uff0c\uff1a\u3001\u3002\uff01"


class Heard(NamedTuple):
    rules: list[str]  # lasting, and close to the person's words
    correction: str = ""  # the sentence that corrects, if there is no rule
    is_order: bool = False  # the correction says what to do, and nothing limits it to the task at hand


class _Sentence(NamedTuple):
    text: str
    masked: str  # in lower case, of the same length, with what is quoted blotted out

    def says(self, name: str) -> bool:
        return any(has(name, clause) for clause in (self.masked, *self.clauses))

    @property
    def clauses(self) -> list[str]:
        plain = self.without("lasting", "again").masked
        return [_unopened(clause) for clause in (plain, *_CLAUSE_END.split(plain)) if clause]

    def without(self, *names: str) -> "_Sentence":
        text, masked = self
        for name in names:
            for found in reversed(list(cue(name, masked.isascii()).finditer(masked))):
                text, masked = (each[: found.start()] + each[found.end() :] for each in (text, masked))
        return _Sentence(text, masked)

    @property
    def is_question(self) -> bool:
        asks = self.masked.rstrip().endswith(("?", "\uff1f")) or has("question", self.masked.strip())
        is_request = re.match(r"(?:can|could|would|will) (?:you|we agree)", self.masked) or has("again", self.masked)
        return asks and not is_request


def hear(prompt: str) -> Heard:
    sentences = [sentence for sentence in _sentences(prompt) if not sentence.is_question]
    lasts = any(sentence.says("lasting") or sentence.says("again") for sentence in sentences)
    chosen = [at for at, sentence in enumerate(sentences) if _is_rule(sentence)]
    chosen = chosen or (_what_lasts(sentences) if lasts else _what_is_widened(sentences))
    rules = [rule for at in chosen if 3 < len(rule := _worded(sentences, at)) <= MAX_RULE]
    if rules:
        return Heard(list(dict.fromkeys(rules))[:_MOST_RULES])
    corrections = [
        sentence for sentence in sentences if has("correction", sentence.masked) or sentence.says("correction")
    ]
    orders = [sentence for sentence in sentences if sentence.says("order") and not sentence.says("once")]
    if not corrections:
        return Heard([])
    return Heard([], _tidy((orders or corrections)[0])[:MAX_RULE], is_order=bool(orders))


def own_words(prompt: str) -> str:
    """Without what was pasted or quoted at length, and what a client added."""
    ends = prompt if len(prompt) <= 2 * MAX_PROMPT else f"{prompt[:MAX_PROMPT]}\n{prompt[-MAX_PROMPT:]}"
    return _HANDS_OVER.sub(r"\1", _PASTED.sub("\n", ends.replace("\r\n", "\n"))).strip()


def _sentences(prompt: str) -> list[_Sentence]:
    text = re.sub(r"(?i)(every)\. (single)\. (time)", r"\1 \2 \3", own_words(prompt).replace("\u2019", "'"))
    lowered = "".join(letter.lower()[0] for letter in text) if not text.isascii() else text.lower()
    masked = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), lowered)
    starts = [0, *(found.end() for found in _SENTENCE_END.finditer(masked))]
    spans = zip(starts, [*starts[1:], len(text)], strict=True)
    return [_Sentence(text[a:b].rstrip(), masked[a:b].rstrip()) for a, b in spans if text[a:b].strip()][:200]


def _unopened(clause: str) -> str:
    clause = clause.lstrip(_EDGES)
    while (found := cue("opener").match(clause)) and not re.match(r"no \w", clause):
        clause = clause[found.end() :].lstrip(_EDGES)
    return clause


def _is_rule(sentence: _Sentence) -> bool:
    lasts = sentence.says("lasting") or sentence.says("again")
    if sentence.says("once") and not lasts and not has("wide", sentence.masked):
        return False
    has_content = _has_content(sentence)
    return has_content and (sentence.says("firm") or (sentence.says("order") and (lasts or _is_wide(sentence))))


def _is_wide(sentence: _Sentence) -> bool:
    return sentence.says("wide") and (_opens_with_order(sentence) or "only" in sentence.masked.split())


def _opens_with_order(sentence: _Sentence) -> bool:
    """In "our users never go anywhere" the word that could give an order gives none."""
    return any(cue("order", each.isascii()).match(each) or not each.isascii() for each in sentence.clauses)


def _has_content(sentence: _Sentence) -> bool:
    left = _unopened(sentence.without("lasting", "again").masked).strip(_EDGES)
    return len(left.split()) > 1 or (len(left) > 3 and not left.isascii())


def _what_lasts(sentences: list[_Sentence]) -> list[int]:
    """The sign that something lasts may have a sentence of its own: "That goes for all sessions"."""
    marked = next(at for at, sentence in enumerate(sentences) if sentence.says("lasting") or sentence.says("again"))
    nearest = sorted(range(len(sentences)), key=lambda at: abs(at - marked))[:3]
    usable = [at for at in nearest if _has_content(sentences[at]) and not sentences[at].without("lasting").says("once")]
    is_sure = sentences[marked].says("lasting") or re.search("told|said|agreed|over this", sentences[marked].masked)
    orders = [at for at in usable if sentences[at].says("order") or (is_sure and at == marked)]
    return (orders or (usable if is_sure else []))[:1]


def _what_is_widened(sentences: list[_Sentence]) -> list[int]:
    """So may the sign that it holds everywhere: "Not here, not anywhere"."""
    pairs = enumerate(pairwise(sentences))
    return [at for at, (a, b) in pairs if _opens_with_order(a) and b.says("wide") and not a.says("once")][:1]


def _worded(sentences: list[_Sentence], at: int) -> str:
    """A rule that says "it" needs the sentence before."""
    own = _tidy(sentences[at])
    refers_back = at > 0 and _PRONOUN.search(sentences[at].masked) and len(own.split()) < 14 and "," not in own[:40]
    return f"{sentences[at - 1].text.strip()} {own}" if refers_back and len(sentences[at - 1].text) < 120 else own


def _tidy(sentence: _Sentence) -> str:
    # "You keep doing x" would turn into its opposite without its opening.
    is_complaint = re.search(
        r"\byou (?:keep|always|constantly|still)|again with|tired of|sick of|time you", sentence.masked
    )
    text, masked = sentence.without("lasting", *([] if is_complaint else ["again"]))
    rule = " ".join(text[len(masked) - len(_unopened(masked)) :].split()).strip(_EDGES + "?")
    rule = re.sub(r"\s+([,;:])|(?:,\s*)+(?=,)", lambda mark: mark[1] or "", rule)
    return (
        rule[0].upper() + rule[1:]
        if re.match(r"[a-z]+ ", rule) and has("order", rule.lower().partition(" ")[0])
        else rule
    )
