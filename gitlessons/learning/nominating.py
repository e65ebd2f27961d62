"""A wide, cheap net for prompts that may hold a lasting rule, which a model then reads."""

import re
from functools import cache

from gitlessons.learning.cues import phrases, table
from gitlessons.learning.hearing import hear
from gitlessons.learning.sentences import Passage, sentences_of

_LONGEST_REMARK = 600  # characters of the person's own words
_LONGEST_NOTE = 1500  # of a longer text only the ends count
_ENDS = 2  # sentences
_PLAIN_LETTERS = str.maketrans("áàâãäçéèêíîñóôõöúùûü", "aaaaaceeeiinoooouuuu", "'")
_WORD = re.compile(r"\w+(?:[.-]\w+)*")
# "Don't touch anything" holds the agent back for now. It cannot last.
_HOLDING_BACK = re.compile(r" \^ (?:dont|do not) \w+ anything (?:yet |else |for now )?")


def is_nominated(prompt: str) -> bool:
    """Also true of a prompt whose rule is unmistakable."""
    return has_sign_of_a_rule(prompt) or bool(hear(prompt).rules)


def has_sign_of_a_rule(prompt: str) -> bool:
    sentences = sentences_of(prompt)
    length = sum(len(sentence.text) for sentence in sentences)
    if length > _LONGEST_NOTE:
        sentences = sentences[:_ENDS] + sentences[-_ENDS:]
    clauses = [part for sentence in sentences for part in sentence.parts]
    stated = [part for sentence in sentences for part in _statements(sentence)]
    is_short = length <= _LONGEST_REMARK
    return _shows("plain", clauses) or (is_short and _shows("faint", stated))


def _statements(sentence: Passage) -> list[Passage]:
    """A question may come after one, as in "we use pnpm, why is this here?"."""
    if not sentence.is_question:
        return sentence.parts
    return [part for part in sentence.parts[:-1] if not part.unopened.has("question")]


def _shows(kind: str, clauses: list[Passage]) -> bool:
    spelled = (_spelled(clause.unopened) for clause in clauses)
    text = "".join(each for each in spelled if not _HOLDING_BACK.fullmatch(each))
    for language, signs in table("signs", kind).items():
        needles = phrases(signs) if language == "unspaced" else map(_needle, phrases(signs))
        if any(needle in text for needle in needles):
            return True
    return False


def _spelled(clause: Passage) -> str:
    """As the signs are: " ^ dont push to main "."""
    said = _WORD.findall(clause.masked.translate(_PLAIN_LETTERS))
    mended = [_slips().get(word, word) for word in said]
    if " ".join(mended[:2]) in phrases(table("signs", "typing")["idioms"]):
        return f" {' '.join(mended[2:])} "
    return f" ^ {' '.join(mended)} "


def _needle(sign: str) -> str:
    spaced = sign.replace("^", "^ ")
    return f" {spaced[:-1]}" if sign.endswith("*") else f" {spaced} "


@cache
def _slips() -> dict[str, str]:
    """Each word with a letter left out, doubled or swapped with the next, but for its first."""
    typing = table("signs", "typing")
    meant = {}
    for word in typing["mended"].split():
        for at in range(1, len(word)):
            start, letter, rest = word[:at], word[at], word[at + 1 :]
            meant[start + rest] = word
            meant[start + letter * 2 + rest] = word
            meant[start + rest[:1] + letter + rest[1:]] = word
    for word in (*typing["mended"].split(), *typing["words"].split()):
        meant.pop(word, None)
    return meant
