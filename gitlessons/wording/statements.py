"""The several rules of one paragraph, each with the sentences that it needs."""

import re

from gitlessons.wording.orders import bare, gives_rule, starts_with_condition
from gitlessons.wording.passages import LEAD, Context, Passage, sentences_in

_POINTS_BACK = (
    r"(?i)\b(?:it|them|they|their|these|those|this(?! repo| project)|that one|one(?=[.,])|"
    r"there|instead(?! of)|otherwise|such|except|exceptions?|unless asked to|directly|by hand|"
    r"manually)\b"
    r"|^\W*(?:but|then|so|or|and|if|only|unless|for example|in particular|see)\b"
)
_BAN = r"(?i)\b(?:never|not|don't|avoid|no)\b"
_CHOICE = r"(?i)^\W*(?:always |only )?(?:use|prefer)\b"
_LABEL = r"(\W*(?:\*\*[^*]{1,60}\*\*\s*[:\u2013\u2014-]|\*\*[^*]{1,60}:\*\*|[^:`.]{1,40}:))\s+(.+)"


def label_apart(text: str) -> tuple[str, str]:
    """As in "**Frontend**: no classes". Without a label, the first is empty."""
    found = re.fullmatch(_LABEL, text)
    return (found[1].rstrip(" \u2013\u2014-"), found[2]) if found else ("", text)


def statements_in(passage: Passage) -> list[Passage]:
    """What the paragraph opens with, as in "When releasing, ...", stands over all of it."""
    first, *others = _groups(sentences_in(passage.text)) or [passage.text]
    opening = _opening(first)
    contexts = [*passage.contexts, Context(opening, LEAD)] if opening else passage.contexts
    later = (passage._replace(text=text, contexts=contexts) for text in others)
    return [passage._replace(text=first), *later]


def _groups(sentences: list[str]) -> list[str]:
    """A description stays with its rule, since it may hold the reason or an exception."""
    groups: list[str] = []
    for sentence in sentences:
        if groups and not _starts_another(sentence, groups[-1]):
            groups[-1] += f" {sentence}"
        else:
            groups.append(sentence)
    return groups


def _starts_another(sentence: str, before: str) -> bool:
    if not gives_rule(sentence) or re.search(_POINTS_BACK, bare(sentence)):
        return False
    return gives_rule(before) and not _are_two_sides(bare(before), bare(sentence))


def _are_two_sides(first: str, second: str) -> bool:
    """As in "Use pnpm. Never use npm", or the other way round."""
    if re.search(_CHOICE, second):
        return bool(re.search(_BAN, first)) and not re.search(_BAN, second)
    is_choice = re.search(_CHOICE, first) and not re.search(_BAN, first)
    return bool(is_choice and re.search(rf"{_BAN} use\b", second))


def _opening(text: str) -> str:
    label, _ = label_apart(text)
    if label:
        return label
    first = sentences_in(text)[0] if text else ""
    if starts_with_condition(first):
        return re.split(r", (?![^()]*\))", first)[0]
    return "" if gives_rule(first) else first
