"""What a forbidding clause leaves to its neighbours: its verb, its object or its place."""

from collections.abc import Iterator
from dataclasses import replace

from gitlessons.wording import things
from gitlessons.wording.clauses import VERBS, Clause, Phrase
from gitlessons.wording.tokens import Token


def completions(clause: Clause, earlier: list[Clause], later: list[Clause], has_ban: bool) -> Iterator[Clause]:
    """The readings to try, likeliest first."""
    yield from _with_verb(clause, earlier)
    yield from _with_program(clause, earlier)
    own = [token for phrase in (clause.core, *clause.of("with")) for token in phrase.things]
    if not any(token.quote or not token.means for token in own):
        yield from _with_examples(clause, later)
    is_referring = clause.core.has("it") or not clause.things or (not clause.verbs and not own)
    referring = (
        list(_with_topic(clause, earlier, later, has_ban)) if not any(t.quote or not t.means for t in own) else []
    )
    yield from referring if is_referring and (clause.core.has("it", "file") or clause.things) else []
    yield from _with_place(clause, earlier, later)
    yield clause
    yield from referring


def _with(clause: Clause, tokens: list[Token]) -> Clause:
    return replace(clause, core=Phrase("core", [*clause.core.tokens, *tokens]))


def _as_asides(tokens: list[Token]) -> list[Token]:
    return [replace(token, aside=True) for token in tokens]


def _verbs_of(clause: Clause) -> list[Token]:
    return [token for token in clause.core.tokens if token.has(*VERBS) and not token.quote]


def _with_verb(clause: Clause, earlier: list[Clause]) -> Iterator[Clause]:
    """ "Edit x, not y"."""
    core = clause.core
    told = [each for each in earlier if each.sentence == clause.sentence and each.verbs]
    if (
        told
        and not clause.verbs
        and clause.things
        and not core.has("banned")
        and len(core.loose) <= bool(earlier[-1].things)
    ):
        yield _with(clause, _verbs_of(told[-1]))


def _with_program(clause: Clause, earlier: list[Clause]) -> Iterator[Clause]:
    """ "rsync is fine, but never with --delete"."""
    if clause.things and all(map(things.is_flag, clause.things)) and earlier and earlier[-1].has("fine"):
        programs = [token for token in earlier[-1].core.things if things.commands(token)]
        core = Phrase("core", [*(token for token in clause.core.tokens if not things.is_flag(token)), *programs])
        yield replace(clause, core=core, phrases=[Phrase("with", clause.things)])


def _with_examples(clause: Clause, later: list[Clause]) -> Iterator[Clause]:
    """ "Don't edit generated files: a/, b/"."""
    for each in later[:1]:
        if (each.opener != "," or not clause.things) and each.core.things and not each.phrases and not each.core.loose:
            if all(things.is_thing(t) or t.has("filler", "and", "or", "comma", "file") for t in each.core.tokens):
                yield _with(clause, _as_asides(each.core.tokens))


def _with_place(clause: Clause, earlier: list[Clause], later: list[Clause]) -> Iterator[Clause]:
    """ "Python: no print()", and "no x, no y in replies"."""
    for label in earlier[:1] if clause.opener in (":", "|") and clause.core.things else []:
        if all(map(things.language, label.core.loose)) and not label.verbs - {"commit"}:
            yield replace(clause, phrases=[*clause.phrases, Phrase("in", label.core.tokens)])
    for each in later[:1] if not clause.phrases else []:
        if each.forbids and each.opener == "," and each.of("in") and each.core.things:
            yield replace(clause, phrases=each.of("in"))


def _with_topic(clause: Clause, earlier: list[Clause], later: list[Clause], has_ban: bool) -> Iterator[Clause]:
    """ "x is generated. Never edit it"."""
    core = clause.core
    goes_on = bool(earlier) and earlier[-1].forbids and earlier[-1].sentence == clause.sentence and bool(clause.verbs)
    if (
        len(core.loose) > (2 if core.has("banned") else core.has("it"))
        or (has_ban and not goes_on)
        or clause.of("which")
    ):
        return
    is_about_files = bool(clause.verbs & {"edit", "read", "delete"}) or core.has("hand")
    nearest_first = not is_about_files or core.tokens[0].has("and")
    if has_ban and (core.has("existing") or earlier[-1].phrases):
        return
    for each in (earlier[::-1] if nearest_first else earlier) or later[:1]:
        if topic := _topic(
            each, is_about_files, is_contrast=each.has("fine") and bool(clause.of("in")) and not clause.verbs
        ):
            verbs = (
                []
                if clause.verbs or core.has("banned", "hand")
                else _verbs_of(each) or [Token("", tags=frozenset({"no"}))]
            )
            yield _with(clause, [*verbs, *_as_asides(topic)])
            return


def _topic(clause: Clause, is_about_files: bool, is_contrast: bool) -> list[Token]:
    """The first things that a clause names, unless it recommends them."""
    first = next((token for token in clause.core.tokens if not token.has("filler")), Token(""))
    recommends = clause.core.has("fine") or first.has("use", "run", "edit", "must", "only") or clause.core.has("always")
    if (recommends and not is_contrast) or clause.core.has("banned") or clause.of("which"):
        return []
    for phrase in (*clause.of("with")[: not is_about_files], clause.core, *clause.of("in")):
        spelled = [token for token in phrase.things if token.quote or not token.means]
        found = (
            [token for token in spelled if things.paths(token)] if is_about_files or clause.core.has("write") else []
        )
        if found := found or ([] if is_about_files else spelled):
            return found
    return []


def unmistakable(clauses: list[Clause]) -> list[Token]:
    """The one command that a rule spells out, where the rule forbids something in words that could not be followed."""
    forbidding = [clause for clause in clauses if clause.forbids]
    is_limited = any(
        c.has("hedge", "skip", "forget") or c.of("when", "unless", "before", "after", "which") for c in clauses
    )
    if not forbidding or is_limited or any(phrase.loose for clause in forbidding for phrase in clause.of("in")):
        return []
    for clause in forbidding:
        for phrase in (clause.core, *clause.of("with", "from")):
            tokens = phrase.tokens
            for token, following in zip(tokens, [*tokens[1:], Token(".")], strict=False):
                is_command = any(len(argv) > 1 for argv in things.commands(token)) and not token.means
                if (
                    is_command
                    and (phrase.role != "core" or clause.core.has("banned"))
                    and following not in phrase.loose
                ):
                    return [token]
    return []
