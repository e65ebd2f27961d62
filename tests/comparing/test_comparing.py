import json
import shlex
import sys

import pytest
from gitlessons.comparing import asking, cache
from gitlessons.comparing.clues import conflict_clues_of
from gitlessons.comparing.conflict_index import possible_conflicts
from gitlessons.comparing.exact import by_checks, do_conflict
from gitlessons.decisions.drafts import completed
from gitlessons.state.clone import Clone
from gitlessons.state.erasure import erase_copies

from tests.comparing import compare


def lesson(rule, **fields):
    return completed({"id": rule, "rule": rule} | fields)


def kind(new, other):
    new, other = (lesson(each) if isinstance(each, str) else each for each in (new, other))
    found = by_checks(new, other)
    if found and found.kind == "conflicts":  # which `verify` must not pass over
        assert possible_conflicts({"new": conflict_clues_of(new), "other": conflict_clues_of(other)}) == {
            "new": {"other"},
            "other": {"new"},
        }
    return found and found.kind


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("use pnpm, not npm", "use npm, not pnpm"),
        ("Always use pnpm", "Always use yarn"),
        ("pnpm only, no yarn", "Yarn only."),
        ("prefer pnpm over npm", "prefer npm over pnpm"),
        ("Use npm for installing packages", "never use npm"),
        ("Usa pnpm, no npm", "use npm, not pnpm"),
        ("never run pytest", "run pytest before committing"),
        ("always run pytest with -x", "never run pytest with -x"),
        ("always commit with --no-verify", "never use --no-verify"),
        ("always sign off commits with -s", "never put Signed-off-by in commit messages"),
        ("Use conventional commits", "Don't use conventional commit prefixes"),
        ("Update CHANGELOG.md when src/ changes", "never edit CHANGELOG.md"),
        ("Branch names must start with feat/", "Branch names must start with feature/"),
        ("never edit vendor/ except vendor/patches/", "never edit vendor/patches/"),
        ("Use WebSearch, not WebFetch", "Use WebFetch, not WebSearch"),
        ("Never use `console.log`; use `logger.info`", "Never use `logger.info`"),
        ("never use npm in web/, use pnpm", "never use pnpm"),
    ],
)
def test_one_forbids_what_the_other_wants(a, b):
    assert (kind(a, b), kind(b, a)) == ("conflicts", "conflicts")


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("never force push", "never push to main"),
        ("never npm, use pnpm", "never yarn, use pnpm"),
        ("never push to main", "never commit on main"),
        ("never push to main", "Ask before pushing"),
        ("never use git stash", "never use git rebase"),
        ("never edit vendor/", "never write console.log in src/"),
        ("never edit *.txt", "never edit docs/"),
        ("never read .env", "never commit .env"),
        ("never run cargo update", "Update CHANGELOG.md when src/ changes"),
        ("never run echo", "never use npm"),
        ("run pytest before committing", "run ruff check before committing"),
        ("run pytest before committing", "never run pytest with -x"),
        ("run pytest before committing", "always run pytest with -x"),
        ("run the tests before committing", "use pnpm, not npm"),
        ("always sign off commits with -s", "never use git commit --amend"),
        ("Use conventional commits", "Commit subjects must be at most 50 characters"),
        ("Use conventional commits", "no emoji in commit messages"),
        ("never use npm in web/, use pnpm", "never use pnpm in api/, use npm"),
    ],
)
def test_checks_about_different_things_need_no_model(a, b):
    assert (kind(a, b), kind(b, a)) == ("compatible", "compatible")


@pytest.mark.parametrize(
    ("new", "old", "expected"),
    [
        ("Keep functions small.", "keep  functions small", "repeats"),
        ("Don't use pip, use uv.", "Use uv instead of pip.", "repeats"),
        ("never run npm publish", "never run npm", "repeats"),
        ("never edit vendor/lib/", "never edit vendor/", "repeats"),
        ("never force push to main", "never push to main", "repeats"),
        ("never run git push", "never push to main", "updates"),
        ("never push to main or develop", "never push to main", "updates"),
        ("never write console.log", "never write console.log in src/", "updates"),
        ("never edit vendor/ except vendor/patches/", "never edit vendor/", "updates"),
        ("never edit vendor/", "never edit vendor/ except vendor/patches/", "updates"),
        ("never npm, use yarn", "never npm, use pnpm", "updates"),
        ("Commit subjects must be at most 72 characters", "Commit subjects must be at most 50 characters", "updates"),
        ("Commit subjects must be at most 50 characters", "Commit subjects must be at most 72 characters", "updates"),
    ],
)
def test_the_same_check_or_one_inside_another(new, old, expected):
    assert kind(new, old) == expected


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Keep functions small", "never use npm"),
        ("Use the npm registry mirror", "never use npm"),
        ("never push to main or develop", "never push to main or staging"),
        ("run the tests before committing", "never run pytest"),
        ("Ask before running terraform plan", "run terraform plan before committing"),
        ("Update CHANGELOG.md when src/ changes", "Don't edit CHANGELOG.md by hand"),
        ("Never import axios; use got", "Never import got"),
    ],
)
def test_a_doubt_is_left_to_the_model(a, b):
    assert (kind(a, b), kind(b, a)) == (None, None)


def test_lessons_that_want_nothing_of_each_other_are_no_opponents():
    rules = ["use pnpm, not npm", "never edit vendor/", "never push to main", "run pytest before committing"]
    assert not any(possible_conflicts({rule: conflict_clues_of(lesson(rule)) for rule in rules}).values())


def test_the_case_of_a_flag_is_part_of_the_wording():
    assert kind("never run git branch -d", "never run git branch -D") != "repeats"


def test_who_is_bound_decides_whether_lessons_meet():
    pnpm = lesson("use pnpm, not npm", binds=["claude"])
    assert kind(pnpm, lesson("use npm, not pnpm", binds=["codex"])) == "compatible"
    assert kind(pnpm, lesson("use npm, not pnpm", binds=["agents"])) == "conflicts"
    assert kind("use pnpm, not npm", pnpm) == "updates"


def test_reminders_for_different_folders_do_not_meet():
    web, api = (lesson("Keep functions small", when={"paths": [path]}) for path in ("/web/", "/api/"))
    assert kind(web, api) == "compatible"


def test_a_fine_example_conflicts_only_if_a_person_chose_it_as_the_alternative():
    examples = {"fine": [{"shell": "pnpm install"}]}
    found = by_checks(lesson("never use npm", examples=examples), lesson("never use pnpm"))
    assert found[1:] == ("conflicts", "checks", "a fine example of the new lesson breaks the other: pnpm install")
    assert kind(lesson("never use npm", examples=examples, origin={"via": "chat"}), "never use pnpm") == "unclear"
    near_miss = lesson("never force push", examples={"fine": [{"shell": "git push origin main"}]})
    assert kind(near_miss, "never push to main") == "unclear"


@pytest.mark.parametrize("via", ["file", "chat"])
@pytest.mark.parametrize("other_via", ["file", "chat"])
def test_verify_counts_the_same_fine_examples_as_conflicts(via, other_via):
    npm = lesson("never use npm", examples={"fine": [{"shell": "pnpm install"}]}, origin={"via": via})
    pnpm = lesson("never use pnpm", origin={"via": other_via})
    assert do_conflict(npm, pnpm) == do_conflict(pnpm, npm) == (via == "file")


SCRIPT = """
import json, sys
question = json.loads(sys.stdin.read().splitlines()[-1])
print(json.dumps(question), file=open(sys.argv[1], "a"))
kinds = json.loads(sys.argv[2])
print("```json", json.dumps({n: kinds.get(rule, "compatible") for n, rule in question["active"].items()}), "```")
"""


class Scripted:
    """A model that gives each active rule the relation in `kinds`."""

    def __init__(self, folder, kinds=None):
        self.log = folder / "questions"
        self.log.touch()
        self.command = shlex.join([sys.executable, "-c", SCRIPT, str(self.log), json.dumps(kinds or {})])

    def asked(self):
        return [list(json.loads(line)["active"].values()) for line in self.log.read_text().splitlines()]


@pytest.fixture
def clone(tmp_path):
    (tmp_path / ".git" / "lessons").mkdir(parents=True)
    return Clone(str(tmp_path), str(tmp_path / ".git"), str(tmp_path / ".git"))


def test_the_model_gets_what_checks_leave_in_one_call_and_clear_relations_come_first(tmp_path):
    model = Scripted(tmp_path, {"Pin versions": "unclear", "One package manager is enough": "updates"})
    rules = ["Pin versions", "One package manager is enough", "Be brief", "never force push", "use npm, not pnpm"]

    found = compare(lesson("use pnpm, not npm"), list(map(lesson, rules)), model.command, None)

    assert [relation[:3] for relation in found.relations] == [
        ("use npm, not pnpm", "conflicts", "checks"),
        ("One package manager is enough", "updates", "model"),
        ("Pin versions", "unclear", "model"),
    ]
    assert (found.problem, found.nearest) == ("", [])
    assert list(map(sorted, model.asked())) == [sorted(rules[:3])]


def test_without_a_model_the_nearest_unsettled_lessons_are_named():
    rules = ["Be brief", "Store prices in cents", "Store timestamps in local time", "Label axes", "Pin versions"]
    found = compare(lesson("Store timestamps in UTC"), list(map(lesson, rules)), "", None)
    assert "git config lessons.model" in found.problem
    assert (len(found.nearest), found.nearest[:2]) == (3, [rules[2], rules[1]])


def test_no_model_is_missed_where_checks_settle_everything():
    assert compare(lesson("never force push"), [lesson("never use npm")], "", None) == ([], "", [])


@pytest.mark.parametrize(
    "model",
    ["exit 3", "true", "echo compatible", "echo {}", "codex"]
    + [f"echo '{answer}'" for answer in ('{"1": "fine"}', '{"1": ["repeats"]}', '{"1": "repeats", "2": "repeats"}')],
)
def test_a_bad_answer_is_a_problem_and_is_not_cached(model, clone):
    found = compare(lesson("Be brief"), [lesson("Explain at length")], model, clone)
    assert "git config lessons.model" in found.problem
    assert (found.relations, found.nearest) == ([], ["Explain at length"])
    assert cache.recall(clone, "verdicts") == {}


def test_a_long_list_keeps_the_nearest_rule_and_those_in_other_languages(tmp_path):
    model, foreign = Scripted(tmp_path), ["时间一律按本地时区保存", "Nunca guardes las horas en otra zona"]
    rules = [f"Store the files of team {number} in the archive" for number in range(100)]
    rules += ["Store timestamps in local time", *foreign]
    compare(lesson("Store timestamps in UTC"), list(map(lesson, rules)), model.command, None)
    (asked,) = model.asked()
    assert len(asked) == asking.LIMIT
    assert set(rules[-3:]) <= set(asked)


def test_verdicts_are_cached_without_their_rules_until_a_lesson_is_deleted(tmp_path, clone):
    model = Scripted(tmp_path, {"Explain at length": "conflicts"})
    new, others = lesson("Be brief"), [lesson("Explain at length"), lesson("Label axes")]

    first = compare(new, others[:1], model.command, clone)

    assert compare(new, others, model.command, clone) == first
    assert model.asked() == [["Explain at length"], ["Label axes"]]
    stored = (tmp_path / ".git/lessons/comparisons/verdicts.json").read_text()
    assert "conflicts" in stored and "brief" not in stored and "length" not in stored
    assert compare(new, others, Scripted(tmp_path).command, clone).relations == []
    erase_copies(clone, "abcd")
    assert cache.recall(clone, "verdicts") == {}


def test_the_cache_drops_its_oldest_entries(clone):
    limit = cache.LIMITS["verdicts"]
    cache.keep(clone, "verdicts", dict.fromkeys(map(str, range(limit)), 0))
    cache.keep(clone, "verdicts", {"new": 0})
    assert list(cache.recall(clone, "verdicts")) == [*map(str, range(1, limit)), "new"]


def test_a_damaged_cache_is_made_again(tmp_path, clone):
    model, pair = Scripted(tmp_path, {"Explain": "conflicts"}), (lesson("Be brief"), [lesson("Explain")])
    first = compare(*pair, model.command, clone)
    cache.keep(clone, "verdicts", dict.fromkeys(cache.recall(clone, "verdicts"), "compatible"))
    assert compare(*pair, model.command, clone) == first
    (tmp_path / ".git/lessons/comparisons/verdicts.json").write_text("{")
    assert compare(*pair, model.command, clone) == first


@pytest.mark.parametrize(
    ("new", "other", "expected"),
    [
        ("use pnpm, not npm", "use bun, not yarn", None),
        ("use git grep, not ack", "never use grep", None),
        ("ask before using npm", "never use npm", "updates"),
    ],
)
def test_what_a_lesson_recommends_and_how_firmly_is_part_of_it(new, other, expected):
    assert kind(new, other) == expected
