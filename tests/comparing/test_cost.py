"""A lesson may be near many others, so a pair must cost next to nothing."""

from itertools import combinations

from gitlessons.comparing.exact import by_checks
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
