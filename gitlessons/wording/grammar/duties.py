"""Reading a rule that requires a command to be run, or a second file to be changed."""

import re
import shlex

from gitlessons.kinds.table import check_of
from gitlessons.model.content import CheckEntry
from gitlessons.wording.grammar.accounting import Reading
from gitlessons.wording.grammar.clause import TIMES, Checks, Clause, Phrase
from gitlessons.wording.grammar.commands import Argv, commands, is_flag, runner
from gitlessons.wording.grammar.splitting import ARROW
from gitlessons.wording.grammar.token import Token, first, position
from gitlessons.wording.grammar.triggers import Trigger, trigger_of
from gitlessons.wording.lexicon import known, listed

Alternatives = list[str]

_DESCRIBING = ("runs", "executes", "triggers")
# A placeholder can be left out only where no word has to come after it.
_TO_BE_FILLED_IN = r"path/to\b|[>\]}] +(?:-\S+ +)*[^-\s<\[{&]"
_CHANGED = ("changed", "edited", "modified", "touched")
_FAILING = {"failing", "fail", "fails", "broken", "red"}
_SMALL_WORDS = {"the", "any", "are", "is", "still"}


def duties(clauses: list[Clause]) -> list[Reading]:
    found: list[Reading] = []
    for clause in clauses:
        if checks := _while_failing(clause):
            found.append(Reading(checks, [clause], clause.tokens))
        elif trigger := trigger_of(clause):
            sentence = (each for each in clauses if each.sentence == clause.sentence)
            orders = [each for each in sentence if _may_state_it(each, trigger)]
            found += _runs(trigger, orders) or _together(trigger, orders)
    return found


def also_met_by(command: str, check: CheckEntry) -> CheckEntry:
    if "run" not in check:
        return check
    commands = list(dict.fromkeys([*check["run"]["command"], command]))
    return {"run": check["run"] | {"command": commands}}


def _may_state_it(clause: Clause, trigger: Trigger) -> bool:
    """Not so a remark in brackets or after a dash, nor "CI runs x before y"."""
    describes = any(token.word in _DESCRIBING for token in clause.core.tokens)
    describes |= any(token.word == "automatically" for token in clause.tokens)
    if describes or clause.has("hedge", "fine") or _is_done_by_another(clause):
        return False
    if clause.opening.has("skip") or _says_what_to_work_with(clause, trigger):
        return False
    is_remark = clause.opener not in (".", ",", ":", "but", ARROW)
    return clause is trigger.clause or not (is_remark or clause.of(*TIMES))


def _is_done_by_another(clause: Clause) -> bool:
    """As in "I'll run x", "ask me to run x" and "x will run"."""
    tokens = clause.tokens
    before_verb = tokens[: position(tokens, "run")] if clause.has("run") else []
    if Phrase(before_verb).has("permission"):
        return True
    return any(token.word in ("i", "i'll", "will") for token in before_verb[-1:])


def _says_what_to_work_with(clause: Clause, trigger: Trigger) -> bool:
    """As "use x when editing" does, unlike "use x after editing"."""
    is_offer = clause.verbs == {"use"} and not clause.opening.quote
    return is_offer and not trigger.clause.of("before", "after")


def _reading(checks: Checks, trigger: Trigger, orders: list[Clause]) -> list[Reading]:
    """What a duty is good for does not limit it."""
    clauses = sorted([trigger.clause, *orders], key=lambda clause: clause.tokens[-1].at)
    purposes = [token for clause in orders for phrase in clause.of("to") for token in phrase.tokens]
    said = (token for clause in clauses for token in clause.core.tokens)
    idle = [each for each in said if each.word in known("checking")]
    return [Reading(checks, clauses, [*purposes, *idle])] if checks else []


def _while_failing(clause: Clause) -> Checks:
    """Never commit with failing tests. Don't push if the tests fail."""
    steps = [token.word for token in clause.core.tokens if token.word in ("commit", "push")]
    says_more = not all(token.has("not", "commit", "push", "or") for token in clause.core.tokens)
    if not (clause.forbids and steps) or says_more or len(clause.phrases) != 1:
        return []
    condition = [token for phrase in clause.of("with", "when") for token in phrase.tokens]
    suites = [token.means["suite"] for token in condition if "suite" in token.means]
    words = {token.word for token in condition if "suite" not in token.means} - _SMALL_WORDS
    if not words or not words <= _FAILING:
        return []
    return [{"run": {"command": suite, "before": steps}} for suite in suites]


def _duty(trigger: Trigger, clause: Clause) -> Phrase:
    """The words of a clause that may name what is required."""
    if clause.forbids:
        phrases = clause.of("unless", "before", "when")
    else:
        phrases = [clause.core, *clause.of("with", "in", "after")]
    tokens = (token for phrase in phrases for token in phrase.tokens)
    return Phrase([token for token in tokens if not any(token is t for t in trigger.source)])


def _runs(trigger: Trigger, clauses: list[Clause]) -> list[Reading]:
    named = [(clause, _required(_duty(trigger, clause))) for clause in clauses]
    if not any(required for _, required in named):
        precedes = bool(trigger.clause.of("before"))
        named = [(clause, _suites(_duty(trigger, clause), precedes)) for clause in clauses]
    due = {"before": list(dict.fromkeys(trigger.before)) or ["end"]}
    if changed := trigger.changed or _files_run_on(clauses):
        due["after"] = changed
    elif any(token.word == "code" for token in trigger.source):
        due["except"] = listed("prose")
    checks = [{"run": {"command": each} | due} for _, required in named for each in required]
    if not all(map(_can_be_met, checks)):
        return []
    return _reading(checks, trigger, [clause for clause, required in named if required])


def _files_run_on(clauses: list[Clause]) -> list[str]:
    """A run "on the changed Ruby files" is due only if there are some."""
    phrases = (phrase for clause in clauses for phrase in clause.of("in", "to"))
    places = (phrase for phrase in phrases if first(phrase.tokens).word in _CHANGED)
    return [pattern for phrase in places for pattern in phrase.paths or phrase.languages]


def _can_be_met(check: CheckEntry) -> bool:
    fields = check["run"]
    is_circular = any(_is_the_step(line, fields["before"]) for line in fields["command"])
    return not (is_circular or check_of(check).why_useless())


def _is_the_step(line: str, steps: list[str]) -> bool:
    """Nobody could run `git push -u` before the first push."""
    return any(f"{line} ".startswith((f"{step} ", f"git {step} ")) for step in steps)


def _required(phrase: Phrase) -> list[Alternatives]:
    found: list[Alternatives] = []
    for at, token in enumerate(phrase.tokens):
        lines = _lines(token, surely=phrase.has("run") or " " in token.text)
        if found and phrase.tokens[at - 1].has("or"):
            found[-1] += lines
        else:
            found += [[line] for line in lines]
    return found


def _lines(token: Token, surely: bool) -> list[str]:
    if token.means or token.has("commit", "push") or re.search(_TO_BE_FILLED_IN, token.text):
        return []
    found = commands(token, surely)
    return [shlex.join(argv) for argv in found if _runs_alone(argv)]


def _runs_alone(argv: Argv) -> bool:
    """A flag does not, nor does a prefix such as `uv run`."""
    return not is_flag(Token(argv[0])) and "|" not in argv and runner(argv) != " ".join(argv)


def _suites(phrase: Phrase, precedes: bool) -> list[Alternatives]:
    """Run the tests. The tests must pass. Lint. And, with `precedes`: tests before commit."""
    opening = first(phrase.tokens, "must")
    is_verb = "suite" in opening.means and not opening.word.endswith("s")
    is_alone = all("suite" in t.means or t.has("and", "comma", "always") for t in phrase.tokens)
    must_pass = any(token.word.startswith(("pass", "green")) for token in phrase.tokens)
    is_run = is_verb or (is_alone and precedes) or phrase.has("run") or must_pass
    return [token.means["suite"] for token in phrase.tokens if "suite" in token.means and is_run]


def _together(trigger: Trigger, clauses: list[Clause]) -> list[Reading]:
    for clause in clauses:
        duty = _duty(trigger, clause)
        wanted = [path for path in duty.paths if path not in (trigger.changed or [])]
        is_order = duty.has("edit", "write", "must", "sync") and not duty.has("read", "run")
        if any(token.word == "relevant" for token in duty.tokens):
            continue  # there may be none
        if wanted and is_order and (trigger.changed is not None or duty.has("edit")):
            when = {"when": trigger.changed} if trigger.changed else {}
            is_each = duty.has("and") and not any(token.means for token in duty.things)
            changes = [[path] for path in wanted] if is_each else [wanted]
            checks = [{"together": when | {"change": change}} for change in changes]
            return _reading(checks, trigger, [clause])
    return []
