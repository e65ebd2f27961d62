"""Short rules as people type them, whose likeliest check would stop the wrong thing."""

import pytest
from gitlessons.decisions.confirming import without_impossible_duties
from gitlessons.judge.examples import is_caught
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.instructions import lines_in

STATES_THAT_ARE_NO_DUTY = """
If `uv` is not there, never use pip
if `docker` is not running don't use `docker compose`
never use pip unless `uv` is there
don't use npm unless `package-lock.json` is there
don't push when `make deploy` is running
never use `grep` when `rg` will do
prefer rg over grep when you can
"""
OTHER_SEEMING_DUTIES = """
use pnpm when editing
when committing use `cz commit`
run `git push -u` when pushing
I'll run `make test` before pushing
ask me to run `make test` before committing
after editing `a.py`, `make gen` will run
skip `make test` before committing
never skip `script/lint` before committing Go code changes
run `make tidy` after any bump
after moving files or changing imports, run `pnpm lint`
when introducing new modules run `make tidy`
instead of running `make test` before committing, run `make quick`
"""
UNCLEAR_PRONOUNS = """
`a.json` is the source. `man/` is big, don't edit it
`gen/` is generated. `man/` is big, don't edit it
Tests live in `tests/`. Fixtures are in `data/`. Never modify them
`new/` replaces `old/`. Don't touch it
`build.py` writes `out.json`. Never edit it
`a.json` is the source for `gen/`; never edit it by hand
`config.yml` has the port. Don't change it
`.env` has secrets. The database is shared. Never touch it
`npm` is slower than `pnpm`, don't use it
"""
SEEMING_BANS = """
we used to never use yarn
I never said don't use npm
the docs say never use `sudo`
don't stop using pnpm
don't avoid `any`
you don't always need `sudo`
not every commit needs `make test`
don't only edit `en.json`, update all locales
don't leave `dist/` out of commits
stop `docker compose` before committing
`out/` is generated, not checked in
Try to keep commits to one line, not including your name
`Cart` and `Order` have no `Update` method
`ABORT`: stop at once
Never make up ids (e.g., `a-b` is forbidden)
Use `System.Text.Json` exclusively for all JSON
Leave `version: 0.0.0` alone
Do not run integration tests
Keep third-party identifiers and quoted upstream strings as-is
Avoid by being explicit on the first push: `git push -u origin topic`
Only do this when asked. Pushing triggers `ci/release.yml`.
All warnings must be addressed (`cargo clippy -- --deny warnings`)
commit messages must end with a period
"""
NARROWER_BANS = """
don't edit `a.py` when editing `b.py`
don't edit `a.py` without reading `README.md`
never edit `schema.sql` without a migration
don't edit `src/` and `tests/` in the same commit
don't use `git add .` and `git commit` in one command
don't reformat `legacy/`
don't create new test directories
never pass long texts via `--body`
never run `cargo insta review` when updating tests
Python: never use pip
never run `make ui`, `pnpm build`, or any build commands unless asked
Prefer `require.NoError` (from `github.com/a/b`) instead of `t.Fatal`
Never write one-line bodies like `if (a) b()`
don't move files into `legacy/`
don't read all of `big.json`
don't run the full `pytest`
don't use docker for tests
never commit manually, use `/ship`
don't run `git push`, use the release skill
"""
MISLEADING = (STATES_THAT_ARE_NO_DUTY, OTHER_SEEMING_DUTIES, UNCLEAR_PRONOUNS, SEEMING_BANS, NARROWER_BANS)


@pytest.mark.parametrize("rule", [rule for table in MISLEADING for rule in table.strip().splitlines()])
def test_it_stays_a_reminder(rule):
    assert compile_rule(rule).checks == []


@pytest.mark.parametrize(
    ("rule", "plain"),
    [
        ("I said never use npm", "never use npm"),
        ("I keep saying don't use npm", "never use npm"),
        ("like I said, no `console.log`", "no `console.log`"),
        ("`a.json` is the source. `gen/` is generated. Don't edit it", "never edit `gen/` by hand"),
        ("`gen/` is generated. `a.json` is the source. Don't edit it", "never edit `gen/` by hand"),
        ("we have `a.py` and `b.py`. don't edit them", "never edit `a.py` or `b.py`"),
        ("`.env` has the keys. Never read it", "never read `.env`"),
        ("`make lint` is fast. `make e2e` is slow, don't run it", "never run `make e2e`"),
        ("don't commit if `make test` is not green", "run `make test` before committing"),
        ("use `make lint` before committing", "run `make lint` before committing"),
        ("never run `pytest` without `uv run`", "always run `pytest` through `uv run`"),
        ("never edit `db/` unless it is in `db/seeds/`", "never edit `db/` except `db/seeds/`"),
        ("never force push, use `/ship`", "never force push"),
    ],
)
def test_it_means_what_its_plain_wording_does(rule, plain):
    assert compile_rule(rule).checks == compile_rule(plain).checks != []


def test_what_an_example_needs_is_no_runtime_dependency():
    checks = compile_rule("Do not add runtime dependencies").checks

    assert is_caught(checks, {"write": "requirements.txt", "content": "flask\n"})
    assert not is_caught(checks, {"write": "examples/web/requirements.txt", "content": "flask\n"})


@pytest.mark.parametrize(
    "text",
    [
        "- Never run `git commit` or `git push` yourself — always use `/ship`",
        "## Resources\n- [Conventional Commits](https://example.com) - the format",
    ],
)
def test_an_instruction_file_gives_no_check(text):
    assert [line.compiled.checks for line in lines_in(text)] == [[]]


@pytest.mark.parametrize(("trailer", "is_kept"), [("Signed-off-by", False), ("Co-authored-by", True)])
def test_a_file_cannot_require_the_trailer_that_it_bans(trailer, is_kept):
    text = f"- Never add `{trailer}` to commits\n- All commits must be signed off (`git commit -s`)"

    ban, duty = without_impossible_duties(list(lines_in(text)))

    assert ban.compiled.checks
    assert bool(duty.compiled.checks) == is_kept
