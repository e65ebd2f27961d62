"""Reading a rule that requires something: a run, a second change, a flag, or one program among its rivals."""

import shlex
from typing import NamedTuple

from gitlessons.model.lesson import Document
from gitlessons.wording import things
from gitlessons.wording.clauses import Clause, Phrase
from gitlessons.wording.lexicon import THINGS
from gitlessons.wording.places import Unread, describes_files, paths_in
from gitlessons.wording.tokens import Token

Checks = list[Document]
_MOMENTS = {"commit": "commit", "push": "push", "request": "gh pr create", "finish": "end"}
_CHANGES = ("edit", "create", "write", "delete")


class Trigger(NamedTuple):
    clause: Clause
    before: list[str]
    changed: list[str] | None  # no paths means any file; None, that no change is spoken of
    source: list[Token]  # the words that said so


def duties(clauses: list[Clause]) -> Checks:
    checks: Checks = []
    for clause in clauses:
        try:
            trigger = _trigger(clause, clauses)
        except Unread:
            continue
        near = [each for each in clauses if each.sentence == clause.sentence]
        if trigger and not any(each.has("hedge") for each in near):
            beside = [each for each in clauses if abs(each.sentence - clause.sentence) == 1]
            checks += (
                _runs(trigger, near) or _together(trigger, near) or _runs(trigger, beside) or _together(trigger, beside)
            )
    return checks


def _trigger(clause: Clause, clauses: list[Clause]) -> Trigger | None:
    before: list[str] = []
    changed, source = None, []
    if (
        clause.opener == "but"
        and not clause.forbids
        and not clause.phrases
        and not clause.core.loose
        and not any(t.quote and not t.has("commit", "push") for t in clause.things)
    ):
        if moments := [tag for tag in ("commit", "push") if clause.core.has(tag)]:  # "run x, and only then commit"
            return Trigger(clause, moments, None, clause.tokens)
    for phrase in clause.of("before", "after", "when", "in", "with", "for"):
        moments = _moments(phrase)
        is_every = phrase.role in ("in", "with", "for")
        if (
            phrase.role == "before"
            or (moments and phrase.role == "when" and not paths_in(phrase))
            or moments == ["end"]
        ):
            if not moments and phrase.tokens:
                raise Unread
            before, source = before + moments, source + phrase.tokens
            changed = (paths_in(phrase) or changed) if phrase.has("edit", "commit", "push") else changed
        elif phrase.has(*_CHANGES) and (not is_every or phrase.has("edit")):
            changed, source = _changed(phrase, clause, clauses), source + phrase.tokens
        elif phrase.role in ("when", "after") and (phrase.loose or phrase.things) and not clause.forbids:
            raise Unread
    if clause.forbids:  # "no pushing until the tests pass"
        is_conditional = clause.of("unless", "before", "when")
        if is_conditional and clause.core.has("edit") and paths_in(_whole(clause, "in")):
            return Trigger(clause, [], paths_in(_whole(clause, "in")), _whole(clause, "in").tokens)
        changed = changed or (paths_in(_whole(clause, "in", "with")) if clause.has("edit") else None) or None
        return (
            Trigger(clause, _moments(clause.core), changed, clause.core.tokens + source)
            if is_conditional and _moments(clause.core)
            else None
        )
    if (
        changed == []
        and any(map(things.commands, clause.things))
        and (subject := _before_must(clause)).things
        and not subject.has("before", "after", "when")
    ):
        changed = paths_in(subject)  # "Terraform files get formatted after each edit"
    if changed is None and (subject := _subject(clause)):
        changed, source = _changed(subject, clause, clauses), source + subject.tokens
    if (
        not before
        and changed is None
        and clause.has("sync")
        and len(pair := [t for t in clause.things if things.paths(t)]) == 2
    ):
        leader = pair[-1] if clause.of("with") else pair[0]  # "keep x in sync with y"
        return Trigger(clause, [], things.paths(leader), [leader])
    if not before and clause.core.has("must") and clause.core.tokens and _moments(_before_must(clause)):
        before, source = _moments(_before_must(clause)), source + _before_must(clause).tokens
    return Trigger(clause, before, changed, source) if before or changed is not None else None


def _whole(clause: Clause, *roles: str) -> Phrase:
    return Phrase("core", [token for phrase in (clause.core, *clause.of(*roles)) for token in phrase.tokens])


def _before_must(clause: Clause) -> Phrase:
    end = next((at for at, token in enumerate(clause.tokens) if token.has("must", "run", "with")), len(clause.tokens))
    return Phrase("when", clause.tokens[:end])


def _subject(clause: Clause) -> Phrase | None:
    """ "Edits to x need y", and "Changed x? Run y"."""
    subject = _before_must(clause)
    is_noun = any(
        token.has("edit") and token.word.endswith(("s", "ed", "ing", "change", "edit")) for token in subject.tokens
    )
    is_whole = len(subject.tokens) == len(clause.tokens)
    is_order = is_whole and (clause.of("before", "after", "when") or subject.tokens[0].word in ("edit", "change"))
    return (
        subject
        if is_noun and paths_in(subject) and not is_order and not subject.has("before", "after", "when")
        else None
    )


def _moments(phrase: Phrase) -> list[str]:
    named = [moment for tag, moment in _MOMENTS.items() if phrase.has(tag)]
    if named or phrase.role not in ("before", "core"):
        return named
    return [shlex.join(argv) for token in phrase.things if token.quote for argv in things.commands(token)]


def _changed(phrase: Phrase, clause: Clause, clauses: list[Clause]) -> list[str]:
    patterns = paths_in(phrase) or [pattern for token in phrase.tokens for pattern in things.language(token)]
    if patterns and (
        describes_files(phrase, patterns)
        or any(t.aside for t in phrase.things)
        or (phrase.tokens[-1] in phrase.things and not phrase.has("in", "of"))
    ):
        return patterns
    if patterns and all(pattern.endswith(("/", "*")) for pattern in patterns) and len(phrase.loose) < 3:
        return patterns
    earlier = [path for each in clauses[: clauses.index(clause)] for path in paths_in(_whole(each, "in"))]
    if not patterns and earlier and len(phrase.loose) < 2:
        return earlier
    if (
        patterns
        or phrase.loose
        or any(t.quote for t in phrase.things)
        or any(
            token.has("file")
            and token.word.rstrip("s") not in ("file", "code", "anything", "something", "source")
            and token.text.isascii()
            for token in phrase.tokens
        )
    ):
        raise Unread  # "when you add an endpoint": nothing shows when that is
    return []


def _own(trigger: Trigger, clause: Clause) -> list[Token]:
    """The words of a clause that may name what is required."""
    if clause.forbids:
        phrases = clause.of("unless", "before", "when") if clause is trigger.clause else []
    elif (
        clause.opener in ("because", "(")
        or clause.has("fine")
        or (clause is not trigger.clause and clause.of("when", "unless"))
    ):
        phrases = []
    else:
        phrases = [clause.core, *clause.of("with", "in", "after", "which")]
    own = (
        (phrase, token) for phrase in phrases for token in phrase.tokens if not any(token is t for t in trigger.source)
    )
    return [
        token.tagged("run") if phrase.role == "with" and not things.paths(token) and token.quote else token
        for phrase, token in own
    ]


def _runs(trigger: Trigger, clauses: list[Clause]) -> Checks:
    groups = [_own(trigger, clause) for clause in sorted(clauses, key=lambda clause: clause is not trigger.clause)]
    wanted = [_required(tokens) for tokens in groups]
    spelled = [lines for lines in wanted if lines and not any(len(each) > 8 for each in lines)]
    is_told = [any(token.has("run", "must") for token in tokens) or not Phrase("", tokens).loose for tokens in groups]
    chosen = (
        [lines for lines, told in zip(wanted, is_told, strict=True) if told and lines in spelled]
        or spelled[:1]
        or [*filter(None, wanted)][:1]
    )
    check = {"before": list(dict.fromkeys(trigger.before)) or ["end"]} | (
        {"after": trigger.changed} if trigger.changed else {}
    )
    return [{"run": {"command": alternatives} | check} for lines in chosen for alternatives in lines]


def _required(tokens: list[Token]) -> list[list[str]]:
    """Each command that must run, as its alternatives."""
    said_run = any(token.has("run") for token in tokens)
    found: list[list[str]] = []
    for at, token in enumerate(tokens):
        is_sure = said_run or (not things.paths(token) and " " in token.text)
        lines = [
            shlex.join(argv)
            for argv in things.commands(token, is_sure)
            if argv[0][0] != "-" and "|" not in argv and "=" not in argv[0]
        ]
        if token.means or token.has("commit", "push"):
            continue
        if found and lines and tokens[at - 1].has("or"):
            found[-1] += lines
        else:
            found += [[line] for line in lines]
    is_run = said_run or any(token.word.startswith("pass") or token.word == "green" for token in tokens)
    suites = [token.means["suite"] for token in tokens if "suite" in token.means]
    return found or (suites if is_run and len(Phrase("", tokens).loose) < 1 else [])


def _together(trigger: Trigger, clauses: list[Clause]) -> Checks:
    if trigger.changed is None and not trigger.before:
        return []
    for clause in clauses:
        own = Phrase("core", _own(trigger, clause))
        wanted = [path for path in paths_in(own) if path not in (trigger.changed or [])]
        if (
            wanted
            and own.has("edit", "write", "must", "sync")
            and not own.has("read", "run")
            and (trigger.changed is not None or own.has("edit"))
        ):
            when = {"when": trigger.changed} if trigger.changed else {}
            is_each = own.has("and") and not own.has("or") and not any(token.means for token in own.things)
            return [
                {"together": when | {"change": change}}
                for change in ([[path] for path in wanted] if is_each else [wanted])
            ]
    return []


def habits(clause: Clause, clauses: list[Clause]) -> Checks:
    """ "Always pass --locked to cargo build", "run pytest through uv run", "only use pnpm"."""
    if (
        clause.forbids
        or clause.has("hedge", "fine")
        or clause.opener in ("because", "(")
        or clause.of("unless", "before", "after")
    ):
        return []
    lines = [argv for token in _all_things(clause) for argv in things.commands(token, clause.has("run"))]
    flags = [argv for argv in lines if things.is_flag(Token(argv[0])) and (len(argv) == 1 or argv[0][0] == "-")]
    runners = [argv for argv in lines if things.runner(argv) == " ".join(argv)]
    programs = [argv for argv in lines if argv not in flags + runners]
    programs = programs or [
        ["git", verb] for verb in ("commit", "push") if any(each.has(verb) for each in clauses) and flags
    ]
    is_firm = clause.has("must", "only")
    if any(phrase.loose and not phrase.things for phrase in clause.of("when")):
        return []
    if programs and (flags or runners) and (is_firm or clause.has("with", "commit", "start") or clause.of("with")):
        needs = [[things.runner(argv)] for argv in runners] + [
            things.command_check(programs[0] + argv).get("flags", [])[-1:] for argv in flags
        ]
        needs = [[word for need in needs for word in need]] if clause.has("or") else needs
        return [
            {"command": things.command_check(argv) | {"without": need}} for argv in programs for need in needs if need
        ]
    if (
        len(programs) == 1
        and (is_firm or clause.of("when") or clause.has("commit"))
        and (check := _with_own_flags(programs[0]))
    ):
        return [{"command": check}]
    is_choice = clause.core.has("use") or (is_firm and not clause.core.loose and not clause.verbs)
    rivals = (
        THINGS["rivals"].get(programs[0][0].rpartition("/")[2], [])
        if len(programs) == 1 == len(programs[0]) and is_choice
        else []
    )
    mentioned = {
        argv[0]
        for each in clauses
        if each.has("use", "fine", "must")
        for token in each.things
        for argv in things.commands(token)
    }
    return (
        [{"command": things.command_check(line.split())} for line in rivals if line.split()[0] not in mentioned]
        if not any(paths_in(p) for p in clause.phrases)
        else []
    )


def _all_things(clause: Clause) -> list[Token]:
    return [token for token in clause.things if not token.means or token.means.get("commands") == ["go test"]]


def _with_own_flags(argv: list[str]) -> Document:
    """ "Always use `git pull --rebase`" is about `git pull`."""
    check = things.command_check(argv)
    runner = things.runner(argv)
    if runner and check.get("program") not in (None, argv[0]):
        return {"program": check["program"], "without": [runner]}
    flags = check.pop("flags", [])
    if flags == ["--force-with-lease"]:
        return {}
    return check | {"without": flags} if len(flags) == 1 and "program" in check else {}
