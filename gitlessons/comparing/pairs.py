"""Comparing pairs of rules that are not lessons yet."""

from itertools import chain
from typing import NamedTuple

from gitlessons.comparing.compare import compare
from gitlessons.comparing.exact import by_checks
from gitlessons.comparing.index import LessonIndex
from gitlessons.model.content import Content
from gitlessons.state.clone import Clone
from gitlessons.wording.compile import compile_rule

_PATIENCE = 3  # failures in a row, each of which may be a time-out, before the model is left alone


class Pair(NamedTuple):
    active: str
    new: str


def lesson_for(rule: str) -> Content:
    compiled = compile_rule(rule)
    return {
        "id": rule,
        "rule": rule,
        "binds": ["everyone"],
        "checks": compiled.checks,
        "instead": compiled.instead,
    }


def compare_pairs(
    pairs: list[Pair], model: str, clone: Clone | None
) -> tuple[list[str], list[str]]:
    """The kind of each pair, and the problems.

    Pairs with the same new rule are one comparison, as at an approval.
    """
    lessons = {rule: lesson_for(rule) for rule in set(chain(*pairs))}
    groups: dict[str, list[Content]] = {}
    for pair in dict.fromkeys(pairs):
        groups.setdefault(pair.new, []).append(lessons[pair.active])
    kinds: dict[Pair, str] = {}
    problems, failures = [], 0
    for new, others in groups.items():
        is_given_up = failures >= _PATIENCE
        comparison = compare(lessons[new], LessonIndex(others), "" if is_given_up else model, clone)
        if comparison.problem:
            kinds |= {
                Pair(other["id"], new): "unclear"
                for other in others
                if not by_checks(lessons[new], other)
            }
        if comparison.problem and not is_given_up:
            problems.append(comparison.problem)
            failures += 1
        elif not is_given_up:
            failures = 0
        kinds |= {Pair(relation.id, new): relation.kind for relation in comparison.relations}
    return [kinds.get(pair, "compatible") for pair in pairs], list(dict.fromkeys(problems))
