"""Whether a rule is a standing order, and all of it was read.

A question is none, nor is what holds for a while. These go by the rule's own stops and commas,
since their words are too small for a clause to keep.
"""

import re
from itertools import groupby

from gitlessons.wording.grammar.clause import VERBS, Clause, Phrase
from gitlessons.wording.grammar.splitting import BREAKS, FULL_STOPS
from gitlessons.wording.grammar.token import Token

_ASKING = (
    r"(?:(?:so|and|but|or|hmm) (?:, )?)?(?:why|what if|how about|i wonder|"
    r"(?:should|shall|must|do|did|is|are)(?:n't)? (?:we|i|you|it))\b"
)
_POLITE = r"\b(?:please|pls|(?:can|could|would|will) you (?:not|never|stop|always))\b"
_FOR_A_WHILE = (
    r"\b(?:for (?:now|the (?:time being|moment|present|next|rest of)|a (?:while|bit))|temporarily|"
    r"(?:is|it's) (?:only |just )?temporary|in the meantime|"
    r"(?:until|till?) (?:further|then|next|tomorrow|\w+day)|"
    r"por (?:ahora|enquanto)|de momento|vorerst|erstmal|pour (?:l' instant|le moment))\b|"
    "\u6682 ?\u65f6|\u5f53 ?\u9762|\u3068\u308a\u3042\u3048\u305a"
)
_A_TIME = (
    r"\b(?:today|tonight|tomorrow|right now|at (?:the moment|present)|not yet|this (?:once|time|"
    r"morning|afternoon|evening|week|weekend|month|sprint|session|chat|conversation|task|pr))\b"
)
_PAST = r"\b(?:\w{2,}[^e\W]ed|was|were|did|had|broke|lost|took|went|ran|told|said|twice)\b"
_THE_SAME = (
    r"^(?:and |the )*same\b(?! (?:go|commit|change|pr|turn)\b)|\b(?:ditto|(?:is|are) the same$|"
    r"(?:goes|holds|true) for|(?:this|that|rule) (?:also )?(?:applies|includes|covers|extends))\b|"
    r"^(?:and )?(?:so|as|nor|neither) (?:is|are)\b"
)
_ONE_MORE = r"^(?:and|or|nor|also|plus|likewise|similarly)\b|\b(?:too|as well|either|likewise)$"


def stands(tokens: list[Token], read: list[Clause]) -> bool:
    places = {token.at for clause in read for token in clause.tokens}
    for sentence in _sentences(tokens):
        is_read = any(token.at in places for token in sentence)
        if is_read and _is_a_question(sentence):
            return False
        for piece in _pieces(sentence):
            is_read = any(token.at in places for token in piece)
            if _limits_in_time(piece, is_read) or (not is_read and _adds_more(piece)):
                return False
    return True


def spoken(tokens: list[Token]) -> str:
    """With `#` for whatever is quoted."""
    return " ".join(token.word or "#" for token in tokens)


def _sentences(tokens: list[Token]) -> list[list[Token]]:
    sentences: list[list[Token]] = [[]]
    for token in tokens:
        sentences[-1].append(token)
        if token.word in FULL_STOPS:
            sentences.append([])
    return sentences


def _pieces(sentence: list[Token]) -> list[list[Token]]:
    runs = groupby(sentence, lambda token: token.word in (*FULL_STOPS, *BREAKS))
    return [list(run) for is_mark, run in runs if not is_mark]


def _is_a_question(sentence: list[Token]) -> bool:
    said = spoken(sentence)
    is_asked = said.endswith("?") or re.match(_ASKING, spoken(_pieces(sentence)[-1]))
    return bool(is_asked) and not re.search(_POLITE, said)


def _limits_in_time(piece: list[Token], is_read: bool) -> bool:
    """Not so "it broke the build today", nor "do the work in this session"."""
    said = spoken(piece)
    if re.search(_FOR_A_WHILE, said):
        return True
    if is_read:
        return bool(re.search(_A_TIME, said))
    if re.search(r"\b(?:until|till?)\b", said):
        return True
    is_story_or_advice = re.search(_PAST, said) or piece[0].has("use", "run")
    return bool(re.search(_A_TIME, said)) and not is_story_or_advice


def _adds_more(piece: list[Token]) -> bool:
    """As "same for x" and "x too" do."""
    said, words = spoken(piece), Phrase(piece)
    is_only_names = words.things and not (words.has(*VERBS, "fine", "end") or words.loose[1:])
    return bool(re.search(_THE_SAME, said) or (is_only_names and re.search(_ONE_MORE, said)))
