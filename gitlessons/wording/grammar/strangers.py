"""Programs that the vocabulary does not know, told by the one that takes their place.

As in "never use rush, use pnpm".
"""

import re
from dataclasses import replace
from itertools import pairwise

from gitlessons.wording.grammar.advice import advice_in
from gitlessons.wording.grammar.clause import Clause, Phrase
from gitlessons.wording.grammar.commands import commands, commands_in, is_program
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import things

# Those endings make it a word of the language.
_NAME = re.compile(r"[a-z][a-z0-9-]+(?<!s)(?<!ed|ly)(?<!ing|ion)(?<!other)")
_GRAMMAR = ("not", "banned", "use", "run", "end", "close", "or", "and", "comma", "filler")


def with_strangers(clauses: list[Clause]) -> list[Clause]:
    advice = (each.core for each in advice_in(clauses) if each.verbs <= {"use", "run"})
    lines = commands_in([token for core in advice if not core.loose for token in core.things])
    chosen = {name for name, *args in lines if is_program(name) and not args}
    if not chosen:
        return clauses
    return [_named(c) if _rules_out(c, chosen) and _is_list(c.core) else c for c in clauses]


def bans_a_stranger(clause: Clause) -> bool:
    """Even where the rest of it cannot be read, as in "never use rush in CI"."""
    used = (name for verb, name in pairwise(clause.core.tokens) if verb.has("use", "run"))
    return clause.forbids and any(t in clause.core.loose and _NAME.fullmatch(t.word) for t in used)


def _rules_out(clause: Clause, chosen: set[str]) -> bool:
    """Only a program is run. Much else is used, so that takes a choice that has rivals."""
    is_choice = clause.core.has("use", "instead", "banned") or clause.tokens[0].word == "not"
    has_rivals = not chosen.isdisjoint(things()["rivals"])
    return clause.verbs == {"run"} or (is_choice and has_rivals)


def _is_list(core: Phrase) -> bool:
    """Each name stands alone, unlike those in "the registry" and "global packages"."""
    loose = core.loose
    items = [token for token in core.tokens if not token.has(*_GRAMMAR)]
    are_names = all(_NAME.fullmatch(t.word) if t in loose else commands(t) for t in items)
    before_items = (a for a, b in pairwise(core.tokens) if b in items)
    return are_names and not any(token in items or token.has("filler") for token in before_items)


def _named(clause: Clause) -> Clause:
    names = {
        token: Token(token.word, "code", frozenset({"typed"}), {"commands": [token.word]})
        for token in clause.core.loose
    }
    return replace(clause, core=Phrase([names.get(token, token) for token in clause.core.tokens]))
