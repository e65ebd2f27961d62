"""Reading a rule that says how a command is always run.

That may be with a flag, through a runner, or in place of its rivals.
"""

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.clause import Checks, Clause
from gitlessons.wording.grammar.commands import (
    Argv,
    command_check,
    commands_in,
    is_only_flags,
    runner,
)
from gitlessons.wording.lexicon import things


def habits(clause: Clause, clauses: list[Clause]) -> Checks:
    is_firm = clause.has("must", "only")
    is_conditional = clause.of("unless", "before", "after") or any(
        p.loose and not p.things for p in clause.of("when")
    )
    is_optional = clause.has("hedge") or (clause.has("fine") and not is_firm)
    if clause.forbids or clause.is_reason or is_conditional or is_optional or _is_report(clause):
        return []
    lines = commands_in(clause.things, clause.has("run"))
    additions = [argv for argv in lines if is_only_flags(argv) or runner(argv) == " ".join(argv)]
    programs = [argv for argv in lines if argv not in additions]
    if additions and (is_firm or clause.of("with") or clause.has("with", "commit", "start")):
        return _requiring(programs or _git_verbs(clauses), additions, any_will_do=clause.has("or"))
    if len(programs) != 1:
        return []
    if (is_firm or clause.of("when") or clause.has("commit")) and (
        check := _as_written(programs[0])
    ):
        return [{"command": check}]
    is_choice = clause.core.has("use") or (is_firm and not clause.core.loose and not clause.verbs)
    is_limited = clause.of("when") or any(
        phrase.paths or (phrase.loose and not is_firm) for phrase in clause.phrases
    )
    return _rivals(programs[0], clauses) if is_choice and not is_limited else []


def _is_report(clause: Clause) -> bool:
    """As "you used npm" and "you keep using npm" are, which is far from asking for it."""
    said = [token.word for token in clause.tokens]
    return not {"you", "you've", "you're"}.isdisjoint(said) and not {
        "used",
        "ran",
        "keep",
        "kept",
    }.isdisjoint(said)


def _git_verbs(clauses: list[Clause]) -> list[Argv]:
    return [
        ["git", verb] for verb in ("commit", "push") if any(clause.has(verb) for clause in clauses)
    ]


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
    is_one_flag = len(flags) == 1 and flags != [
        "--force-with-lease"
    ]  # which is meant only for forced pushes
    return check | {"without": flags} if is_one_flag and "program" in check else {}


def _rivals(argv: Argv, clauses: list[Clause]) -> Checks:
    """Always use pnpm."""
    rivals = things()["rivals"].get(" ".join(argv).rpartition("/")[2], [])
    permitted = {
        each[0]
        for clause in clauses
        if clause.has("use", "fine", "must")
        for each in commands_in(clause.things)
    }
    return [
        {"command": command_check(line.split())}
        for line in rivals
        if line.split()[0] not in permitted
    ]
