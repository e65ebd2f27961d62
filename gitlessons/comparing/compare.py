"""Comparing a new lesson with others: by their checks where those settle it, or by a model."""

from collections.abc import Container
from typing import Protocol

from gitlessons.comparing import cache
from gitlessons.comparing.asking import LanguageModel
from gitlessons.comparing.exact import by_checks, is_open_by_default
from gitlessons.comparing.index import LessonIndex
from gitlessons.comparing.relation import RELATIONS, Comparison, ModelAnswer, Relation
from gitlessons.hosts.table import DEFAULT_HOST
from gitlessons.llm.models import OFFLINE, SETTING, UNSUPPORTED
from gitlessons.model.content import Content
from gitlessons.model.errors import LessonsError
from gitlessons.state.clone import Clone

__all__ = ["Comparison", "Relation", "compare"]

_NEAREST = 3
_WHY = {
    "conflicts": "the model finds that they cannot both be followed",
    "updates": "the model reads the new lesson as a changed version of the other",
    "repeats": "the model finds that they say the same",
    "unclear": "the model cannot tell whether both can be followed",
}


class Judge(Protocol):
    version: str  # changes whenever the verdicts might

    def shortlist(self, new: str, others: list[str]) -> list[str]: ...

    def judge(self, new: str, others: list[str]) -> list[ModelAnswer]: ...


def compare(
    new: Content,
    others: LessonIndex,
    model: str,
    clone: Clone | None,
    answered: Container[str] = (),
) -> Comparison:
    """`model` is the value of lessons.model.

    With a clone, what the model works out is cached there.
    """
    settled = {other["id"]: by_checks(new, other) for other in others.near(new)}
    relations = [found for found in settled.values() if found and found.kind != "compatible"]

    def is_open(other: Content) -> bool:
        if other["id"] in settled:
            return settled[other["id"]] is None
        return is_open_by_default(new, other)

    def needs_answer(other: Content) -> bool:
        return other["id"] not in answered and is_open(other)

    try:
        if others.has_open(new, is_open):
            judge = _judge_for(model, clone)
            relations += _by_model(new, list(filter(is_open, others.lessons)), judge, clone)
    except LessonsError as error:
        if nearest := others.by_likeness(new, needs_answer)[:_NEAREST]:
            ids = [other["id"] for other in nearest]
            return Comparison(_ranked(relations), f"{error}; {error.hint}", ids)
    return Comparison(_ranked(relations), "", [])


def _ranked(relations: list[Relation]) -> list[Relation]:
    return sorted(relations, key=lambda relation: RELATIONS.index(relation.kind))


def _judge_for(model: str, clone: Clone | None) -> Judge:
    choices = f"set one with: git config {SETTING} {DEFAULT_HOST} (or {OFFLINE}, or a command)"
    if not model:
        raise LessonsError("no model is set", choices)
    if model in UNSUPPORTED:
        raise LessonsError(f"{model} cannot be used as a model", choices)
    return _offline(clone) if model == OFFLINE else LanguageModel(model)


def _offline(clone: Clone | None) -> Judge:
    try:
        from gitlessons.comparing.offline.judge import OfflineModel
    except ImportError as error:
        hint = "in your clone of gitlessons, run: pipx install --force '.[offline]'"
        raise LessonsError(
            f"the offline extra is not installed ({error.name} is missing)", hint
        ) from error
    return OfflineModel(clone)


def _by_model(
    new: Content, others: list[Content], judge: Judge, clone: Clone | None
) -> list[Relation]:
    rules = judge.shortlist(new["rule"], list(dict.fromkeys(other["rule"] for other in others)))
    verdicts = _verdicts(new["rule"], rules, judge, clone)
    found = [
        (verdicts[other["rule"]], other["id"]) for other in others if other["rule"] in verdicts
    ]
    found.sort(key=lambda pair: -pair[0].weight)
    return [
        Relation(id_, kind, "model", _WHY[kind]) for (kind, _), id_ in found if kind != "compatible"
    ]


def _verdicts(
    new: str, rules: list[str], judge: Judge, clone: Clone | None
) -> dict[str, ModelAnswer]:
    keys = {rule: cache.key(judge.version, new, rule) for rule in rules}
    known = cache.recall(clone, "verdicts")
    verdicts: dict[str, ModelAnswer] = {}
    for rule in rules:
        if verdict := _stored(known.get(keys[rule])):
            verdicts[rule] = verdict
    if missing := [rule for rule in rules if rule not in verdicts]:
        verdicts |= zip(missing, judge.judge(new, missing), strict=True)
        cache.keep(clone, "verdicts", {keys[rule]: verdict for rule, verdict in verdicts.items()})
    return verdicts


def _stored(entry: object) -> ModelAnswer | None:
    match entry:
        case [str(kind), float(weight)] if kind in RELATIONS:
            return ModelAnswer(kind, weight)
    return None
