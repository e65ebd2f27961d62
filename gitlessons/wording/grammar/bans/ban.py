"""A forbidding clause, taken apart: what may not be done, to what, and where."""

import re
from dataclasses import replace
from typing import NamedTuple

from gitlessons.wording.grammar.clause import VERBS, Clause, Phrase, UnreadError
from gitlessons.wording.grammar.commands import commands_in, is_flag
from gitlessons.wording.grammar.setting import Setting, setting_of
from gitlessons.wording.grammar.things import (
    is_bad_anywhere,
    is_deed,
    is_thing,
    only_silences,
    tools,
)
from gitlessons.wording.grammar.token import Token, position

_OVERRIDING = r"(?i)force|no-|skip|ignore|disable|insecure|unsafe|danger|legacy|admin|hard|=|^-\w$"


class Ban(NamedTuple):
    clause: Clause
    setting: Setting
    verbs: set[str]
    objects: list[Token]
    # Words that only say what the objects do: "don't silence mypy with `# type: ignore`".
    description: list[Token]

    @property
    def core(self) -> Phrase:
        return self.clause.core

    @property
    def is_described(self) -> bool:
        return any(t.aside and is_deed(t) for t in self.objects)

    @property
    def is_for_one_purpose(self) -> bool:
        """Not using time.time() to measure durations leaves it its other uses."""
        return len(self.whole_purposes) < len(self.setting.purposes)

    @property
    def whole_purposes(self) -> list[Phrase]:
        """Those that leave the objects no other use, as "to quiet the linter" does `# noqa`."""
        is_all = bool(self.objects) and all(map(only_silences, self.objects))
        purposes = self.setting.purposes
        return [each for each in purposes if each.is_general or (is_all and each.role == "to")]


def ban_of(clause: Clause) -> Ban:
    core, setting = clause.core, setting_of(clause)
    at = position(core.tokens, "not", "banned")
    subject, predicate = Phrase(core.tokens[:at]), Phrase(core.tokens[at:])
    if _has_two_predicates(clause):
        raise UnreadError
    setting.channels |= {name for name in ("reply", "message") if core.has(name)}
    if subject.has("commit") and predicate.has("write"):
        setting.channels.add("message")
    objects = core.things or setting.modules
    if not all(t.aside for t in predicate.things):
        setting.paths += subject.paths  # "scripts/ must not call x"
        objects = predicate.things
    if _is_about_means(clause, objects, setting.means):
        is_harmful = any(map(_is_harmful, setting.means))
        deed = subject if core.has("banned") else predicate
        description = deed.tokens if is_harmful else []
        return Ban(clause, replace(setting, means=[]), {"use"}, setting.means, description)
    # In "library code under pkg/ must not", the place says which code that is.
    nouns = [token for token in subject.tokens if token.has("file", "shipped") and setting.paths]
    return Ban(clause, setting, clause.verbs, objects, nouns if predicate.things else [])


def _is_harmful(means: Token) -> bool:
    """Most flags are not: "don't pass long texts with `--body`" leaves it the short ones."""
    if is_flag(means):
        return bool(re.search(_OVERRIDING, means.text))
    return is_bad_anywhere(means) or bool(tools(means))


def _has_two_predicates(clause: Clause) -> bool:
    """In "never edit x or delete y" each verb has an object of its own."""
    tokens = clause.core.tokens
    joints = (at for at, token in enumerate(tokens[:-1]) if token.has("or", "and", "comma"))
    starts = [at for at in joints if tokens[at + 1].has(*VERBS) and not tokens[at + 1].quote]
    are_apart = any(_has_object(tokens[:at]) and _has_object(tokens[at:]) for at in starts)
    return are_apart and not clause.verbs <= {"run", "use"}


def _has_object(tokens: list[Token]) -> bool:
    return any(is_thing(token) or token.has("noun") for token in tokens)


def _is_about_means(clause: Clause, objects: list[Token], means: list[Token]) -> bool:
    are_one_line = commands_in(objects) and commands_in(means)
    is_argument = clause.verbs & {"push", "commit", "pipe"} or are_one_line
    # "Don't edit files with vim" leaves it to read them.
    is_whole = all(map(is_deed, means)) or clause.verbs <= {"use"}
    return bool(means) and is_whole and not is_argument
