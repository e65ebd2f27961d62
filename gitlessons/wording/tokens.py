"""A rule as sentences of words, and a cursor over one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?x)
    `(?P<code>[^`]+)`
    | (?<!\w)(?:"(?P<double>[^"]+)" | '(?P<single>[^']+)'(?!\w) | \u201c(?P<curly>[^\u201d]+)\u201d)
    | (?P<word>(?<=\s)\.(?=\s|$) | \( | \S+?(?:\(\))?(?=[.,;:!?)]*(?:\s|$)))
    """
)
_BREAKS = {".", ";", "!", "?", "-", "\N{EM DASH}", "\N{EN DASH}"}


class Token(NamedTuple):
    text: str
    quote: str = ""  # "code" for backticks, "text" for quotation marks

    @property
    def word(self) -> str:
        """For comparing with the vocabulary. What is quoted is never part of the grammar."""
        return "" if self.quote else self.text.lower().replace("\u2019", "'")


def sentences(rule: str) -> list[list[Token]]:
    text = re.sub(r"^\s*(?:[-*+\u2022]|\d+[.)])\s+", "", rule)
    text = re.sub(r"(?<![\w/*])\*\*(?=[\w`])(.+?)\*\*(?![\w/*])", r"\1", text)
    found: list[list[Token]] = [[]]
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        token = Token(match[kind], {"word": "", "code": "code"}.get(kind, "text"))
        is_argument = token.text == "." and text[match.start() - 1] == " "  # git add .
        if token.word in _BREAKS and not is_argument:
            found.append([])
        else:
            found[-1].append(token)
    return [sentence for sentence in found if sentence]


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.at] if self.at < len(self.tokens) else Token("")

    @property
    def rest(self) -> list[Token]:
        return self.tokens[self.at :]

    def advance(self) -> Token:
        token = self.token
        self.at += 1
        return token

    def take(self, phrases: Iterable[tuple[str, ...]]) -> bool:
        for phrase in phrases:
            if tuple(token.word for token in self.tokens[self.at : self.at + len(phrase)]) == phrase:
                self.at += len(phrase)
                return True
        return False

    def take_word(self, *words: str) -> bool:
        return self.take((word,) for word in words)

    def skip(self, phrases: list[tuple[str, ...]]) -> None:
        while self.take(phrases):
            pass
