"""A word, a phrase of the vocabulary, or something quoted."""

import re
from dataclasses import dataclass, field, replace

from gitlessons.model.lesson import Document


@dataclass(frozen=True)
class Token:
    text: str
    quote: str = ""  # "code" for backticks or a typed command, "text" for quotation marks
    tags: frozenset[str] = frozenset()
    means: Document = field(default_factory=dict, compare=False)  # what it stands for, by kind
    aside: bool = False  # it names what other words describe, as it does in brackets
    at: int = field(default=-1, compare=False)  # its place in the rule

    @classmethod
    def implied(cls, *tags: str) -> "Token":
        return cls("", tags=frozenset(tags))

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def tagged(self, *tags: str) -> "Token":
        return replace(self, tags=self.tags.union(tags))

    @property
    def word(self) -> str:
        """What is quoted is never part of the grammar."""
        return "" if self.quote else self.text.lower()

    @property
    def is_mark(self) -> bool:
        return not re.search(r"[\w*]", self.text)

    @property
    def is_inflected(self) -> bool:
        return self.word.endswith(("s", "ed", "ing"))

    @property
    def is_spelled(self) -> bool:
        """As `uv.lock` is, and "the lock file" is not."""
        return bool(self.quote) or not self.means


END = Token(".")


def first(tokens: list[Token], *skipped: str) -> Token:
    """The first token that is neither a filler nor has one of the `skipped` tags."""
    return next((token for token in tokens if not token.has("filler", *skipped)), END)


def position(tokens: list[Token], *tags: str) -> int:
    """Of the first token with one of `tags`, or else the end."""
    return next((at for at, token in enumerate(tokens) if token.has(*tags)), len(tokens))
