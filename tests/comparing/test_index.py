"""The index spares comparisons, and finds exactly what comparing every pair does."""

import json
import random
from pathlib import Path

import pytest
from gitlessons.comparing import compare as comparing
from gitlessons.comparing import index as indexing
from gitlessons.comparing.clues import conflict_clues_of
from gitlessons.comparing.conflict_index import possible_conflicts
from gitlessons.comparing.exact import by_checks
from gitlessons.comparing.index import LessonIndex
from gitlessons.comparing.likeness import likeness
from gitlessons.comparing.order_words import may_give_an_order
from gitlessons.comparing.orders import uses_in
from gitlessons.comparing.relation import RELATIONS
from gitlessons.decisions.drafts import completed
from gitlessons.kinds.table import KINDS, check_of, kind_named
from gitlessons.state.clone import Clone

TESTS = Path(__file__).parents[1]
COMMANDS = [
    *("npm", "npm install", "npm i lodash", "npm run build", "yarn", "yarn install", "pnpm add x", "pnpm install x"),
    *("git push", "git push origin main", "git commit", "git stash", "git stash push", "git switch", "git checkout"),
    *("docker compose up", "docker-compose up", "docker rm web", "docker container rm web", "rm build", "rm ./build/"),
    *("terraform destroy", "terraform apply -destroy", "make gen", "make test gen", "pytest", "pytest tests", "pip3"),
]
PATHS = [
    "src/",
    "src/gen/",
    "SRC/*.py",
    "*.py",
    "**/gen/*.ts",
    ".env",
    ".env*",
    ".envrc",
    "app/[id]/",
    "docs/a?.md",
    "*",
]
TEXTS = ["log", "logs", "console.log(", "Console", "TODO", "todo:", "import", "lodash", "x_log", "--", "\u5b8c\u6210"]
PATTERNS = [r"\blog\b", r"^TODO:", r"lo+g", r"\bconsole\.log\(", r"\blog\b|todo", r"^fix", r"\blogs?\b", r"^log ?s"]
BRANCHES = ["main", "MAIN", "release-*", "release-1", "*"]


def lines_of(name):
    return [json.loads(line) for line in (TESTS / name).read_text().splitlines()]


def made_up_check(rng):
    """From few words, so that many pairs are related, and in every way."""

    def some(values):
        return rng.sample(values, rng.choice([1, 1, 2]))

    program, *args = rng.choice(COMMANDS).split()
    command = {"program": program} | ({"args": args} if args else {})
    banned = rng.choice(
        [{"contains": some(TEXTS)}, {"matches": some(PATTERNS)}, {"characters": ["non-ascii"]}]
    ) | rng.choice([{}, {"ignore_case": True}])
    place = rng.choice([{}, {}, {"in": some(PATHS)}, {"except": some(PATHS)}])
    limit = rng.choice([{"flags": ["-f"]}, {"without": ["uv run"]}, {"exact": True}, {"discards": True}])
    kind = rng.choice(KINDS)
    choices = [
        *[{"command": command | place}, {"command": command | limit}] * 2,
        {"command": {"flags": ["--force"]}},
        {"push": {"to": some(BRANCHES)}},
        *[{"path": {rng.choice(["write", "write", "read"]): some(PATHS), "except": some(PATHS)}}] * 2,
        *[{"text": banned | place}, {"text": {"imports": some(TEXTS)}}, {"reply": banned}, {"message": banned}],
        {"message": rng.choice([{"requires": some(PATTERNS)}, {"subject_requires": rng.choice(PATTERNS)}])},
        {"message": {"max_subject": rng.choice([50, 72])}},
        {"branch": {rng.choice(["commit", "names"]): some(BRANCHES)}},
        {"tool": {"tools": some(["WebFetch", "Web*", "webfetch"])}},
        {"run": {"command": some(COMMANDS)}},
        {"together": {"when": some(PATHS), "change": some(PATHS)}},
        {"dependencies": {"names": some(["lodash", "lodash*", "*", "@types/*"])}},
        {"imports": {"modules": some(["lodash", "log"])} | place},
        {"code": {"languages": ["python"], "rule": {"pattern": rng.choice(["log($A)", "$A.log($$$B)"])}} | place},
        {kind: dict(rng.choice(list(kind_named(kind).forms())))},
    ]
    return rng.choice(choices)


def made_up(rng):
    checks = [made_up_check(rng) for _ in range(rng.choice([0, 1, 1, 1, 1, 2]))]
    allowed = " ".join(place for check in checks for place in check_of(check).exceptions)
    rule = rng.choice(
        [f"Use `{rng.choice(COMMANDS + TEXTS)}`", "Use WebFetch", f"Mind {rng.choice(TEXTS)}", "Take care"]
    )
    fine = [sample for _ in range(2) for sample in check_of(made_up_check(rng)).samples()][: rng.choice([0, 6])]
    binds = rng.choice([["everyone"]] * 8 + [["claude"], ["codex"]])
    return {"rule": f"{rule}. {allowed}", "checks": checks, "examples": {"fine": fine}, "binds": binds}


def from_the_corpora(rng, size):
    pairs = rng.sample(lines_of("data/pairs-more.jsonl"), size)
    lessons = [{"rule": pair[side]} for pair in pairs for side in ("active", "new")]
    for answer in rng.sample(lines_of("drafting/answers.jsonl"), size // 2):
        lessons.append({"rule": answer["rule"], "checks": answer["checks"], "examples": {"fine": answer["fine"]}})
    return lessons


def numbered(lessons):
    return [completed({"id": f"a{number}"} | lesson) for number, lesson in enumerate(lessons)]


def plainly_compared(new, others):
    settled = {other["id"]: by_checks(new, other) for other in others}
    relations = [found for found in settled.values() if found and found.kind != "compatible"]
    left = [other for other in others if not settled[other["id"]]]
    nearest = sorted(left, key=lambda other: -likeness(new["rule"], other["rule"]))[:3]
    return sorted(relations, key=lambda each: RELATIONS.index(each.kind)), [each["id"] for each in nearest], left


@pytest.mark.parametrize(
    ("seed", "size"), [(0, 8), *(pytest.param(seed, 20, marks=pytest.mark.slow) for seed in range(1, 5))]
)
def test_it_finds_the_same_as_comparing_every_pair(seed, size, monkeypatch):
    rng, asked = random.Random(seed), []
    lessons = numbered([*from_the_corpora(rng, size), *(made_up(rng) for _ in range(5 * size))])
    rng.shuffle(lessons)
    monkeypatch.setattr(comparing, "_by_model", lambda new, others, *_: asked.extend(others) or [])
    index, kinds = LessonIndex(), set()
    may_conflict = possible_conflicts({each["id"]: conflict_clues_of(each) for each in lessons})

    for new in lessons:
        relations, nearest, left = plainly_compared(new, index.lessons)
        asked.clear()
        comparing.compare(new, index, "a-model", None)
        found = comparing.compare(new, index, "", None)

        assert (found.relations, found.nearest, asked) == (relations, nearest, left), new
        assert {each.id for each in relations if each.kind == "conflicts"} <= may_conflict[new["id"]], new
        kinds |= {each.kind for each in relations}
        index.add(new)
    assert kinds >= {"conflicts", "updates", "repeats"}


def test_unrelated_lessons_are_never_compared():
    forms = [
        lambda n: {"command": {"program": f"tool{n}"}},
        lambda n: {"command": {"program": "npm", "args": ["run", f"job{n}"]}},
        lambda n: {"push": {"to": [f"release-{n}"]}},
        lambda n: {"path": {"write": [f"src/vendor{n}/"]}},
        lambda n: {"text": {"contains": [f"legacy{n}("], "in": ["src/"]}},
        lambda n: {"message": {"matches": [f"^wip{n}\\b"]}},
        lambda n: {"run": {"command": [f"npm run gen{n}"]}},
        lambda n: {"together": {"when": ["src/"], "change": [f"notes{n}.md"]}},
        lambda n: {"code": {"languages": ["python"], "rule": {"pattern": f"old{n}($A)"}}},
    ]
    checked = [{"rule": f"Rule {n} of the shop", "checks": [forms[n % len(forms)](n)]} for n in range(90)]
    lessons = numbered([*checked, *({"rule": f"Use `helper{n}` in the shop", "checks": []} for n in range(20))])
    index = LessonIndex(lessons)

    assert [index.near(lesson) for lesson in lessons] == [[lesson] for lesson in lessons]


def test_the_grammar_finds_no_order_in_a_rule_that_is_spared_it():
    rules = [row["rule"] for name in ("rules", "rules-more", "wordings") for row in lines_of(f"data/{name}.jsonl")]
    rules += [row[side] for row in lines_of("data/pairs-more.jsonl") for side in ("active", "new")]
    spared = [rule for rule in (*rules, "Exceute `make`") if not may_give_an_order(rule)]

    assert len(spared) > len(rules) / 4
    assert [rule for rule in spared if list(uses_in(rule, []))] == []


def test_clues_are_cached_without_their_words_until_the_lesson_changes(tmp_path, monkeypatch):
    (tmp_path / ".git/lessons").mkdir(parents=True)
    clone, read = Clone(str(tmp_path), *[str(tmp_path / ".git")] * 2), []
    ban, advice = numbered([{"rule": "never use yarn"}, {"rule": "Use `yarn`", "checks": []}])
    LessonIndex([ban, advice], clone).save()
    clues_of = indexing.clues_of
    monkeypatch.setattr(indexing, "clues_of", lambda lesson: read.append(lesson["rule"]) or clues_of(lesson))

    assert LessonIndex([advice], clone).near(ban) == [advice]
    assert LessonIndex([advice | {"rule": "Use `bun`"}], clone).near(ban) == []
    assert read == ["Use `bun`"]
    assert "yarn" not in (tmp_path / ".git/lessons/comparisons/clues.json").read_text()
