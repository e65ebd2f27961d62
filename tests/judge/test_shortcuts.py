"""Each shortcut that the hook takes for speed gives what the long way gives."""

import json
import typing
from pathlib import Path

import pytest
from gitlessons.judge import triggers
from gitlessons.judge.judge import judge
from gitlessons.kinds.shared import banned
from gitlessons.learning import cues
from gitlessons.model import secrets
from gitlessons.model.actions import Read, Tool, Write
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Record
from gitlessons.shell.actions import shell_actions
from gitlessons.shell.world import World
from gitlessons.state.snapshot import Origin, Snapshot, Stored
from gitlessons.wording.compile import compile_rule
from hypothesis import given, reject, settings
from hypothesis import strategies as st

ROOT = World().root("")


def rows(*names):
    paths = (Path(__file__).parents[1] / "data" / f"{name}.jsonl" for name in names)
    return [json.loads(line) for path in paths for line in path.read_text().splitlines()]


def actions_of(event):
    if "shell" in event:
        return shell_actions(event["shell"], ROOT, World())
    if "write" in event:
        return [Write(f"{ROOT}/{event['write']}", event.get("content", ""), ("",))]
    return [Read(f"{ROOT}/{event['read']}")] if "read" in event else [Tool(ROOT, event.get("tool", ""))]


def test_a_lesson_that_a_call_breaks_is_among_those_that_are_read_for_it():
    cases = [(row["rule"], [{"shell": row["command"]}]) for row in rows("shell", "shell-more")]
    cases += [(row["rule"], row.get("violates", [])) for row in rows("rules", "rules-more")]
    checks = {rule: compile_rule(rule).checks for rule, _ in cases}
    lessons = {rule: Lesson(rule, "", rule, "block", ["agents"], each) for rule, each in checks.items()}
    snapshot = Snapshot(list(lessons.values()), [], {}, [], "", False, "", False, True)
    stored = Stored.from_bytes(Stored.of(snapshot, Origin({}, {}, [], [], [])).to_bytes())

    calls = ((rule, actions_of(event)) for rule, events in cases for event in events)
    broken = [(rule, actions) for rule, actions in calls if judge([lessons[rule]], actions, ROOT, "claude")]
    wanted = [(rule, triggers.of_actions(actions)) for rule, actions in broken]
    assert [rule for rule, each in wanted if each and lessons[rule] not in stored.snapshot(each).lessons] == []
    assert len(broken) > 1000 and len(stored.snapshot(triggers.of_actions(actions_of({"shell": "ls"}))).lessons) < 30


def test_a_pattern_that_ends_in_a_space_is_filed_under_the_name_without_it():
    lesson = Lesson("a", "", "Leave the schema", "block", ["agents"], [{"path": {"write": ["schema.sql "]}}])
    assert judge([lesson], [Write("/r/schema.sql")], "/r", "claude")
    assert triggers.of_lesson(lesson) & triggers.of_changes(["schema.sql"])


def test_no_cue_that_matches_a_prompt_is_passed_over():
    texts = [
        (row["prompt"].lower(), cues.language_of(row["prompt"].lower())) for row in rows("prompts", "prompts-more")
    ]
    for name in cues._file("cues"):
        for text, language in texts:
            slow = [choice for key, choice in cues._keyed(name, language) if key in text]
            expected = [found.span() for choice in slow for found in cues._compiled(choice, language).finditer(text)]
            assert [found.span() for found in cues.matches(name, text, language)] == expected, text


@pytest.mark.parametrize(
    "text",
    [
        "curl -u me:pw1",
        "curl -ume:pw1",
        "curl --user=me:pw1",
        "Authorization: Basic YTpi",
        "mysql -phunter",
        "sshpass -p a",
        "redis-cli -a b",
        "log in with hunter2x9",
        "Signed-in? SIGN ON with hunter2x9",
        "PWD=a",
        "ftp://a:b@c",
        "AKIA" + "A1" * 8,
        "xoxb-" + "a" * 15,
        "Bearer " + "a1/" * 8,
    ],
)
def test_every_kind_of_secret_shows_a_sign(text):
    assert secrets.REDACTED in secrets.redacted(text)


@pytest.mark.parametrize("base", [Record, typing.NamedTuple])
def test_a_record_behaves_as_a_named_tuple(base):
    class Pair(base):
        a: int
        b: int = 2

    assert Pair(1) == Pair(b=2, a=1) == (1, 2) and repr(Pair(1)._replace(b=3)) == "Pair(a=1, b=3)"
    assert Pair(1)._asdict() == {"a": 1, "b": 2} and Pair._fields == ("a", "b") and Pair(1).b == 2
    for wrong in (
        Pair,
        lambda: Pair(1, 2, 3),
        lambda: Pair(1, a=1),
        lambda: Pair(1, c=1),
        lambda: Pair(1)._replace(c=1),
    ):
        with pytest.raises((TypeError, ValueError)):
            wrong()


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.lists(st.sampled_from(["a", "b", "K", "é", "?", "*", "{0}", "|", "^", r"\b", "(?i)", "[ab]", "."]), max_size=6),
    st.text("abkKéÉ\u212a ", max_size=6),
    st.booleans(),
)
def test_a_pattern_that_is_skipped_for_its_opening_word_would_not_have_matched(parts, line, ignore_case):
    pattern = "".join(parts)
    try:
        hits = [hit[0] for hit in banned.compile_pattern(pattern, ignore_case).finditer(line) if hit[0]]
    except ValueError:
        reject()

    assert banned.occurrences({"matches": [pattern], "ignore_case": ignore_case}, line) == hits
