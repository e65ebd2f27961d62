"""A clause has a core, with its verb and object, and phrases that say where, when and how."""

import re
from dataclasses import dataclass, field, replace

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.paths import language, paths
from gitlessons.wording.grammar.things import is_thing
from gitlessons.wording.grammar.token import END, Token, position
from gitlessons.wording.lexicon import known

Checks = list[Document]

VERBS = "run use edit create delete read write say import pipe start commit push force".split()
POLARITIES = ("not", "banned", "must")
HOSTS = ("in", "of", "with", "for", "to", "except", "from")
PURPOSES = ("for", "to")  # "to" is before a verb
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
        words = (token for token in self.tokens if not (token.tags or token.is_mark))
        return [token for token in words if not is_thing(token)]

    @property
    def paths(self) -> list[str]:
        """A path that is spelled out wins over a kind of file, as in "the lock file (uv.lock)"."""
        spelled = [path for each in self.tokens if not each.means for path in self._paths_of(each)]
        kinds = [path for token in self.tokens for path in paths(token)]
        return list(dict.fromkeys(spelled or kinds))

    @property
    def languages(self) -> list[str]:
        return [pattern for token in self.tokens for pattern in language(token)]

    def _paths_of(self, token: Token) -> list[str]:
        if found := paths(token):
            return found
        is_usual = token.text in known("folders")
        is_name = is_usual or (token.quote and re.fullmatch(r"[\w.-]+", token.text))
        is_folder = (self.has("folder") and bool(is_name)) or (self.role == "in" and is_usual)
        return [f"{token.text}/"] if is_folder else []

    @property
    def is_general(self) -> bool:
        """As "for everything" and "to install packages" are, which leave a tool no other use."""
        words = [token for token in self.tokens if not token.has("filler", "and", "or", "comma")]
        if self.role not in ("for", "to"):
            return not words and self.role not in TIMES
        return all(token.word in known("purposes") for token in words)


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
        return Phrase([token for each in (self.core, *self.of(*roles)) for token in each.tokens])

    def plus(self, tokens: list[Token]) -> "Clause":
        return replace(self, core=Phrase([*self.core.tokens, *tokens]))

    @property
    def forbids(self) -> bool:
        """Not so "don't forget to", which requires, nor "is not a good example"."""
        tokens = self.core.tokens
        at = position(tokens, "not")
        follows_is = 0 < at < len(tokens) and tokens[at - 1].has("end")
        describes = follows_is and tokens[at].word == "not" and not self.verbs
        is_doubled = self.core.has("forget") or any(token.has("omit") for token in tokens[at + 1 :])
        return self.core.has("banned") or (at < len(tokens) and not describes and not is_doubled)

    @property
    def opening(self) -> Token:
        """Its subject, or in an order its verb."""
        idle = ("filler", "must", "only", "and")
        return next(
            (token for token in self.core.tokens if token.has("noun") or not token.has(*idle)), END
        )

    @property
    def is_order(self) -> bool:
        is_verb = self.opening.has(*VERBS) or self.opening.word in known("orders")
        return self.core.has("must", "only") or (is_verb and not self.opening.is_inflected)

    @property
    def set_off(self) -> list[Phrase]:
        """The phrases that a comma or a colon parts from the rest of it."""
        own = {-1, *(token.at for token in self.tokens)}
        return [each for each in self.phrases if any(t.at not in own for t in each.tokens)]

    @property
    def fronted(self) -> list[Phrase]:
        """The phrases that come first, and so may hold for later clauses too."""
        start = self.opening.at
        return [each for each in self.phrases if each.tokens and each.tokens[0].at < start]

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
