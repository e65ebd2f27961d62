"""A clause has a core, with its verb and object, and phrases that say where, when and how."""

import re
from dataclasses import dataclass, field, replace

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.paths import language, paths
from gitlessons.wording.grammar.things import is_thing
from gitlessons.wording.grammar.token import Token, position
from gitlessons.wording.lexicon import known

Checks = list[Document]

VERBS = tuple(
    "run use edit create delete read write say import pipe start commit push force".split()
)
POLARITIES = ("not", "banned", "must")
HOSTS = ("in", "of", "with", "for", "except", "from")
TIMES = ("before", "after", "when", "unless", "which")


class UnreadError(Exception):
    """A clause limits its rule in a way that no check can follow."""


@dataclass
class Phrase:
    tokens: list[Token] = field(default_factory=list)
    role: str = "core"  # the tag of the word that opens it

    def has(self, *tags: str) -> bool:
        return any(token.has(*tags) for token in self.tokens)

    @property
    def things(self) -> list[Token]:
        return [token for token in self.tokens if is_thing(token)]

    @property
    def loose(self) -> list[Token]:
        """The words that the vocabulary does not know."""
        return [
            token for token in self.tokens if not (token.tags or token.is_mark or is_thing(token))
        ]

    @property
    def paths(self) -> list[str]:
        """A path that is spelled out wins over a kind of file, as in "the lock file (uv.lock)"."""
        spelled = [
            path for token in self.tokens if not token.means for path in self._paths_of(token)
        ]
        return list(
            dict.fromkeys(
                spelled or [path for token in self.tokens if token.means for path in paths(token)]
            )
        )

    @property
    def languages(self) -> list[str]:
        return [pattern for token in self.tokens for pattern in language(token)]

    def _paths_of(self, token: Token) -> list[str]:
        if found := paths(token):
            return [
                f"{path}/" if self.has("folder") and not re.search(r"[./*]", path) else path
                for path in found
            ]
        is_usual = token.word in known("folders")
        is_named = (
            self.has("folder")
            and (token.quote or is_usual)
            and re.fullmatch(r"[\w.-]+", token.text)
        )
        return (
            [f"{token.text}/"]
            if is_named or (self.role == "in" and is_usual and not token.tags)
            else []
        )

    def means_whole_files(self, patterns: list[str]) -> bool:
        """The fixtures in x/ are whole files, and the version in x.json is not."""
        loose = self.loose
        nouns = [
            token
            for token in self.tokens
            if token in loose or token.has("file", "folder") or "paths" in token.means
        ]
        if not loose:
            return True
        is_in_the_path = nouns[-1].word[:5].removesuffix("s") in " ".join(patterns).lower()
        return len(loose) < 4 and (nouns[-1] not in loose or is_in_the_path)


@dataclass
class Clause:
    tokens: list[Token]
    sentence: int = 0
    opener: str = "."  # the mark, or the tag of the word, that it follows
    core: Phrase = field(default_factory=Phrase)
    phrases: list[Phrase] = field(default_factory=list)

    def has(self, *tags: str) -> bool:
        return any(phrase.has(*tags) for phrase in (self.core, *self.phrases))

    def of(self, *roles: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.role in roles]

    def with_core(self, *roles: str) -> Phrase:
        return Phrase(
            [token for phrase in (self.core, *self.of(*roles)) for token in phrase.tokens]
        )

    def plus(self, tokens: list[Token]) -> "Clause":
        return replace(self, core=Phrase([*self.core.tokens, *tokens]))

    @property
    def forbids(self) -> bool:
        """Not so "don't forget to", which requires.

        Nor "is not a good example", which describes.
        """
        tokens = self.core.tokens
        at = position(tokens, "not")
        describes = (
            0 < at < len(tokens)
            and tokens[at - 1].has("end")
            and tokens[at].word == "not"
            and not self.verbs
        )
        is_doubled = self.core.has("forget") or any(token.has("omit") for token in tokens[at + 1 :])
        return self.core.has("banned") or (at < len(tokens) and not describes and not is_doubled)

    @property
    def is_reason(self) -> bool:
        return self.opener in ("because", "(")

    @property
    def verbs(self) -> set[str]:
        return {verb for verb in VERBS if self.core.has(verb)}

    @property
    def things(self) -> list[Token]:
        return [token for phrase in (self.core, *self.phrases) for token in phrase.things]

    @property
    def paths(self) -> list[str]:
        return [path for phrase in (self.core, *self.phrases) for path in phrase.paths]
