"""Reading a rule that says how a command is always run.

That may be with a flag, through a runner, or in place of its rivals.
"""

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.accounting import Reading
from gitlessons.wording.grammar.clause import PURPOSES, Checks, Clause
from gitlessons.wording.grammar.commands import (
    Argv,
    command_check,
    commands_in,
    is_only_flags,
    runner,
)
from gitlessons.wording.lexicon import things

_NO_HABIT = ("--force-with-lease", "--")


def habits(clauses: list[Clause]) -> list[Reading]:
    if any(token.word == "gpg" for clause in clauses for token in clause.tokens):
        return []  # -S signs and -s signs off, and people mix them up
    found = []
    for clause in filter(_is_standing_order, clauses):
        if checks := _checks(clause, clauses):
            general = [token for each in clause.phrases if each.is_general for token in each.tokens]
            named = [token for token in clause.tokens if "convention" in token.means]
            found.append(Reading(checks, [clause], [*general, *named]))
    return found


def _is_standing_order(clause: Clause) -> bool:
    """Not so "you used npm", nor "run it with -v to see more"."""
    purposes = (each for each in clause.of(*PURPOSES) if not each.is_general)
    has_purpose = not all(each.has("run") for each in purposes)
    is_conditional = has_purpose or clause.of("unless", "except", "before", "after")
    is_optional = clause.has("hedge") or (clause.has("fine") and not clause.has("only"))
    is_report = any(token.word in ("used", "ran", "keep", "kept") for token in clause.tokens)
    is_said = clause.is_order or clause.core.has("use") or clause.has("only")
    is_no_order = clause.is_reason or is_optional or is_report
    return is_said and not is_no_order and not is_conditional


def _checks(clause: Clause, clauses: list[Clause]) -> Checks:
    is_firm = clause.has("must", "only")
    lines = commands_in(clause.things, clause.has("run"))
    additions = [argv for argv in lines if is_only_flags(argv) or runner(argv) == " ".join(argv)]
    programs = [argv for argv in lines if argv not in additions]
    if additions and (is_firm or clause.of("with")):
        return _requiring(programs or _git_verbs(clause), additions, any_will_do=clause.has("or"))
    if len(programs) != 1:
        return []
    if is_firm and (check := _as_written(programs[0])):
        return [{"command": check}]
    is_choice = clause.core.has("use") or not clause.verbs
    return _rivals(programs[0], clauses) if is_choice and not clause.of("when") else []


def _git_verbs(clause: Clause) -> list[Argv]:
    return [["git", verb] for verb in ("commit", "push") if clause.has(verb)]


def _requiring(programs: list[Argv], additions: list[Argv], any_will_do: bool) -> Checks:
    """Always pass --locked to cargo build. Run pytest through uv run."""
    checks = []
    for argv in programs:
        words = [
            runner(each) or command_check(argv + each if each[0][0] == "-" else each)["flags"][-1]
            for each in additions
        ]
        needs = [words] if any_will_do else [[word] for word in words]
        checks += [{"command": command_check(argv) | {"without": need}} for need in needs]
    return checks


def _as_written(argv: Argv) -> Document:
    """To always use `git pull --rebase` is never to use a bare `git pull`."""
    check = command_check(argv)
    if runner(argv) and check.get("program", argv[0]) != argv[0]:
        return {"program": check["program"], "without": [runner(argv)]}
    flags = check.pop("flags", [])
    # The lease is only for forced pushes, and `pnpm --filter web` only for work on web.
    if len(flags) != 1 or flags[0] in _NO_HABIT or ("=" in flags[0] and len(check) < 2):
        return {}
    return check | {"without": flags} if "program" in check else {}


def _rivals(argv: Argv, clauses: list[Clause]) -> Checks:
    """Always use pnpm."""
    rivals = things()["rivals"].get(" ".join(argv).rpartition("/")[2], [])
    named = [token for each in clauses if each.has("use", "fine", "must") for token in each.things]
    permitted = {line[0] for line in commands_in(named)}
    banned = (line for line in map(str.split, rivals) if line[0] not in permitted)
    return [{"command": command_check(line)} for line in banned]
