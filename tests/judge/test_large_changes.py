"""A large change gets the findings that asking every check about every file would give."""

import random

import pytest
from gitlessons.judge import sieve
from gitlessons.judge.judge import judge
from gitlessons.kinds.text import TextCheck
from gitlessons.model.actions import Finish, Track, Write
from gitlessons.model.facts import Facts
from gitlessons.model.globs import PathScope
from gitlessons.model.lesson import Lesson
from gitlessons.model.paths import Paths

BANNED = [
    {"contains": ["TODO", "eval("], "bare": True},
    {"contains": ["it's", "kiss", "ÉTÉ", "ПРИВЕТ"], "ignore_case": True},
    {"contains": ["a.b", "["]},
    {"matches": [r"^print\(", r"x\s+y", r"end$"]},
    {"matches": [r"(one|two)\d?", "K[a-c]"], "ignore_case": True},
    {"matches": [r"\Aone"]},
    {"matches": [r"(?i-m)^two"]},
    {"matches": [r".{30,}"]},
    {"matches": [r"\s$", "^[^a-z]x"]},
    {"matches": [r"\r$", r"^\x{FEFF}"]},
    {"contains": ["\r", "\ufeff"]},
    {"imports": ["os", "@a/b"]},
    *({"characters": [name]} for name in ("emoji", "non-ascii", "chinese", "tab", "trailing-space")),
]
WORDS = [
    *"TODO eval( . it's IT\u2019S k\u0130ss \u212a\u0131\u017fs été привет".split(),
    *"a.b [ print( x y end one TWO two \u212ab 字".split(),
    *("import os", "require('@a/b')", "\U0001f600", "1\ufe0f", " ", " ", "\t", "\n", "\n", "\n", "\r\n"),
    "\ufeff",
]
NAMES = ["src", "Src", "a.js", "a.gen.js", "[id]", "e\u0301", "é", "ß", ".env", "x y"]
PATTERNS = [*NAMES, "*", "**", "*.js", "a?js", "[a-c]*", "*.gen.*", "SS", "."]


def text_by(chance):
    return "".join(chance.choices(WORDS, k=chance.randrange(12)))


def path_by(chance):
    return "/".join(chance.choices(NAMES, k=chance.randint(1, 3)))


def pattern_by(chance):
    middle = "/".join(chance.choices(PATTERNS, k=chance.randint(1, 2)))
    return chance.choice(["", "", "/", "./"]) + middle + chance.choice(["", "", "/", " "])


def lessons_of(checks):
    return [Lesson(f"k{n}", f"k{n}", "Rule", "block", ["everyone"], [check]) for n, check in enumerate(checks)]


@pytest.mark.parametrize("fields", BANNED, ids=str)
def test_the_sieve_keeps_every_offending_line_at_its_number(monkeypatch, fields):
    monkeypatch.setattr(sieve, "_FEW_PAGES", 0)
    monkeypatch.setattr(sieve, "_FEW_QUESTIONS", 0)
    chance, check = random.Random(1), TextCheck(fields)
    shared, offended = sieve.Sieve([TextCheck({"contains": ["absent"]}), check]), 0
    for text in (text_by(chance) for _ in range(600)):
        lines = check.offending_lines(text)
        assert check.offending_lines(shared.cut(text)) == lines
        assert not lines or check in shared.suspects(text)
        offended += bool(lines)
    assert offended


@pytest.mark.slow
def test_patterns_too_large_for_re2s_memory_lose_no_line(monkeypatch):
    monkeypatch.setattr(sieve, "_FEW_PAGES", 0)
    monkeypatch.setattr(sieve, "_FEW_QUESTIONS", 0)
    shared = sieve.Sieve([TextCheck({"contains": ["x" * 1_000_000]}), TextCheck({"contains": ["TODO"]})])
    assert shared.cut("a\nTODO\nb\n") == "\nTODO" and shared._filter is None


@pytest.mark.parametrize("any_case", [False, True])
def test_every_path_that_a_pattern_covers_is_near_it(any_case):
    chance = random.Random(2)
    paths = [path_by(chance) for _ in range(60)]
    for pattern in (pattern_by(chance) for _ in range(200)):
        covered = filter(PathScope([pattern], [], any_case).contains, paths)
        assert set(covered) <= set(Paths(paths).near([pattern])), pattern


def test_lessons_find_together_what_each_finds_alone():
    chance = random.Random(3)
    checks = [{"text": fields | {"except": [pattern_by(chance)]}} for fields in BANNED]
    for _ in range(10):
        checks += [{"path": {field: [pattern_by(chance)]}} for field in ("write", "commit")]
        checks.append({"together": {"when": [pattern_by(chance)], "change": ["NEWS"]}})
        checks.append({"run": {"after": [pattern_by(chance)], "command": ["make"]}})
    paths = [path_by(chance) for _ in range(60)]
    actions = [Finish("/r", "turn"), Write("/r/src", tree=True, removes=True)]
    for path in paths:
        actions += [Write(f"/r/{path}", text_by(chance), (text_by(chance),), found=True), Track(f"/r/{path}")]
    facts, lessons = Facts(handed_over=paths, runs=[]), lessons_of(checks)
    alone = [finding for lesson in lessons for finding in judge([lesson], actions, "/r", "claude", facts)]
    assert judge(lessons, actions, "/r", "claude", facts) == alone
    assert {kind for finding in alone for kind in finding.lesson.checks[0]} == {"text", "path", "together", "run"}


def test_the_work_grows_with_files_plus_lessons(monkeypatch):
    asked = []
    for owner, name in ((PathScope, "contains"), (TextCheck, "offending_lines")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, real=real: asked.append(1) or real(*args))
    checks = [{"text": {"matches": [rf"old{n}\("], "in": ["src/"]}} for n in range(100)]
    checks += [{"path": {"write": [f"vendor{n}/"]}} for n in range(100)]
    actions = [Write(f"/r/src/{n}.js", f"old{n + 99}()\n", found=True) for n in range(1000)]
    assert [finding.match.path for finding in judge(lessons_of(checks), actions, "/r", None)] == ["src/0.js"]
    assert len(asked) < 1200
