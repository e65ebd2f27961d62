"""A line of an instruction file in parts: its orders, and the reasons and advice around them."""

import re
from itertools import pairwise

from gitlessons.wording.orders import bare, is_foreign, starts_with_condition
from gitlessons.wording.passages import sentences_in

_CODE_OR_ASIDE = r"`[^`]*`|\([^()]*\)"
_EMPHASIS = r"\*\*|(?<![\w/.*])\*(?=\w)|(?<=\w)\*(?![\w/.*])|(?<!\w)__?(?=[A-Z]{2})|(?<=[A-Z])__?\b"
# In these, `#` stands for code or an aside.
_BETWEEN_PARTS = (
    r"(?<!#); |; (?!#)",
    r"(?<! or)(?<! and)\s+(?:--?|\u2013)\s+|\s*\u2014\s*",
    r",? (?=because |since |as (?:it|they|this) |so (?:that|the|it|they|we|you) )",
    r" (?=to (?:ensure|prevent|catch) (?!.*: #))",
    r",? (?:and|but|so) (?=(?:never|do not|don't|always) )",
    r", (?=(?:instead|simply|always|regenerate|only add|even (?:if|when|for)) \S+ )",
    r", (?=(?:do not|don't|never) (?:hand-)?edit\b|no #|avoid #+(?: types)?\.?$)",
)
_REASON_IN_BRACKETS = r"(?i) \(((?:use|it|they|this|see|enforced|breaks|causes|runs) [^()]*)\)\.?$"
_FIRM_START = (
    r"(?i)(?:(?:you|agents|we|please) )?(?:never|do not|don't|must|no|avoid|always|only|use|run|"
    r"follow|keep|ensure|make sure|before|after|ask|update)\b"
)
_FIRM_WORDS = (
    r"(?i)^(?:\S+ ){1,4}must\b|\b(?:forbidden|prohibited|banned|not allowed|off.limits|"
    r"rather than committing)\b|^(?:<code>|\S+/) is read.only$|"
    r"^(?:commit (?:messages|subjects)|branch names)\b"
)
_TAKING_BACK = (
    r"(?i)\b(?:except\w*|unless|however|(?<!never )(?<!not )(?:allowed|permitted|acceptable|fine|"
    r"ok|okay)|exempt\w*|relaxed|optional|tolerated|only (?:\w+ ){0,3}(?:when|if|for|in|during|on)|"
    r"(?:you|agents) (?:may|can)|if (?:you|needed|necessary|required|absolutely)|appl(?:y|ies)|"
    r"feel free|last resort|(?:not|n't) (?:hold|need))\b|^(?:but|skip|otherwise)\b"
)
_MOST_PARTS = 12


def undressed(text: str) -> str:
    """Without emphasis, addresses and the signs that it opens with."""
    text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
    pieces = re.split(r"(`[^`]*`)", text)
    pieces[::2] = [re.sub(_EMPHASIS, "", prose).replace("\u2019", "'") for prose in pieces[::2]]
    return re.sub(r"^[^\w`\"'.*@/(-]+", "", "".join(pieces))


def parts_of(text: str) -> list[str]:
    """None for an essay."""
    parts = [part for sentence in sentences_in(text) for part in _split(sentence)]
    return parts if len(parts) <= _MOST_PARTS else []


def _split(sentence: str) -> list[str]:
    """A condition holds over its whole sentence."""
    if starts_with_condition(sentence):
        return [sentence.rstrip(".!")]
    sentence = re.sub(_REASON_IN_BRACKETS, r" - \1", sentence)
    masked = re.sub(_CODE_OR_ASIDE, lambda found: "#" * len(found[0]), sentence)
    gaps = re.finditer("|".join(_BETWEEN_PARTS), masked, re.IGNORECASE)
    spans = pairwise([(0, 0), *(gap.span() for gap in gaps), (len(sentence), 0)])
    parts = (sentence[start:end] for (_, start), (end, _) in spans)
    return [re.sub(r"(?<=[^\s.])[.!:]+$", "", part.strip()) for part in parts]


def is_firm(part: str) -> bool:
    """It orders outright. A preference does not, nor does "`a` mirrors `b`"."""
    said = bare(part)
    is_order = re.match(_FIRM_START, said) or re.search(_FIRM_WORDS, said)
    return bool(is_order) and not re.search(r"(?i)\bprefer", said)


def is_not_english(text: str) -> bool:
    has_other_letters = re.search(r"[^\W\x00-\x7f]", text)
    starts_foreign = re.match(r"(?i)(?:nunca|niemals|nie|jamais|keine?|siempre|sempre|usa)\b", text)
    return bool(has_other_letters or starts_foreign or is_foreign(text))


def allows_for_need(part: str) -> bool:
    """As "if a boundary needs it, keep it local" does."""
    return bool(re.match(r"(?i)(?:if|where|when)\b[^,]*\b(?:needs?|must|requires?)\b", part))


def takes_back(part: str) -> bool:
    """It may allow some of what another part forbids."""
    return bool(re.search(_TAKING_BACK, bare(part))) or "--force-with-lease" in part
