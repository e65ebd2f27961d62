"""When a rule's duty falls due: before some step, or after some files change."""

import re
import shlex
from typing import NamedTuple

from gitlessons.wording.grammar.clause import Clause, Phrase, UnreadError
from gitlessons.wording.grammar.commands import commands_in
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.token import Token, position

_MOMENTS = {"commit": "commit", "push": "push", "request": "gh pr create", "finish": "end"}
_CHANGES = ("edit", "create", "write", "delete")
_NARROWING = ("api", "bump", "cli", "refactor")
_MET = r"pass\w*|green|clean|succe\w+|done|ran|run"


class Trigger(NamedTuple):
    clause: Clause
    before: list[str]
    changed: list[str] | None  # no patterns means any file; None, that no change is spoken of
    source: list[Token]  # the words that said so


def trigger_of(clause: Clause) -> Trigger | None:
    try:
        trigger = _in_phrases(clause)
        trigger = _in_ban(trigger) if clause.forbids else _in_subject(trigger)
    except UnreadError:
        return None
    return trigger if trigger.before or trigger.changed is not None else None


def _in_phrases(clause: Clause) -> Trigger:
    """Before committing. After changing x. With every change."""
    before, changed, source = [], None, []
    for phrase in clause.of("before", "after", "when", "with", "for"):
        if phrase.role == "before" and clause.forbids:
            continue  # in "never x before y", y is the duty
        moments = _moments(phrase)
        is_at_a_moment = moments and phrase.role == "when" and not phrase.paths
        if phrase.role == "before" or moments == ["end"] or is_at_a_moment:
            if not moments:
                raise UnreadError  # "before adding a helper"
            before += moments
            if phrase.paths and phrase.has("edit", "commit", "push"):
                changed = phrase.paths
        elif phrase.has("edit") or (phrase.has(*_CHANGES) and phrase.role in ("after", "when")):
            changed = _changed(phrase)
        elif phrase.role in ("after", "when") and phrase.tokens and not clause.forbids:
            raise UnreadError  # "if the tests fail"
        else:
            continue
        source += phrase.tokens
    return Trigger(clause, before, changed, source)


def _in_ban(trigger: Trigger) -> Trigger:
    """No pushing until x. Never change y without x."""
    clause = trigger.clause
    conditions = clause.of("unless", "before", "when")
    if all(phrase.has("permission") for phrase in conditions):
        raise UnreadError  # "unless I say so" leaves nothing to run
    if clause.core.has("instead", "skip") or not all(map(_names_a_deed, conditions)):
        raise UnreadError
    moments, said = _moments(clause.core), clause.with_core("in")
    if clause.core.has("edit") and said.paths:
        return Trigger(clause, [], said.paths, said.tokens)
    edited = clause.with_core("in", "with").paths if clause.has("edit") else []
    changed = trigger.changed or edited or None
    return Trigger(clause, moments, changed, clause.core.tokens + trigger.source)


def _names_a_deed(condition: Phrase) -> bool:
    """As "until x is green" does. "While x is running" and "unless x is there" name a state."""
    is_met = any(re.fullmatch(_MET, token.word) for token in condition.tokens)
    if condition.role == "when":
        return condition.has("not") and is_met
    return is_met or condition.has("edit", "permission") or not condition.has("end")


def _in_subject(trigger: Trigger) -> Trigger:
    clause, before, changed, source = trigger
    subject = Phrase(clause.tokens[: position(clause.tokens, "must", "run", "with")], "when")
    if changed == [] and commands_in(clause.things):  # "*.tf gets formatted after each edit"
        return trigger._replace(changed=subject.paths)
    names_a_change = subject.has("edit") and subject.paths  # "edits to x need y"
    if clause.has("must") and names_a_change:
        return Trigger(clause, before, _changed(subject), source + subject.tokens)
    if before or changed is not None:
        return trigger
    pair = [token for token in clause.things if paths(token)]
    if clause.has("sync") and len(pair) == 2:
        leader = pair[-1] if clause.of("with") else pair[0]  # "keep x in sync with y"
        return Trigger(clause, [], paths(leader), [leader])
    is_last_step = clause.opener == "but"  # "and only then commit"
    if clause.core.has("must") or is_last_step:
        return Trigger(clause, _moments(subject), None, subject.tokens)  # "every commit needs x"
    return trigger


def _moments(phrase: Phrase) -> list[str]:
    named = [moment for tag, moment in _MOMENTS.items() if phrase.has(tag)]
    if {"commit", "push"} <= set(named) and _are_commits_pushed(phrase):
        named.remove("commit")
    if phrase.has("request") and not phrase.has("or", "and") and "end" in named:
        named.remove("end")  # "before the PR is ready"
    if named or phrase.role not in ("before", "core"):
        return named
    lines = commands_in([token for token in phrase.things if token.quote])
    return [shlex.join(argv) for argv in lines if "|" not in argv]


def _are_commits_pushed(phrase: Phrase) -> bool:
    """As in "before pushing any commit", where only the push is a moment."""
    tokens = phrase.tokens
    between = tokens[position(tokens, "push") + 1 : position(tokens, "commit") + 1]
    return bool(between) and all(token.has("filler", "commit") for token in between)


def _changed(phrase: Phrase) -> list[str]:
    if phrase.has("noun", "say", "permission", "it"):
        raise UnreadError  # "when you add a function": nothing shows when that is
    changed = phrase.paths or phrase.languages
    if not changed and any(map(_narrows_a_change, phrase.tokens)):
        raise UnreadError
    return changed


def _narrows_a_change(token: Token) -> bool:
    """As "modules" does in "after adding modules", and "moving" in "after moving files"."""
    is_a_kind_of_file = token.has("file") and not token.has("any")
    return is_a_kind_of_file or token.has("delete", "import") or token.word.startswith(_NARROWING)
