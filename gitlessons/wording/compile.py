"""From a rule in plain words to checks.

A clause compiles only if its verb, its object and every limit on them are understood. Anything else stays a reminder,
because a wrong refusal costs more trust than a missing check.
"""

from dataclasses import replace
from typing import NamedTuple

from gitlessons.model.lesson import Document
from gitlessons.wording import advice, things
from gitlessons.wording.bans import plain_ban, read_ban
from gitlessons.wording.clauses import Clause, Phrase, clauses_of
from gitlessons.wording.context import completions, unmistakable
from gitlessons.wording.conventions import conventions
from gitlessons.wording.duties import duties, habits
from gitlessons.wording.places import Unread, paths_in
from gitlessons.wording.tokens import Token, tokens_of

MAX_LENGTH = 2000

Checks = list[Document]


class Compiled(NamedTuple):
    checks: Checks
    level: str = "remind"
    instead: str = ""


def compile_rule(rule: str) -> Compiled:
    clauses = [_as_ban(clause) for clause in clauses_of(tokens_of(rule[:MAX_LENGTH]))]
    permitted = [clause for clause in clauses if advice.is_advice(clause, clauses)]
    required = [*duties(clauses), *conventions(clauses)]
    try:
        banned, asks = _bans(clauses, permitted)
    except Unread:
        banned, asks = [], False
    if any(clause.forbids for clause in clauses if clause.of("unless", "before")) and any(
        "run" in c or "together" in c for c in required
    ):
        banned = []  # "never push until the tests pass" is all said by the other check
    if any("subject_bans" in check.get("message", {}) for check in required):
        banned = [check for check in banned if "message" not in check and "text" not in check]
    habitual = (
        [] if banned or any("run" in c for c in required) else [c for each in clauses for c in habits(each, clauses)]
    )
    checks = _merged([*banned, *required, *habitual])
    if not checks:
        return Compiled([])
    is_soft = asks or (any(clause.core.has("soft") for clause in clauses) and not _has_firm_ban(clauses))
    return Compiled(checks, "ask" if is_soft else "block", advice.instead(permitted) if banned or habitual else "")


def _has_firm_ban(clauses: list[Clause]) -> bool:
    return any(clause.forbids and not clause.core.has("soft", "instead") for clause in clauses)


def _as_ban(clause: Clause) -> Clause:
    """ "Ask me before pushing" and "pushing needs my approval" forbid pushing without a yes."""
    asked = Phrase("unless", [Token("", tags=frozenset({"permission"}))])
    never = Token("", tags=frozenset({"not", "no"}))
    if clause.forbids:
        return clause
    if not clause.has("permission"):
        return _as_limit(clause)
    if clause.core.has("permission") and (before := clause.of("before")):
        (inner, *_) = clauses_of([never, *before[0].tokens])
        return replace(inner, sentence=clause.sentence, phrases=[*inner.phrases, asked])
    if (
        (clause.core.has("permission") and clause.core.has("must"))
        or clause.has("only")
        or any(p.has("permission") for p in clause.of("unless"))
    ):
        tokens = [token for token in clause.core.tokens if not token.has("must", "permission", "only")]
        kept = [phrase for phrase in clause.phrases if not phrase.has("permission")]
        return replace(
            clause, core=Phrase("core", [*tokens, Token("", tags=frozenset({"banned"}))]), phrases=[*kept, asked]
        )
    return clause


def _as_limit(clause: Clause) -> Clause:
    """ "Only commit after x" forbids it until then, and "y is only changed by z" forbids it by hand."""
    core = [token for token in clause.core.tokens if not token.has("only", "fine", "must")]
    banned = Token("", tags=frozenset({"banned"}))
    is_only = clause.core.has("only") or any(token.word.startswith("only ") for token in clause.tokens)
    if is_only and clause.core.has("commit", "push", "finish") and (conditions := clause.of("after", "when", "unless")):
        return replace(
            clause, core=Phrase("core", [*core, banned]), phrases=[Phrase("unless", p.tokens) for p in conditions]
        )
    if is_only and clause.core.has("edit") and clause.of("from", "with") and paths_in(clause.core):
        return replace(clause, core=Phrase("core", [*core, banned.tagged("hand")]), phrases=[])
    places = [token for token in clause.things if things.paths(token) and not token.means]
    code = [token for token in clause.things if token.quote and token not in places]
    if is_only and places and len(code) == 1 and clause.has("use", "import", "read", "write") and not clause.core.loose:
        verbs = [token for token in clause.tokens if token.has("use", "import")]  # "only src/db/ may import x"
        return replace(clause, core=Phrase("core", [*verbs, *code, banned]), phrases=[Phrase("except", places)])
    return clause


def _bans(clauses: list[Clause], permitted: list[Clause]) -> tuple[Checks, bool]:
    checks: Checks = []
    asks = []
    for at, clause in enumerate(clauses):
        if clause.forbids and clause.opener != "because":
            readings = map(read_ban, completions(clause, clauses[:at], clauses[at + 1 :], bool(checks)))
            found, may_ask = next((reading for reading in readings if reading[0]), ([], False))
            checks += found
            asks += [may_ask] if found else []
    checks = checks or plain_ban(unmistakable(clauses))
    names_generator = any(clause.has("generated") or (clause.has("run") and clause in permitted) for clause in clauses)
    checks = [advice.narrowed(_as_effect(check), permitted) for check in checks]
    return [_as_generated(check) if names_generator else check for check in checks], bool(asks) and all(asks)


def _as_effect(entry: Document) -> Document:
    """`git push --force` means any forced push, however it is spelled."""
    command = entry.get("command", {})
    args, flags = command.get("args", []), command.get("flags", [])
    is_plain_push = (
        command.keys() <= {"program", "args", "flags"} and command.get("program") == "git" and args[:1] == ["push"]
    )
    if not is_plain_push or flags not in ([], ["-f"]) or len(args) == 2:
        return entry
    push = ({"to": args[2:]} if args[2:] else {}) | ({"force": True} if flags else {})
    return {"push": push} if push else entry


def _as_generated(entry: Document) -> Document:
    check = entry.get("path", {})
    return {"path": check | {"generated": True}} if "write" in check and "only" not in check else entry


def _merged(checks: Checks) -> Checks:
    """Checks that differ only in the text they ban become one."""
    found: Checks = []
    for entry in checks:
        ((kind, check),) = entry.items()
        rest = {key: value for key, value in check.items() if key != "contains"}
        twin = next(
            (
                e[kind]
                for e in found
                if "contains" in check
                and "contains" in e.get(kind, {})
                and e[kind] | {"contains": 0} == rest | {"contains": 0}
            ),
            None,
        )
        if twin is not None:
            twin["contains"] = list(dict.fromkeys(twin["contains"] + check["contains"]))
        elif entry not in found:
            found.append({kind: dict(check)})
    return found
