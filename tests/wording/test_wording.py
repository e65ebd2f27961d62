import json
from pathlib import Path

import pytest
from gitlessons.files.reader import YamlFile
from gitlessons.files.schema import valid_lesson
from gitlessons.files.writer import as_strings
from gitlessons.judge.examples import failing_examples
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.describe import catches
from gitlessons.wording.lexicon import listed
from gitlessons.wording.samples import examples_for
from gitlessons.wording.screening import objection
from hypothesis import given, settings
from hypothesis import strategies as st

ENV_TEMPLATES, PROSE = listed("env_templates"), listed("prose")
FILES = (Path(__file__).parents[1] / "data").glob("rules*.jsonl")
CORPUS = [json.loads(line)["rule"] for path in sorted(FILES) for line in path.read_text().splitlines()]

RULES = {
    "Never use print in src/, use logger.info": [{"text": {"contains": ["print("], "bare": True, "in": ["src/"]}}],
    "never push to main": [{"push": {"to": ["main"]}}],
    "- **Don't** push directly to the main or master branch.": [{"push": {"to": ["main", "master"]}}],
    "Never force push to `release/*`": [{"push": {"to": ["release/*"], "force": True}}],
    "never run git push --force": [{"push": {"force": True}}],
    "never push to main and never force push": [{"push": {"to": ["main"]}}, {"push": {"force": True}}],
    "use pnpm, not npm": [{"command": {"program": "npm"}}],
    "Use uv instead of pip.": [{"command": {"program": "pip"}}],
    "never run terraform apply": [{"command": {"program": "terraform", "args": ["apply"]}}],
    "NEVER run rm -rf": [{"command": {"program": "rm", "flags": ["-r", "-f"]}}],
    "never run git reset --hard": [{"command": {"program": "git", "args": ["reset"], "flags": ["--hard"]}}],
    "never use --no-verify": [{"command": {"flags": ["--no-verify"]}}],
    "never run ./deploy.sh": [{"command": {"program": "deploy.sh"}}],
    "never edit files in vendor/": [{"path": {"write": ["vendor/"]}}],
    "Don’t touch the migrations folder": [{"path": {"write": ["migrations/", "db/migrate/", "alembic/versions/"]}}],
    "never edit package-lock.json by hand": [{"path": {"write": ["package-lock.json"], "generated": True}}],
    "never touch db/; I write those manually": [{"path": {"write": ["db/"]}}],
    "never modify ci/ yourself": [{"path": {"write": ["ci/"]}}],
    "never edit go.sum": [{"path": {"write": ["go.sum"], "generated": True}}],
    "Don't edit api/ manually, run make gen": [{"path": {"write": ["api/"], "generated": True}}],
    "never read .env files": [{"path": {"read": [".env", ".env.*"], "except": ENV_TEMPLATES}}],
    "never commit console.log": [{"text": {"contains": ["console.log"], "except": PROSE}}],
    'never add "Co-Authored-By: Claude"': [
        {"message": {"ai_attribution": True, "banned_in": ["commits", "pull-requests"]}}
    ],
    "never run `gh pr merge` or `create`": [
        {"command": {"program": "gh", "args": ["pr", name]}} for name in ("merge", "create")
    ],
    "never force push; use --force-with-lease instead": [
        {"command": {"program": "git", "args": ["push"], "flags": ["-f"]}}
    ],
    "never read .env": [{"path": {"read": [".env"]}}],
    "never write console.log in src/": [{"text": {"contains": ["console.log"], "in": ["src/"]}}],
    "never use em dashes in docs": [{"text": {"contains": ["—"], "in": ["docs/", *PROSE]}}],
    "no print() in src/, except in src/cli/": [
        {"text": {"contains": ["print("], "in": ["src/"], "except": ["src/cli/"], "bare": True}}
    ],
    'never mention "Claude" in commit messages': [{"message": {"contains": ["Claude"], "ignore_case": True}}],
    "Never use `-a` when committing": [{"command": {"program": "git", "args": ["commit"], "flags": ["-a"]}}],
    "Use `bin/rails`, not `rails`": [{"command": {"program": "rails", "without": ["bin/rails"]}}],
    "Frontend (`web/`): use pnpm, not npm": [{"command": {"program": "npm", "in": ["web/"]}}],
    "Statt npm bitte pnpm verwenden": [{"command": {"program": "npm"}}],
    "Only edit files in `src/`": [{"path": {"write": ["*"], "except": ["src/"]}}],
    "Never call `fetch`, use the client in `api.ts`": [
        {"text": {"contains": ["fetch("], "bare": True, "except": [*PROSE, "api.ts"]}}
    ],
    "Never push tags": [{"command": {"program": "git", "args": ["push"], "flags": ["--tags"]}}],
    "Never use `--force` with git": [{"command": {"program": "git", "flags": ["--force"]}}],
    "Use `--force-with-lease`, not `--force`": [{"command": {"program": "git", "args": ["push"], "flags": ["-f"]}}],
    "Don't use cat to read files": [{"command": {"program": "cat", "on_files": True}}],
    "Don't use sed to edit files": [{"command": {"program": "sed", "flags": ["-i"]}}],
    "Never import from `lodash`": [{"text": {"imports": ["lodash"]}}],
    "never commit .env": [{"path": {"commit": [".env"]}}],
    "never delete files in data/": [{"path": {"write": ["data/"], "only": ["deleting"]}}],
    "never edit files in db/, create a new one": [{"path": {"write": ["db/"], "only": ["existing"]}}],
    "Never edit src\\gen\\": [{"path": {"write": ["src/gen/"]}}],
    "`api/` is generated. Don't touch it.": [{"path": {"write": ["api/"], "generated": True}}],
    "never run pytest directly, use uv run pytest": [{"command": {"program": "pytest", "without": ["uv run"]}}],
    "use python3, not python": [{"command": {"program": "python", "without": ["python3"]}}],
    "Always use `git pull --rebase`": [{"command": {"program": "git", "args": ["pull"], "without": ["--rebase"]}}],
    "Always use pnpm": [{"command": {"program": "npm"}}, {"command": {"program": "yarn"}}],
    "use pnpm, not npm, in app/": [{"command": {"program": "npm", "in": ["app/"]}}],
    "never run git push --force to main": [{"push": {"to": ["main"], "force": True}}],
    "use `now(UTC)`, not `now()`": [{"text": {"contains": ["now()"], "except": PROSE}}],
    "In src/, never import `moment`": [{"imports": {"in": ["src/"], "modules": ["moment"]}}],
    "No emoji": [{kind: {"characters": ["emoji"]}} for kind in ("text", "message", "reply")],
    'Never say "sorry"': [{"reply": {"contains": ["sorry"], "ignore_case": True}}],
    "Don't use WebFetch or the Task tool": [{"tool": {"tools": ["WebFetch", "Task"]}}],
    "The Slack MCP server is off limits": [{"tool": {"servers": ["slack"]}}],
    "Never commit to main": [{"branch": {"commit": ["main"]}}],
    "Branch names start with `fix/`": [{"branch": {"names": ["fix/*"]}}],
    "Keep commit message lines under 72 characters": [{"message": {"max_line": 72}}],
    "never use git grep": [{"command": {"program": "git", "args": ["grep"]}}],
    "Keep commit subjects under 72 characters": [{"message": {"max_subject": 72}}],
    "Commit messages must match /^(feat|fix): /": [{"message": {"subject_requires": "^(feat|fix): "}}],
    "Start each commit message with a ticket like `SHOP-12`": [{"message": {"subject_requires": r"^(SHOP-\d+)"}}],
    "Run `pytest` before pushing": [{"run": {"command": ["pytest"], "before": ["push"]}}],
    "run make gen after changing schema/": [
        {"run": {"command": ["make gen"], "before": ["end"], "after": ["schema/"]}}
    ],
    "Update NEWS.md when src/ changes": [{"together": {"when": ["src/"], "change": ["NEWS.md"]}}],
    "Arrête d'ajouter des Co-Authored-By dans les commits": [
        {"message": {"contains": ["Co-Authored-By"], "ignore_case": True}}
    ],
    "Nunca faça commit do arquivo .env": [{"path": {"commit": [".env"]}}],
    "NEVER RUN GIT STASH": [{"command": {"program": "git", "args": ["stash"]}}],
    "never run git reset hard": [{"command": {"program": "git", "args": ["reset"], "flags": ["--hard"]}}],
    "Never create .bak files": [{"path": {"write": ["*.bak"], "only": ["creating"]}}],
    'Stop opening with "Great question"': [{"reply": {"contains": ["Great question"], "ignore_case": True}}],
    **{
        rule: [{"push": {"to": ["main"]}}]
        for rule in (
            "Nunca hagas push a main",
            "Niemals auf main pushen",
            "Nie wieder direkt auf main pushen",
            "Ne pousse jamais sur main",
            "Não faça push na main",
            "不要直接推送到 main 分支",
            "mainに直接プッシュしないでください",
        )
    },
}


@pytest.mark.parametrize(("rule", "checks"), RULES.items())
def test_a_plain_rule_becomes_checks_with_examples_that_hold(rule, checks):
    assert compile_rule(rule).checks == checks
    examples = examples_for(checks)
    assert examples["violates"] and examples["fine"]
    assert failing_examples({"checks": checks, "examples": examples}) == []


@pytest.mark.parametrize(
    "rule",
    [
        "Never go around the service layer",
        "never make assumptions",
        "never run tests in production",
        "never push to main without a review",
        "never run npm, foo or yarn",
        "never edit files in place",
        "never change the CI/CD",
        "never write to /tmp",
        "never run deploy",
        "never force push to main. Use --force-with-lease.",
        "use tabs, not spaces",
        "never use Node.js",
        "always push to main",
        "don't forget to run npm test",
        "Never use `time.time()` to measure durations",
        "Controllers must never call `db.query`",
        "Don't change the version in package.json",
        "CI runs `make lint` before `make build`",
        "Don't skip the linter (`npm run lint`)",
        "never use npm " + "or yarn " * 200,
        "Never omit `--locked`",
        "If pnpm is not available, use npm",
        "It is not necessary to run `make build`",
        "Du musst `npm test` nicht vor dem Commit ausführen",
        "`git pull` never rebases",
        "Don't put secrets in `config.py`",
        "Never rebase shared branches",
        "Never run `pip install` globally",
        "Use `it` instead of `test`",
        "Use `pnpm test`, not `pnpm run test`",
        "Never import `lodash`; import `lodash/get`",
        "Never use the Bash tool to read files",
        "Never use `python` to edit files",
        "Run `make release` when you are ready to publish",
        "Update README.md when adding a new command",
        "Avoid: use npm instead of pnpm",
        "Never use string concatenation to build queries",
        "Never use regular expressions",
        "Temp files go in .scratch/, never the repo root",
        "If a test fails you fix the code. You don't delete the test",
        "Never leave a failing test behind",
        "Sempre atualize o README quando mudar um comando",
        "Publishing to npm is something only I do. You never run that",
        "When I say ship it, that means test, commit, push",
        'You have "fixed" three tests by loosening the assertion; never do that',
        "You used npm",
        "never",
        "Don't use regex, use jq",
        "Use grep, never guess",
        "Never use rush",
        "Use pytest not the old ones",
        "Use ssh not root",
        "never print secrets",
        "never print secrets in src/",
        "All changes reach main through a pull request, no direct pushes",
    ],
)
def test_a_rule_that_is_not_wholly_understood_stays_a_reminder(rule):
    assert compile_rule(rule) == ([], "remind", "")


@pytest.mark.parametrize(
    ("rule", "programs"),
    [
        ("Never use rush here, use pnpm", "rush"),
        ("Don't use Rush. Use pnpm instead.", "rush"),
        ("use pnpm not rush", "rush"),
        ("Use pnpm instead of rush", "rush"),
        ("rush is banned, use pnpm", "rush"),
        ("Never use npm or rush, use pnpm", "npm rush"),
        ("Never use rush, lerna or volta; use pnpm", "lerna rush volta"),
        ("Nunca uses rush, usa pnpm", "rush"),
        ("Never use node here, use bun", "node"),
        ("Never use rush in CI, use pnpm", ""),
        ("Never use rush add, use pnpm", ""),
        ("Use pnpm, never wait", "npm yarn"),
        ("Use pnpm. Don't use another package manager", "npm yarn"),
        ("Use pnpm. Don't use anything else", "npm yarn"),
        ("Never run nose, run pytest", "nose"),
        ("No rush, use pnpm", "npm yarn"),
        ("Use pnpm, don't guess", "npm yarn"),
        ("Never use the mirror, use pnpm", "npm yarn"),
        ("Never use global packages, use pnpm", ""),
        ("Never use symlinks, use pnpm", "npm yarn"),
    ],
)
def test_an_unknown_word_is_a_program_where_one_takes_its_place(rule, programs):
    assert sorted(check["command"]["program"] for check in compile_rule(rule).checks) == programs.split()


@pytest.mark.parametrize(
    ("rule", "program", "runner"),
    [
        ("Use uv, not python", "python", "uv run"),
        ("Do not use python directly, use uv", "python", "uv run"),
        ("Never run pytest, use poetry", "pytest", "poetry run"),
        ("Use bundle, not rspec", "rspec", "bundle exec"),
    ],
)
def test_a_package_manager_that_is_offered_for_a_tool_may_run_it(rule, program, runner):
    assert compile_rule(rule).checks == [{"command": {"program": program, "without": [runner]}}]


def test_waiting_for_permission_is_no_duty_to_run_the_substitute():
    compiled = compile_rule("Never use npm unless I say so; use pnpm")
    assert compiled == ([{"command": {"program": "npm"}}], "ask", "Use pnpm.")


def test_a_suite_before_a_step_needs_no_verb():
    assert compile_rule("Tests before commit").checks == compile_rule("Run the tests before committing").checks != []


def test_firm_wording_blocks_and_soft_wording_asks():
    rules = ["never run sudo", "avoid pushing to main", "prefer rg over grep", "never push unless I ask"]
    assert [compile_rule(rule).level for rule in rules] == ["block", "ask", "ask", "ask"]


def test_advice_in_the_rule_is_what_to_do_instead():
    assert compile_rule("use pnpm, not npm").instead == "Use pnpm."
    assert compile_rule("Don't push to main, open a PR").instead == "Open a PR."


def test_every_check_from_the_corpora_is_valid_and_comes_with_both_kinds_of_example():
    for rule in CORPUS:
        for check in compile_rule(rule).checks:
            assert examples_for([check]).keys() == {"violates", "fine"}, rule
            valid_lesson(YamlFile("", as_strings({"rule": rule, "checks": [check]})))


@settings(max_examples=500)
@given(st.sampled_from(CORPUS), st.sampled_from(CORPUS), st.integers(0, 100), st.integers(0, 100))
def test_any_splice_of_two_rules_gives_checks_that_can_be_described_and_tried(first, second, end, start):
    checks = compile_rule(first[:end] + second[start:]).checks
    assert all(map(catches, checks)) and failing_examples({"checks": checks, "examples": examples_for(checks)}) == []


# Put together here, so that no scanner takes this file for a leak.
SECRETS = [
    "AKIA" + "IOSFODNN7EXAMPLE",
    "ghp_" + "a1B2" * 9,
    "sk-ant-" + "api03-" + "x1" * 20,
    "xoxb-" + "1234567890-abcdefghij",
    "-----BEGIN " + "OPENSSH PRIVATE KEY-----",
    "postgres://app:" + "s3cretpw@db/shop",
    "password=" + "hunter2hunter2",
    "q7Xp2LmZ9aK4tR8v" + "B1nY6cW3dF5gH0jS",
]


@pytest.mark.parametrize("secret", SECRETS, ids=range(len(SECRETS)))
def test_a_secret_is_refused_by_its_place_and_never_repeated(secret):
    problem = objection(f"always use {secret} here")
    assert "secret" in problem and "at character" in problem
    assert secret[-10:] not in problem


@pytest.mark.parametrize(
    "character", "\u200b\u200d\u200c\u202e\u2060\ufeff\u00ad\x1b\u3164\U000e0041\ufe0f\udc80", ids=ord
)
def test_an_invisible_character_is_refused_by_its_place(character):
    problem = objection(f"never{character} push")
    assert f"U+{ord(character):04X}" in problem and "at character 6" in problem


@pytest.mark.parametrize(
    "text",
    [
        "no 👩\u200d💻, 👩🏽\u200d🚀, ❤\ufe0f\u200d🔥, 1\ufe0f\u20e3 or ⚠\ufe0f in logs",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "می\u200cخواهم",
        "क्\u200dष",
        "never revert 3f786850e387550fdab836ed7e6dc881de23001b",
        "never call AbstractSingletonProxyFactoryBean2Impl directly",
        "set APPLICATION_ENV and read the token from $GITHUB_TOKEN; the password is required",
        "never call 8.8.8.8",
    ],
)
def test_joiners_that_a_script_needs_and_talk_about_secrets_are_fine(text):
    assert objection(text) is None
