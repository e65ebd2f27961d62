import pytest
from gitlessons.comparing.direction import direction
from gitlessons.gates.agent.brief import brief
from gitlessons.judge.examples import is_caught
from gitlessons.judge.judge import judge
from gitlessons.judge.strictness import tightened
from gitlessons.model.actions import Unseen, Write
from gitlessons.model.globs import covers
from gitlessons.model.lesson import Lesson
from gitlessons.state.counts import Counts
from gitlessons.state.verification import Verification

NO_LOG = Lesson(
    "k3x9", "no-log", "rule", "block", ["everyone"], [{"text": {"contains": ["console.log"], "in": ["src/"]}}]
)


def added_lines(after, *before, **more):
    return [f.match.line for f in judge([NO_LOG], [Write("/r/src/a.js", after, before, **more)], "/r", None)]


def test_only_added_text_counts():
    old = "a\nconsole.log('helo')\n"
    assert added_lines("a\nconsole.log('hello')\n", old) == []
    assert added_lines("  console.log('helo')\r\na\r\n", old) == []
    assert added_lines(old + "console.log('helo')\n", old) == [3]
    assert added_lines("a\nconsole.log('helo'); console.log(1)\n", old) == [2]
    assert added_lines("if (order.total > limit) { console.log(order, user.email) }\n", old) == [1]
    assert added_lines("myconsole.logger()\n") == []


@pytest.mark.parametrize("saved", ["{}\n{}\n", "{}\r\n{}\r\n", "\ufeff{}\r\n{}\r"])
@pytest.mark.parametrize(
    ("fields", "is_held"),
    [
        ({"matches": ["^import os$"]}, True),
        ({"matches": [";$"]}, True),
        ({"imports": ["os"]}, True),
        ({"matches": [r"\s+$"]}, False),
        ({"matches": ["[^;s]$", "^[^a-z]"]}, False),
    ],
)
def test_crlf_and_a_byte_order_mark_are_no_part_of_a_line(saved, fields, is_held):
    assert is_caught([{"text": fields}], {"write": "a", "content": saved.format("import os", "x = 1;")}) == is_held


@pytest.mark.parametrize("fields", [{"matches": [r"\r$"]}, {"contains": ["\r"]}, {"matches": [r"^\x{FEFF}"]}])
def test_a_check_that_names_crlf_or_a_byte_order_mark_sees_it(fields):
    assert is_caught([{"text": fields}], {"write": "a", "content": "\ufeffa\r\n"})
    assert not is_caught([{"text": fields}], {"write": "a", "content": "a\n"})


def test_in_a_merge_only_what_no_parent_has_is_new():
    ours, theirs, own = "console.log(1)\n", "while (true) { console.log('theirs') }\n", "x = [console.log, 22222222]\n"
    assert added_lines(ours + theirs + own, ours, theirs) == [3]


def test_a_file_moved_into_scope_brings_its_text_as_new():
    assert added_lines("console.log(1)", "console.log(1)", renamed_from="/r/src/b.js") == []
    assert added_lines("console.log(1)", "console.log(1)", renamed_from="/r/scripts/b.js") == [1]


def test_a_pattern_that_would_hang_a_backtracking_engine_finishes():
    assert not is_caught([{"text": {"matches": ["(a+)+$"]}}], {"write": "a", "content": "a" * 5000 + "!"})
    assert is_caught([{"text": {"matches": ["(a+)+$"]}}], {"write": "a", "content": "baaa"})


def test_a_lesson_for_agents_only_tells_a_person():
    def level(binds, agent):
        return judge([NO_LOG._replace(binds=binds)], [Write("/r/src/a.js", "console.log")], "/r", agent)[0].level

    assert [level(["agents"], None), level(["agents"], "claude"), level(["codex"], "claude")] == [
        "remind",
        "block",
        "remind",
    ]


def test_what_could_not_be_seen_asks_instead_of_blocking():
    assert [finding.level for finding in judge([NO_LOG], [Unseen("/r", "too long")], "/r", "claude")] == ["ask"]


@pytest.mark.parametrize(
    ("pattern", "path", "tree", "expected"),
    [
        ("vendor/", "vendor/a/b.js", False, True),
        ("vendor/", "app/vendor/b.js", False, True),
        ("vendor/", "vendor", False, False),
        ("vendor/", "vendor", True, True),
        ("vendor/", "app", True, False),
        ("/vendor/", "app/vendor/b.js", False, False),
        ("./vendor", "vendor/b.js", False, True),
        ("db/migrations/", "db", True, True),
        ("db/migrations/", "app/db/migrations/1.sql", False, False),
        ("*.lock", "a/b.lock", False, True),
        ("src/*.js", "src/a/b.js", False, False),
        ("src/**/*.js", "src/b.js", False, True),
        ("src/**", "src/a/b", False, True),
        ("app/[id]/", "app/[id]/page.tsx", False, True),
        (".env", ".env.example", False, False),
    ],
)
def test_path_patterns_read_as_in_gitignore(pattern, path, tree, expected):
    assert covers([pattern], path, tree) == expected


BASE = {"rule": "r", "level": "ask", "binds": ["agents"], "checks": [{"path": {"write": ["a/"], "except": ["a/x"]}}]}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"examples": {"fine": [{"read": "a/b"}]}}, "same"),
        ({"level": "block"}, "tighter"),
        ({"binds": ["everyone"]}, "tighter"),
        ({"checks": [{"path": {"write": ["a/", "b/"]}}]}, "tighter"),
        ({"checks": [*BASE["checks"], {"push": {}}]}, "tighter"),
        ({"when": {"topics": ["billing"]}}, "tighter"),
        ({"level": "remind"}, "looser"),
        ({"level": "block", "binds": ["claude"]}, "looser"),
        ({"rule": "other words"}, "same"),
        ({"instead": "Ask design."}, "same"),
        ({"why": "Licences."}, "same"),
        ({"cap": "ask"}, "looser"),
        ({"pinned": True}, "looser"),
        ({"case": {"run": "make"}}, "looser"),
        ({"checks": []}, "looser"),
        ({"checks": [{"path": {"write": ["a/"], "except": ["a/x", "a/y"]}}]}, "looser"),
        ({"checks": [{"path": {"write": ["**"]}}]}, "tighter"),
        ({"from_a_later_format": "x"}, "looser"),
    ],
)
def test_a_change_is_looser_unless_it_is_provably_not(change, expected):
    assert direction(BASE, BASE | change) == expected


@pytest.mark.parametrize(
    "more", [{"level": "remind"}, {"binds": ["claude"]}, {"paths": ["a/x"]}, {"binds": ["everyone"]}]
)
def test_a_tightening_never_loosens(more):
    assert direction(BASE, tightened(BASE, more)) != "looser"


def test_the_brief_fits_the_limit_and_says_what_it_left_out():
    lessons = [NO_LOG._replace(rule=f"Rule {n} " + "😀" * 50) for n in range(200)]
    text = brief([*lessons, NO_LOG._replace(rule="A reminder", checks=[])], Counts({}), Verification(None), 10_000).text
    assert 9000 < len(text.encode("utf-16-le")) // 2 <= 10_000
    assert "A reminder" in text and "more lessons did not fit" in text
