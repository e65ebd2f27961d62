"""A lesson may be near many others, so a pair must cost next to nothing."""

from itertools import combinations

import pytest
from gitlessons.comparing import compare as comparing
from gitlessons.comparing import likeness
from gitlessons.comparing.exact import by_checks
from gitlessons.comparing.index import LessonIndex
from gitlessons.shell.actions import Shell
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.samples import examples_for


def lesson(number):
    rule = f"never run `counted{number} go`"
    checks = compile_rule(rule).checks
    return {"id": f"a{number}", "rule": rule, "checks": checks, "examples": examples_for(checks)}


def test_a_lessons_commands_are_parsed_once_however_many_it_is_compared_with(monkeypatch):
    parsed, follow = [], Shell.follow
    monkeypatch.setattr(Shell, "follow", lambda self, line, *rest: parsed.append(line) or follow(self, line, *rest))
    lessons = list(map(lesson, range(20)))

    assert {by_checks(a, b).kind for a, b in combinations(lessons, 2)} == {"compatible"}
    assert parsed and len(parsed) == len(set(parsed))


def reminder(number, rule=""):
    return {"id": f"a{number}", "rule": rule or f"Keep the functions of service{number} small", "checks": []}


@pytest.mark.parametrize("make", [reminder, lesson])
def test_with_no_model_a_lesson_costs_no_more_among_many(make, monkeypatch):
    pairs = []
    for module, name in ((likeness, "likeness"), (comparing, "is_open_by_default")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *pair, real=real: pairs.append(pair) or real(*pair))

    def pairs_among(number):
        pairs.clear()
        comparing.compare(make(999), LessonIndex(map(make, range(number))), "", None)
        return len(pairs)

    assert pairs_among(200) == pairs_among(60)


def test_one_reminder_does_not_have_a_lesson_held_against_every_other(monkeypatch):
    monkeypatch.setattr(likeness, "_MOST_LOOKED_UP", 20)
    index, tried = LessonIndex([*map(lesson, range(100)), reminder(100)]), []

    found = index.by_likeness(lesson(999), lambda other: tried.append(other) or not other["checks"])

    assert found == [reminder(100)] and len(tried) <= 21


def test_a_rewording_is_found_among_many_that_share_its_common_words():
    lessons = list(map(reminder, range(400)))
    lessons[300] = reminder(300, "Keep the functions of the billing job small")
    new = reminder(999, "Keep the billing job's functions small")

    assert comparing.compare(new, LessonIndex(lessons), "", None).nearest[0] == "a300"
