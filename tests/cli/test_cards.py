import pytest
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.describe import audience, catches, example_line
from gitlessons.wording.samples import examples_for


def test_approve_does_not_repeat_the_card_just_read_but_shows_what_is_signed(repo):
    proposed = repo.typed("propose", "never use git stash", "--why", "Work gets lost").out
    approved = repo.typed("approve", "never-use", answers="n", code=1).out

    assert "Lets through  git stash list" in proposed and "Lets through" not in approved
    assert all(words in approved for words in ("never use git stash", "block: running `git stash`", "Work gets lost"))
    assert "Binds" not in proposed and "Replay" not in approved

    repo.lessons("edit", "never-use", "--command", "git clean")
    assert "Lets through" in repo.typed("approve", "never-use", answers="n", code=1).out


def test_a_reminders_card_has_only_its_rule_and_that_nothing_enforces_it(repo):
    card = repo.lessons("propose", "keep functions small").out
    assert [line.split()[0] for line in card.splitlines() if line[2] != " "] == ["Proposed", "Rule", "Catches"]


@pytest.mark.parametrize(
    ("rule", "passes"),
    [
        ("never run `git reset --hard`", "git reset"),
        ("never use git rebase", "git status"),
        ("never use npm", "npm --help"),
    ],
)
def test_what_passes_is_an_everyday_command(rule, passes):
    examples = examples_for(compile_rule(rule).checks)
    assert passes in map(example_line, examples["fine"])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (
            {"rule": {"kind": "import_statement", "inside": {"kind": "function_definition", "stopBy": "end"}}},
            "is of kind `import_statement` and is inside code that is of kind `function_definition`",
        ),
        (
            {"rule": {"any": [{"pattern": "eval($A)"}, {"pattern": "exec($A)"}], "not": {"inside": {"kind": "block"}}}},
            "(is like `eval($A)` or is like `exec($A)`) and is not inside (directly) code that is of kind `block`",
        ),
        (
            {"rule": {"kind": "except_clause", "not": {"has": {"kind": "raise_statement", "stopBy": "end"}}}},
            "is of kind `except_clause` and does not hold code that is of kind `raise_statement`",
        ),
        (
            {"rule": {"pattern": "$F($$$A)"}, "constraints": {"F": {"regex": "^debug"}}},
            "is like `$F($$$A)`, where $F has text that matches `^debug`",
        ),
        (
            {
                "rule": {"matches": "a"},
                "utils": {"a": {"pattern": {"context": "f(x=1)", "selector": "keyword_argument"}}},
            },
            'is "a", where "a" is code that is like the `keyword_argument` in `f(x=1)`',
        ),
    ],
)
def test_a_complex_code_rule_is_put_in_words(fields, words):
    said = catches({"code": {"languages": ["python"], **fields}})
    assert words in said and "{" not in said


def test_the_cards_of_several_proposals_are_not_repeated_either(repo):
    for rule in ("never use git stash", "never use yarn"):
        repo.typed("propose", rule)
    assert "Lets through" not in repo.typed("approve", "never-use-git", "never-use-yarn", answers="n", code=1).out


def test_conventional_commits_are_described_in_words():
    (check,) = compile_rule("use conventional commits").checks
    assert catches(check) == "a commit subject that does not match `type: summary` or `type(scope): summary`"


def test_no_example_is_given_twice():
    assert examples_for([{"message": {"max_subject": 50}}])["fine"] == [{"message": "Fix the total"}]


def test_someone_who_cannot_approve_is_told_to_share(repo):
    assert "git lessons approve never-use-git-stash" in repo.lessons("propose", "never use git stash").err

    repo.git("config", "--unset", "lessons.key")
    assert "git lessons share never-force-push" in repo.lessons("propose", "never force push").err


@pytest.mark.parametrize(
    ("rule", "is_offered"), [("never force push", True), ("never use git stash", False), ("keep it simple", False)]
)
def test_binding_people_is_offered_only_where_a_hook_could_hold_them(repo, rule, is_offered):
    lesson = repo.propose(rule, "--binds", "agents")
    assert ("--everyone" in repo.typed("approve", lesson, answers="n", code=1).out) == is_offered


@pytest.mark.parametrize(
    ("rule", "is_met_by_people"),
    [
        ("never use npm", False),
        ("never read .env", False),
        ("run `npm test` before committing", False),
        ("keep functions small", False),
        ("never push to main", True),
        ("never edit vendor/", True),
    ],
)
def test_a_card_promises_people_a_notice_only_where_gits_hooks_give_one(rule, is_met_by_people):
    said = audience({"binds": ["agents"], "checks": compile_rule(rule).checks})
    assert said == ("agents only; people get a notice" if is_met_by_people else "agents only")
