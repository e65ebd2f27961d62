"""A clause as one line of words, for the bans that are told by a set phrase."""

from gitlessons.wording.grammar.clause import Clause
from gitlessons.wording.grammar.token import Token

_IDLE = ("not", "banned", "filler", "run", "use", "or", "and", "comma", "end", "close", "with")


def said(clause: Clause) -> list[Token]:
    """Without "unless I ask", which sets only the level."""
    asking = [phrase for phrase in clause.of("unless", "before") if phrase.has("permission")]
    if not asking:
        return clause.tokens
    is_opener = [token.has("unless", "before") for token in clause.tokens]
    start = is_opener.index(True) if any(is_opener) else len(clause.tokens)
    return clause.tokens[:start] if start else clause.core.tokens


def line_of(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


def outside(tokens: list[Token], spans: list[tuple[int, int]]) -> list[Token]:
    """The tokens that say something, and lie outside these spans of their line."""
    found, at = [], 0
    for token in tokens:
        end = at + len(token.text)
        is_inside = any(start < end and at < stop for start, stop in spans)
        if not (is_inside or token.has(*_IDLE)):
            found.append(token)
        at = end + 1
    return found
