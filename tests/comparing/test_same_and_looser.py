"""There is one meaning of "the same rule", and one of "looser"."""

import json

import pytest
from gitlessons.comparing.direction import direction
from gitlessons.model.sameness import is_same_rule
from gitlessons.wording.compile import compile_rule

from tests.support.chat import Chat, data
from tests.support.team import changes

DIFFERENT = [
    ("never run `git branch -d`", "never run `git branch -D`"),
    ("never edit .env", "never edit *.env"),
    ("never run `git add .`", "never run `git add`"),
    ("never edit a/b.py", "never edit ab.py"),
    ("never read C++ files", "never read C files"),
    ("always use tabs", "never use tabs"),
]


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_rules_that_differ_in_a_flag_or_a_mark_are_two(a, b):
    assert not is_same_rule(a, b)


@pytest.mark.parametrize(
    "said", ["**Never** run git branch -D.", "Please don\u2019t run \u201cgit branch -D\u201d again!"]
)
def test_case_quoting_and_politeness_make_no_other_rule(said):
    assert is_same_rule(said, "never run `git branch -D`")


def test_import_keeps_both_and_names_a_true_repeat(repo):
    rules = [rule for pair in DIFFERENT[:2] for rule in pair]
    repo.write({"AGENTS.md": "".join(f"- {rule}\n" for rule in (*rules, "Never edit `.env`."))})
    result = repo.lessons("import", "--json")
    assert [row["rule"] for row in json.loads(result.out)] == rules
    assert "AGENTS.md:5 is left out: it repeats AGENTS.md:3" in result.err


def test_the_other_flag_said_in_chat_is_a_new_rule_and_no_break(repo):
    repo.learn("never run `git branch -d`")
    chat = Chat(repo)
    assert "proposes lesson" in chat.say("Never run `git branch -D`.")
    assert "says that already" not in chat.say("/learn never run `git branch -D`")
    assert [row["broken"] for row in data(repo, "stats")] == [0]


@pytest.mark.parametrize(
    ("options", "card", "kind"),
    [
        (["--rule", "never edit assets/"], "tighter than", "tightened"),
        (["--rule", "never edit assets/fonts/old/"], "LOOSER than", "loosened"),
        (["--instead", "Ask design."], None, "unchanged"),
        (["--why", "They are licensed."], None, "unchanged"),
    ],
)
def test_the_card_and_the_diff_agree_on_what_is_looser(repo, options, card, kind):
    lesson = repo.learn("never edit assets/fonts/")
    repo.git("push", "-q")
    shown = repo.lessons("edit", lesson, *options).out
    assert [each for each in ("tighter than", "LOOSER than") if each in shown] == ([card] if card else [])
    repo.typed("approve", lesson, "--yes")
    assert [found for found, _ in changes(repo)] == [kind]


@pytest.mark.parametrize(
    ("kind", "narrow", "wide"),
    [
        ("path", {"write": ["src/**/*.js"]}, {"write": ["src/"]}),
        ("path", {"write": ["/a/*.min.js"]}, {"write": ["*.js"]}),
        ("path", {"write": ["a/"], "except": ["a/b/"]}, {"write": ["a/"], "except": ["a/b/c/"]}),
        ("push", {"to": ["release/1"]}, {"to": ["release/*"]}),
        ("command", {"program": "npm", "args": ["install"]}, {"program": "npm"}),
        ("text", {"contains": ["console.log"], "in": ["src/a/"]}, {"contains": ["console"], "in": ["src/"]}),
        ("text", {"contains": ["todo"]}, {"contains": ["todo"], "ignore_case": True}),
        ("message", {"requires": ["a"], "ignore_case": True}, {"requires": ["a"]}),
    ],
)
def test_widening_is_not_loosening_and_narrowing_is(kind, narrow, wide):
    old, new = ({"binds": ["everyone"], "checks": [{kind: check}]} for check in (narrow, wide))
    assert (direction(old, new), direction(new, old)) == ("tighter", "looser")


def test_a_reminder_in_other_words_is_looser_since_it_has_nothing_but_its_words():
    old = {"rule": "Keep functions small", "binds": ["everyone"]}
    assert [direction(old, old | {"rule": rule}) for rule in ("Keep functions", "keep functions small.")] == [
        "looser",
        "same",
    ]


def test_import_finds_a_rule_in_a_heading_and_tells_names_apart_by_case(repo):
    rules = ["Never edit vendor/", "Never edit Makefile", "Never edit makefile"]
    repo.write({"AGENTS.md": "# Notes\n## {}\n## Never do these\n## Files\n- {}\n- {}\n".format(*rules)})
    assert [row["rule"] for row in json.loads(repo.lessons("import", "--json").out)] == rules


def test_an_exception_that_comes_with_a_wider_pattern_loosens_nothing():
    def lesson(rule):
        return {"rule": rule, "binds": ["agents"], "checks": compile_rule(rule).checks}

    assert direction(lesson("never edit .env"), lesson("never edit .env*")) == "tighter"
