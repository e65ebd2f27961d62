"""Trying each reader on a forbidding clause.

A reader gives no checks if that is not what the words say.
"""

from gitlessons.wording.grammar.accounting import Reading
from gitlessons.wording.grammar.bans import commands, discarding, files, git, sql, texts, tools
from gitlessons.wording.grammar.bans.attribution import read_attribution
from gitlessons.wording.grammar.bans.ban import Ban, ban_of
from gitlessons.wording.grammar.clause import Checks, Clause, UnreadError
from gitlessons.wording.grammar.context import completions

_FOR_EXAMPLE = ("for example", "for instance", "e.g", "e.g.")
_READERS = (tools.read, git.read, files.read, commands.read, texts.read)


def bans(clauses: list[Clause], taken: list[Clause]) -> list[Reading]:
    """Of the clauses that other readers have not `taken`."""
    found: list[Reading] = []
    for at, clause in enumerate(clauses):
        opening = next(each for each in clauses if each.sentence == clause.sentence).tokens[0]
        is_an_example = opening.word in _FOR_EXAMPLE or _is_a_sample_aside(clauses, at)
        is_firm = clause.forbids and not clause.has("hedge") and not is_an_example
        if is_firm and clause.opener != "because" and clause not in taken:
            found += _as_set_phrase(clauses, at) or _by_its_parts(clauses, at, bool(found))
    return found


def _is_a_sample_aside(clauses: list[Clause], at: int) -> bool:
    """As in "(e.g., `x` is forbidden)". Nothing marks where the brackets close."""
    near = (each for each in clauses[: at + 1] if each.sentence == clauses[at].sentence)
    return any(each.opener == "(" and each.tokens[0].word in _FOR_EXAMPLE for each in near)


def _as_set_phrase(clauses: list[Clause], at: int) -> list[Reading]:
    """These readers account for each word themselves."""
    clause = clauses[at]
    if checks := discarding.read(clause) or sql.read(clause):
        return [Reading(checks, [clause], clause.tokens, clause.has("permission"))]
    return read_attribution(clauses, at)


def _by_its_parts(clauses: list[Clause], at: int, has_ban: bool) -> list[Reading]:
    clause = clauses[at]
    for whole in completions(clause, clauses[:at], clauses[at + 1 :], has_ban):
        try:
            ban = ban_of(whole)
            checks = _checks(ban)
        except UnreadError:
            continue
        if checks:
            general = [token for each in ban.whole_purposes for token in each.tokens]
            return [Reading(checks, [clause], [*ban.description, *general], ban.setting.asks)]
    return []


def _checks(ban: Ban) -> Checks:
    if ban.is_for_one_purpose:
        return commands.for_purpose(ban)
    return next(filter(None, (read(ban) for read in _READERS)), [])
