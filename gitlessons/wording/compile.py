"""From a rule in plain words to checks.

A clause compiles only if its verb, its object and every limit on them are understood. Anything else stays a reminder,
because a wrong refusal costs more trust than a missing check.
"""

from typing import NamedTuple

from gitlessons.model.lesson import Document
from gitlessons.model.secrets import REDACTED
from gitlessons.wording.grammar import advice
from gitlessons.wording.grammar.bans.files import as_generated
from gitlessons.wording.grammar.bans.git import as_effect
from gitlessons.wording.grammar.bans.reading import Reading, read_ban
from gitlessons.wording.grammar.clause import Checks, Clause, UnreadError
from gitlessons.wording.grammar.clauses import clauses_of
from gitlessons.wording.grammar.commands import commands_in
from gitlessons.wording.grammar.context import completions, unmistakable
from gitlessons.wording.grammar.conventions import conventions
from gitlessons.wording.grammar.duties import duties
from gitlessons.wording.grammar.habits import habits
from gitlessons.wording.grammar.limits import as_ban
from gitlessons.wording.grammar.scanning import tokens_of
from gitlessons.wording.grammar.strangers import bans_a_stranger, with_strangers
from gitlessons.wording.grammar.things import is_thing
from gitlessons.wording.grammar.token import Token

MAX_LENGTH = 2000
_MAX_TOKENS = (
    150  # a longer text is an essay, and reading it would take time that grows with its square
)
_MAX_CHECKS = 100  # by the schema
_SIGNING_OFF = {"command": {"program": "git", "args": ["commit"], "without": ["-s"]}}


class Compiled(NamedTuple):
    checks: Checks
    level: str = "remind"
    instead: str = ""


def clauses_in(text: str) -> list[Clause]:
    # With a word of it redacted, a command would be read as a wider one.
    is_whole = not any(REDACTED in code for code in text.split("`")[1::2])
    tokens = tokens_of(text) if is_whole and len(text) <= MAX_LENGTH else []
    return clauses_of(tokens) if len(tokens) <= _MAX_TOKENS else []


def compile_rule(rule: str) -> Compiled:
    said = [as_ban(clause) for clause in clauses_in(rule)]
    clauses = with_strangers(said)
    required, forms = duties(clauses), conventions(clauses)
    # "Never push until the tests pass" is all said by its duty.
    banned, asks = _bans(
        [c for c in clauses if not (required and c.forbids and c.of("unless", "before"))]
    )
    if any(
        "subject_bans" in form.get("message", {}) for form in forms
    ):  # `feat:` is banned as a prefix, not as text
        banned = [check for check in banned if not check.keys() & {"message", "reply", "text"}]
    is_settled = (
        required or banned or any(map(bans_a_stranger, said))
    )  # then "use pnpm" only names the substitute
    habitual = (
        [] if is_settled else [check for clause in clauses for check in habits(clause, clauses)]
    )
    # Git's hooks and CI cannot see the flag, but they can see what it adds.
    signed = (
        [{"message": {"requires": ["^Signed-off-by: "]}}]
        if _SIGNING_OFF in (*habitual, *banned)
        else []
    )
    checks = _merged([*banned, *required, *forms, *habitual, *signed])
    if not 0 < len(checks) <= _MAX_CHECKS:
        return Compiled([])
    return Compiled(
        checks,
        "ask" if asks or _is_soft(clauses) else "block",
        advice.instead(clauses) if banned else "",
    )


def _is_soft(clauses: list[Clause]) -> bool:
    is_firm = any(clause.forbids and not clause.core.has("soft", "instead") for clause in clauses)
    return not is_firm and any(clause.core.has("soft") for clause in clauses)


def _bans(clauses: list[Clause]) -> Reading:
    permitted = advice.advice_in(clauses)
    substitutes = [
        token for each in permitted for token in each.tokens if is_thing(token) or token.has("tool")
    ]
    readings = _readings(clauses, substitutes)
    try:
        checks = [
            advice.narrowed(as_effect(check), permitted)
            for reading in readings
            for check in reading.checks
        ]
    except UnreadError:
        return Reading([])
    forbids_deleting = any(clause.forbids and clause.core.has("delete") for clause in clauses)
    if not forbids_deleting and any(
        _names_a_generator(clause, clause in permitted) for clause in clauses
    ):
        checks = list(map(as_generated, checks))
    return Reading(checks, bool(readings) and all(reading.asks for reading in readings))


def _readings(clauses: list[Clause], substitutes: list[Token]) -> list[Reading]:
    found: list[Reading] = []
    for at, clause in enumerate(clauses):
        if clause.forbids and clause.opener != "because":
            wholes = completions(clause, clauses[:at], clauses[at + 1 :], has_ban=bool(found))
            found += _first([read_ban(whole, substitutes) for whole in wholes])
    return found or _first([read_ban(clause, []) for clause in unmistakable(clauses)])


def _first(readings: list[Reading]) -> list[Reading]:
    return [reading for reading in readings if reading.checks][:1]


def _names_a_generator(clause: Clause, is_advice: bool) -> bool:
    is_changed_by_tool = clause.core.has("edit") and any(
        commands_in(phrase.things) for phrase in clause.of("from")
    )
    return clause.has("generated") or is_changed_by_tool or (is_advice and clause.has("run"))


def _merged(checks: Checks) -> Checks:
    """Checks that differ only in the text they ban become one."""
    merged: dict[str, Document] = {}
    for entry in checks:
        ((kind, check),) = entry.items()
        key = str(
            (kind, sorted((name, value) for name, value in check.items() if name != "contains"))
        )
        texts = [*merged.get(key, {kind: {}})[kind].get("contains", []), *check.get("contains", [])]
        merged[key] = {kind: check | ({"contains": list(dict.fromkeys(texts))} if texts else {})}
    return list(merged.values())
