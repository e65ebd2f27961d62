"""The checks that need more than a program's name or a piece of text. The commands here are never run."""

import pytest
from gitlessons.comparing.direction import direction
from gitlessons.judge.examples import findings, is_caught

TESTS_FIRST = [{"run": {"command": ["pytest"], "before": ["commit"]}}]
EDIT = {"write": "a.py"}


def problem(checks, *steps):
    turn = {"turn": [step if isinstance(step, dict) else {"shell": step} for step in steps]}
    return " / ".join(finding.match.what for finding in findings(checks, turn))


@pytest.mark.parametrize(
    "line",
    [
        "pytest && git commit",
        "uv run pytest -q > out.txt 2>&1 && git add -A && git commit",
        "(cd app && python -m pytest) && git commit",
        "set -e; pytest; git commit",
        "set -euo pipefail\npytest | tail\ngit commit",
        "pytest || exit 1; git commit",
        "pytest || { echo no; exit 1; }; git commit",
        "if pytest; then git commit; fi",
        "if ! pytest; then exit 1; fi; git commit",
        "bash -c 'pytest && git commit'",
    ],
)
def test_a_commit_that_can_only_follow_a_success_passes(line):
    assert problem(TESTS_FIRST, EDIT, line) == ""


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (["git commit"], "has not been run"),
        (["git commit && pytest"], "has not been run"),
        (["pytest --collect-only && pytest --help && echo pytest && git commit"], "has not been run"),
        (["pytest; git commit"], "exit status dropped"),
        (["pytest || git commit"], "exit status dropped"),
        (["pytest || true && git commit"], "exit status dropped"),
        (["! pytest && git commit"], "exit status dropped"),
        (["pytest & git commit"], "exit status dropped"),
        (["set -e; pytest && echo ok; git commit"], "exit status dropped"),
        (["(pytest || exit 1); git commit"], "exit status dropped"),
        (["if pytest; then :; else git commit; fi"], "exit status dropped"),
        (["pytest; echo done", "git commit"], "exit status dropped"),
        (["pytest | tail && git commit"], "was piped"),
        (["pytest 2>&1 | tail", "git commit"], "was piped"),
        (["pytest", EDIT, "git commit"], "last ran before a.py changed"),
        (["pytest && sed -i s/a/b/ b.py && git commit"], "last ran before b.py changed"),
    ],
)
def test_a_run_that_proves_nothing_is_refused_with_the_reason(steps, reason):
    assert reason in problem(TESTS_FIRST, EDIT, *steps)


def test_a_hidden_result_takes_nothing_from_a_success_that_still_stands():
    assert problem(TESTS_FIRST, EDIT, "pytest", "pytest | tail", "git commit") == ""


def test_a_run_can_gate_any_command_and_follow_only_some_changes():
    checks = [{"run": {"command": ["tofu plan"], "before": ["tofu apply"], "after": ["*.tf"]}}]
    assert "runs `tofu apply`" in problem(checks, {"write": "a.tf"}, "tofu apply")
    assert problem(checks, {"write": "a.tf"}, "tofu plan", EDIT, "tofu apply") == ""


@pytest.mark.parametrize(
    ("check", "violates", "fine"),
    [
        ({"max_subject": 5}, "Longer", "Short\n\nA long body"),
        ({"max_subject": 5}, "Merge two tables", "Merge branch 'a'"),
        ({"contains": ["Claude"], "ignore_case": True}, "By Claude.", "Tidy CLAUDE.md and .claude/"),
        ({"subject_requires": "^fix: "}, "Tidy\n\nfix: x", "fixup! Tidy"),
        ({"subject_bans": r"\.$"}, "Tidy.", "Tidy\n\nIt was a mess."),
        ({"requires": [r"#\d+"]}, "Tidy", "Tidy\n\nSee #12"),
        ({"max_line": 10}, "Tidy\n\nsome long line", "Tidy\n\nsee https://example.com/a"),
        ({"subject_only": True}, "Tidy\n\nWhy", "Tidy\n\nSigned-off-by: A <a@example.com>"),
        ({"characters": ["emoji"]}, "Tidy ⚠\ufe0f", "Tidy © → ✓ 完成 #1"),
    ],
)
def test_the_form_of_a_message(check, violates, fine):
    assert [is_caught([{"message": check}], {"message": text}) for text in (violates, fine)] == [True, False]


def test_a_message_that_is_known_only_in_part_is_left_to_the_git_hook():
    checks = [{"message": {"requires": ["^Signed-off-by: "]}}]
    lines = ["git commit -m x", "git commit -sm x", 'git commit -m "$text"', "echo x > m; git commit -F m"]
    assert [is_caught(checks, {"shell": line}) for line in lines] == [True, False, False, True]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("import x from 'lodash/fp'", True),
        ("const x = require('lodash')", True),
        ("from lodash.fp import x", True),
        ("import os, lodash", True),
        ('\t"lodash"', True),
        ("import x from 'lodash-es'", False),
        ("import lodash from './own'", False),
        ("# we dropped lodash", False),
    ],
)
def test_an_import_is_told_from_a_mention(line, expected):
    assert is_caught([{"text": {"imports": ["lodash"]}}], {"write": "a", "content": line}) == expected


def test_a_server_is_known_under_a_plugins_name_but_not_inside_another_word():
    names = ["mcp__git__log", "mcp__plugin_acme_Git__log", "mcp__github__log", "mcp__other__git", "git"]
    assert [name for name in names if is_caught([{"tool": {"servers": ["git"]}}], {"tool": name})] == names[:2]


def test_code_that_a_reply_shows_is_not_something_it_says():
    checks = [{"reply": {"contains": ["you're right"], "ignore_case": True}}]
    assert is_caught(checks, {"reply": "```\nx\n```\nYou’re right."})
    assert not is_caught(checks, {"reply": "It prints:\n```\nyou're right\n```"})


@pytest.mark.parametrize(
    ("kind", "loose", "tight"),
    [
        ("command", {"program": "a", "without": ["-s", "-t"]}, {"program": "a", "without": ["-s"]}),
        ("command", {"program": "a", "exact": True}, {"program": "a"}),
        ("branch", {"names": ["a/*", "b/*"]}, {"names": ["a/*"]}),
        ("branch", {"commit": ["a"]}, {"commit": ["a"], "names": ["a/*"]}),
        ("path", {"write": ["a"], "only": ["deleting"]}, {"write": ["a"]}),
        ("message", {"max_subject": 72}, {"max_subject": 50}),
        ("tool", {"tools": ["A"]}, {"tools": ["A"], "servers": ["b"]}),
        ("run", {"command": ["a", "b"]}, {"command": ["a"]}),
        ("run", {"command": ["a"], "after": ["x"]}, {"command": ["a"]}),
        ("run", {"command": ["a"]}, {"command": ["a"], "before": ["end", "push"]}),
        ("together", {"when": ["a"], "change": ["b"]}, {"change": ["b"]}),
        ("together", {"change": ["b", "c"]}, {"change": ["b"]}),
    ],
)
def test_which_of_two_checks_is_tighter(kind, loose, tight):
    old, new = ({"binds": ["everyone"], "checks": [{kind: check}]} for check in (loose, tight))
    assert (direction(old, new), direction(new, old)) == ("tighter", "looser")


def test_moving_a_run_from_the_end_of_the_turn_to_the_commit_is_not_tighter():
    old, new = (
        {"binds": ["everyone"], "checks": [{"run": {"command": ["a"]} | m}]} for m in ({}, {"before": ["commit"]})
    )
    assert direction(old, new) == "looser"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("make gen > api/a.js", False),
        ("rm -rf api && make gen", False),
        ("rm -rf api && git status", True),
        ("echo $x > api/a.js", True),
        ("sed s/a/b/ a.js > api/a.js", True),
    ],
)
def test_a_generator_may_remake_its_files_and_nothing_else_may_touch_them(line, expected):
    assert is_caught([{"path": {"write": ["api/"], "generated": True}}], {"shell": line}) == expected


def test_a_renamed_file_is_not_a_new_one():
    checks = [{"path": {"write": ["*.md"], "only": ["creating"]}}]
    assert [is_caught(checks, {"shell": f"mv {name} b.md"}) for name in ("a.md", "a.txt")] == [False, True]
