"""Commands as lessons name them. They are never run."""

import pytest
from gitlessons.judge.examples import is_caught
from gitlessons.kinds.table import check_of
from gitlessons.wording.compile import compile_rule

CLIPPY = "cargo clippy --all-targets -- -D warnings"


def is_met(required, line):
    return not is_caught([{"run": {"command": [required]}}], {"turn": [{"write": "a"}, {"shell": line}]})


def is_banned(line, **fields):
    return is_caught([{"command": fields}], {"shell": line})


@pytest.mark.parametrize(
    "line",
    [
        CLIPPY,
        "cargo +nightly fmt --all",
        "docker build . -t shop",
        "npx prettier@3.1.0 --check .",
        "uvx ruff@latest check",
        "npm publish --dry-run",
        "make -n",
        "make -j$(nproc) check",
        "go test -tags `cat tags` ./...",
        "helm lint $CHART --strict",
        "pytest -n $(python -c 'import os; print(os.cpu_count())')",
        "eslint src/*.{ts,tsx}",
        "shellcheck --rcfile ~/.shellcheckrc run.sh",
    ],
)
@pytest.mark.parametrize("form", ["{}", "{} --quiet", "timeout 600 {} 2>&1"])
def test_running_the_required_command_meets_it(line, form):
    assert is_met(line, form.format(line))
    assert not is_met(line, "true")


@pytest.mark.parametrize("line", ["node -v", "git tag", "corepack prepare pnpm@10 --activate"])
def test_so_does_one_that_only_looks(line):
    assert is_met(line, line)


@pytest.mark.parametrize(
    ("required", "line", "meets"),
    [
        (CLIPPY, "cargo clippy -p shop --all-targets -- -W clippy::all -Dwarnings", True),
        (CLIPPY, "cargo clippy --all-targets", False),
        (CLIPPY, "cargo clippy -- -D warnings", False),
        (CLIPPY, "cargo clippy --all-targets -- -A warnings -D unused", False),
        ("git diff --exit-code -- src/", "git diff --exit-code -- src", True),
        ("git diff --exit-code -- src", "git diff --exit-code -- docs/src.md", False),
        ("make CC=$CC test", "make CC=gcc test", True),
        ("make CC=$CC test", "make clean", False),
        ("./gradlew $OPTS test", "./gradlew --offline test", True),
        ("./gradlew $OPTS test", "./gradlew clean", False),
        ("npm run test:$ENV", "npm run test:ci", True),
        ("npm run test:$ENV", "npm run dev", False),
        ("rm -rf ~/data", "rm -rf build", False),
        ("cargo fmt --check", "cargo fmt --all -- --check", True),
        ("pnpm --filter web build", "pnpm -F web build", True),
        ("pnpm test -- --run", "pnpm test --run", True),
        ("cargo +nightly fmt", "cargo fmt", False),
        ("cargo fmt", "cargo +nightly fmt", True),
        ("uvx ruff@latest check", "ruff check", True),
        ("npm publish", "npm publish --dry-run", False),
        ("make -j$(nproc) check", "make -j4 lint", False),
        ("helm lint $CHART --strict", "helm lint charts/shop --strict", True),
        ("helm lint $CHART --strict", "helm lint charts/shop", False),
    ],
)
def test_what_else_meets_it(required, line, meets):
    assert is_met(required, line) == meets


@pytest.mark.parametrize(
    ("required", "same_job", "another_job"),
    [
        ("make -C docs html", "cd docs && make html", "make html"),
        ("make -C docs html", "make html --directory=docs/", "make -C web html"),
        ("mvn verify", "./mvnw -q verify", "./mvnw clean"),
        ("./gradlew check", "gradle check", "gradle clean"),
        ("pre-commit run -a", "prek run -a", "prek install"),
        ("pnpm eslint", "pnpm exec eslint .", "pnpm exec prettier ."),
        ("pnpm test", "pnpm run test", "timeout 5 test -f a"),
        ("pnpm eslint", "npx eslint .", "npx prettier ."),
        ("pnpm -F './packages/*' build", "pnpm --filter='./packages/*' build", "pnpm -F './apps/*' build"),
        ("pytest tests/unit", "pytest", "pytest --ignore=tests/unit"),
        ("yarn lint", "yarn workspace web lint", "yarn workspace lint build"),
        ("yarn workspace web lint", "cd web && yarn lint", "yarn workspace api lint"),
        ("pnpm --filter @shop/web test", "pnpm -C packages/web test", "cd packages/api && pnpm test"),
        ("npm run lint -w web", "cd web && npm run lint", "cd web && npm run build"),
        ("cargo test -p core", "cd crates/core && cargo test", "cargo test -p cli"),
        ("mise run lint", "mise lint", "mise run build"),
        ("composer test", "composer run-script test", "composer run lint"),
        ("go test -v -race ./...", "go test -race ./...", "go test -v ./..."),
        ("pytest -v tests/", "pytest -q", "pytest docs/"),
        ("pytest -m slow", "pytest -q -m slow", "pytest"),
        ("ruff check src tests", "ruff check .", "ruff format ."),
        ("ruff check src tests", "ruff check tests src", "ruff check src"),
        ("golangci-lint run ./...", "golangci-lint run", "golangci-lint cache clean"),
        ("cargo fmt --check", "cargo fmt", "cargo check"),
    ],
)
def test_the_same_job_in_other_words_meets_it(required, same_job, another_job):
    assert is_met(required, same_job)
    assert not is_met(required, another_job)


@pytest.mark.parametrize(
    ("program", "args", "banned", "fine"),
    [
        ("git", ["reset", "--hard"], "git reset --hard HEAD~", "git reset HEAD a"),
        ("git", ["push", "--force"], "git push -f", "git push"),
        ("git", ["checkout", "--", "."], "git checkout -- .", "git checkout main"),
        ("npm", ["run", "deploy", "--prod"], "npm run deploy -- --prod", "npm run deploy"),
        ("rm", ["-rf"], "rm -fr a", "rm a"),
        ("npm", ["install", "-g"], "npm i --global a", "npm install"),
        ("chmod", ["+x"], "chmod +x a", "chmod 644 a"),
        ("cargo", ["+nightly", "build"], "cargo +nightly build", "cargo build"),
    ],
)
def test_an_option_among_the_args_must_be_there_too(program, args, banned, fine):
    assert is_banned(banned, program=program, args=args)
    assert not is_banned(fine, program=program, args=args)


@pytest.mark.parametrize(
    ("way", "fine"),
    [
        ("uv", "uv run pytest"),
        ("docker compose", "docker compose exec web pytest"),
        ("CI", "CI=1 pytest"),
        ("./bin/pytest", "bin/pytest"),
        (".venv", "/srv/shop/.venv/bin/pytest"),
        (".venv/bin/", ".venv/bin/pytest"),
    ],
)
def test_a_way_out_may_be_named_in_part(way, fine):
    assert not is_banned(fine, program="pytest", without=[way])
    assert is_banned("poetry run pytest", program="pytest", without=[way])
    assert is_banned("/usr/bin/pytest" if "./" not in way else "pytest", program="pytest", without=[way])


@pytest.mark.parametrize(("way", "line"), [("./pytest", "pytest"), ("local", "/usr/local/bin/pytest")])
def test_a_word_of_the_programs_path_is_no_way_out(way, line):
    assert is_banned(line, program="pytest", without=[way])


@pytest.mark.parametrize(
    ("line", "way", "more"),
    [
        ("cargo test", "--test-threads=1", "-- --test-threads=1"),
        ("cargo clippy", "-D", "-- -D warnings"),
        ("npm test", "--run", "-- --run"),
        ("gh pr create", "--draft", "-d"),
    ],
)
def test_a_required_option_counts_where_the_program_takes_it(line, way, more):
    program, *args = line.split()
    assert not is_banned(f"{line} {more}", program=program, args=args, without=[way])
    assert is_banned(f"{line} -- --other", program=program, args=args, without=[way])


def test_git_signs_off_with_an_address():
    checks = [{"message": {"requires": ["^Signed-off-by: .+ <[^<>]+>$"]}}]
    assert not is_caught(checks, {"shell": "git commit -s -m Fix"})
    assert is_caught(checks, {"shell": "git commit -m Fix"})


def test_an_option_after_dashes_is_shown_there_and_caught_on_either_side():
    (entry,) = compile_rule("Never run `npm run deploy -- --prod`").checks
    assert "`npm run deploy -- --prod`" in check_of(entry).describe()
    assert is_banned("npm run deploy --prod --", **entry["command"])  # as stored examples have it
    assert not is_banned("npm run deploy -- --staging", **entry["command"])


@pytest.mark.parametrize("line", ["cargo fix -- -D warnings", "npx prettier@3.1.0 --write .", "cargo +beta build"])
def test_a_banned_command_catches_itself(line):
    assert is_caught(compile_rule(f"Never run `{line}`").checks, {"shell": line})


@pytest.mark.parametrize(
    "line", ["cd app", "rspec spec/path/to/a_spec.rb", "docker exec <name> pytest", "gh pr view <n> --json title"]
)
def test_a_duty_that_could_never_be_met_is_a_reminder(line):
    assert not compile_rule(f"Always run `{line}` before committing").checks


def test_a_placeholder_at_the_end_of_a_duty_is_left_out():
    (check,) = compile_rule("Always run `pytest <file> -x` before committing").checks
    assert check["run"]["command"] == ["pytest -x"]


@pytest.mark.parametrize("line", ["frob lint:fix", "frob check $DIR:all", r"scripts\dev.ps1"])
def test_a_required_command_is_no_form_of_commit_subjects(line):
    assert not any("message" in each for each in compile_rule(f"Always run `{line}` before committing").checks)
