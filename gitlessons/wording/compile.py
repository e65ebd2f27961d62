"""From a rule in plain words to checks.

A clause compiles only if its verb, its object and every limit on them are understood. Anything else
stays a reminder, because a wrong refusal costs more trust than a missing check.
"""

import re
from typing import NamedTuple

from gitlessons.model.content import CheckEntry
from gitlessons.model.secrets import REDACTED
from gitlessons.wording.grammar import advice
from gitlessons.wording.grammar.accounting import Account, Reading
from gitlessons.wording.grammar.bans.files import as_generated
from gitlessons.wording.grammar.bans.git import as_effect
from gitlessons.wording.grammar.bans.reading import bans
from gitlessons.wording.grammar.clause import Checks, Clause, UnreadError
from gitlessons.wording.grammar.clauses import clauses_of
from gitlessons.wording.grammar.commands import commands_in, is_program
from gitlessons.wording.grammar.conventions import conventions
from gitlessons.wording.grammar.doubts import is_in_doubt
from gitlessons.wording.grammar.duties import duties
from gitlessons.wording.grammar.effects import as_meant
from gitlessons.wording.grammar.habits import habits
from gitlessons.wording.grammar.implied import with_implied
from gitlessons.wording.grammar.limits import as_ban
from gitlessons.wording.grammar.scanning import tokens_of
from gitlessons.wording.grammar.skills import would_stop_its_skill
from gitlessons.wording.grammar.standing import spoken, stands
from gitlessons.wording.grammar.stock.reading import stock_phrases
from gitlessons.wording.grammar.strangers import bans_a_stranger, with_strangers
from gitlessons.wording.grammar.surroundings import is_led_into, is_limited
from gitlessons.wording.grammar.token import Token

MAX_LENGTH = 2000
# A longer text is an essay, and reading it would take time that grows with its square.
_MAX_TOKENS = 150
_MAX_REREADINGS = 12  # after which no more words count as used
_MAX_CHECKS = 100  # by the schema
_MADE_BY_A_TOOL = (
    r"\b(?:updates|syncs|manages|writes|generates) (?:it|them)\b|\brebuild$|^edit .*\bsource\b"
)


class Compiled(NamedTuple):
    checks: Checks
    level: str = "remind"
    instead: str = ""


def clauses_in(text: str) -> list[Clause]:
    return clauses_of(_tokens_in(text))


def _tokens_in(text: str) -> list[Token]:
    # With a word of it redacted, a command would be read as a wider one.
    is_whole = not any(REDACTED in code for code in text.split("`")[1::2])
    tokens = tokens_of(text) if is_whole and len(text) <= MAX_LENGTH else []
    return tokens if len(tokens) <= _MAX_TOKENS else []


def compile_rule(rule: str) -> Compiled:
    clauses, readings = _accounted_for(_tokens_in(rule))
    checks = merged(with_implied([check for each in readings for check in each.checks]))
    if not 0 < len(checks) <= _MAX_CHECKS or would_stop_its_skill(checks, rule):
        return Compiled([])
    if is_in_doubt(checks, rule):
        return Compiled([])
    level = "ask" if all(map(_is_soft, readings)) else "block"
    forbids = any(clause.forbids for clause in _read_from(readings))
    is_ban = forbids and not all(check.keys() & {"run", "together"} for check in checks)
    return Compiled(checks, level, advice.instead(clauses) if is_ban else "")


def _accounted_for(tokens: list[Token]) -> tuple[list[Clause], list[Reading]]:
    clauses, readings = _read(tokens)
    rereadings: dict[int, list[Reading]] = {}

    def without(word: Token) -> list[Reading]:
        if word.at not in rereadings and len(rereadings) < _MAX_REREADINGS:
            blank = Token("", tags=frozenset({"filler"}), at=word.at)
            rereadings[word.at] = _read([*tokens[: word.at], blank, *tokens[word.at + 1 :]])[1]
        return rereadings.get(word.at, readings)

    accounts = [Account(reading, without) for reading in readings]
    accounts = [each for each in accounts if each.is_complete() and is_led_into(each, clauses)]
    read = _read_from([each.reading for each in accounts])
    if not stands(tokens, read):
        return clauses, []
    return clauses, [each.reading for each in accounts if not is_limited(each, clauses, read)]


def _read(tokens: list[Token]) -> tuple[list[Clause], list[Reading]]:
    """All that the readers make of a rule, whatever words they pass over."""
    said = [as_ban(clause) for clause in clauses_of(tokens)]
    clauses = with_strangers(said)
    stock = stock_phrases(tokens, clauses)
    required = duties(clauses)
    forms = conventions(clauses)
    taken = _read_from([*stock, *required])
    banned = _leaving_advice(bans(clauses, [*taken, *_read_from(forms)]), clauses)
    # Beside a duty or a ban, "use pnpm" only names the substitute.
    is_settled = any(map(_bans_by_name, said))
    habitual = [] if is_settled or banned else habits(clauses)
    return clauses, [*stock, *banned, *required, *forms, *habitual]


def _bans_by_name(clause: Clause) -> bool:
    return (clause.forbids and bool(clause.things)) or bans_a_stranger(clause)


def _read_from(readings: list[Reading]) -> list[Clause]:
    return [clause for reading in readings for clause in reading.clauses]


def _is_soft(reading: Reading) -> bool:
    return reading.asks or any(clause.core.has("soft") for clause in reading.clauses)


def _leaving_advice(readings: list[Reading], clauses: list[Clause]) -> list[Reading]:
    """The bans, changed so that what the rule recommends passes. None if that cannot be."""
    permitted = advice.advice_in(clauses)
    forbids_deleting = any(clause.forbids and clause.core.has("delete") for clause in clauses)
    is_generated = not forbids_deleting and any(
        _names_a_generator(clause, clause in permitted) for clause in clauses
    )
    is_preference = any(clause.core.has("soft") for clause in permitted)
    found = []
    for reading in readings:
        try:
            checks = [advice.narrowed(as_effect(check), permitted) for check in reading.checks]
        except UnreadError:
            return []
        checks = as_meant(checks, clauses, permitted)
        checks = list(map(as_generated, checks)) if is_generated else checks
        asks = reading.asks or (is_preference and reading.clauses[-1].core.has("instead"))
        found.append(reading._replace(checks=checks, asks=asks))
    return found


def _names_a_generator(clause: Clause, is_advice: bool) -> bool:
    is_made = clause.has("generated") or re.search(_MADE_BY_A_TOOL, spoken(clause.tokens))
    spelled = commands_in([token for token in clause.things if not token.has("typed")])
    names_a_job = any(args and is_program(name) for name, *args in spelled)
    return bool(is_made) or (is_advice and (clause.has("run") or names_a_job))


def merged(checks: Checks) -> Checks:
    """Checks that differ only in the text they ban become one."""
    by_key: dict[str, CheckEntry] = {}
    for entry in checks:
        ((kind, check),) = entry.items()
        others = sorted((name, value) for name, value in check.items() if name != "contains")
        key = str((kind, others))
        earlier = by_key[key][kind].get("contains", []) if key in by_key else []
        fields = dict(check)
        if texts := [*earlier, *check.get("contains", [])]:
            fields["contains"] = list(dict.fromkeys(texts))
        by_key[key] = {kind: fields}
    return list(by_key.values())
