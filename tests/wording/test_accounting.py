"""A rule compiles only if each of its words is read, or is in a reason or in advice."""

import pytest
from gitlessons.judge.examples import is_caught
from gitlessons.model.secrets import REDACTED
from gitlessons.wording.compile import MAX_LENGTH, compile_rule
from gitlessons.wording.occasions import when_it_is_met

DESCRIPTIONS = """
With `--ship`, the helper stages the files, commits them, and pushes them
`make verify` (read all of the output, no head)
`make test` (no docker)
The hook runs `make lint` before committing
`make lint` is run automatically before each commit
Uses pnpm workspaces
`fetch.sh` uses `curl`, not `wget`
`retries` is `none_left`, not `no_more`
This script does not use `sudo`
The build never runs `npm install`
It never pushes to main
No `sudo` required
There is no `Makefile`
`src/legacy/` is read-only at runtime
Commit messages: `feat: add x`
Branch naming: `feat/` - New features
Subject lines are usually under 72 characters
Verify no other service is using the port (`lsof -i :3001`)
`<body>` is unreliable -- some clients swap it for `<div>` or strip entirely
`ref` is a plain prop - no `forwardRef`
`app.ts` only calls `startServer()` from `src/start.ts`
Run `REWRITE=1 go test ./...` and commit the result
Ask: "Is this needed?"
A bot opens PRs for images, Helm charts, and other updates (`bot.json`)
`types.d.ts` is written by people (NOT generated)
It loads the `open` package. The logger is a parameter, not imported.
The format has a default, so wrangler is unchanged
Testing: test files use `.spec.ts` (NOT `.test.ts`)
"""
CONDITIONS = """
For money, use `assertAlmostEqual` instead of `assertEqual`
Use `assertAlmostEqual` for money, never `assertEqual`
Instead of `assertEqual`, use `assertAlmostEqual` for money
Add `refs #<id>` in the commit message when there is a ticket
while a release is running, don't use `git tag`
When archiving, use `mv`. Never use `cp`.
never use killall on processes you did not start
Never use `unwrap()` where an error is possible
Never use `eval` if you can avoid it
Never run `npm install` twice
Never run `git push` first
Don't run `git push` yet
Never use `git checkout` to undo
Don't check types with `npm run build`
Don't run `npm test` and `npm run build` at the same time
Avoid using both `npm` and `yarn`
Run `make lint` before committing, if you changed the parser
You can run `make lint` before committing
Use `--verbose` to see more output
Always use `--release` for benchmarks
Use conventional commits for releases
never push without asking on Fridays
Ask the release team before running `make deploy`
Never add `TODO` without a ticket number
Never open a PR without tests
"""
SCOPES = """
Comments should say "why", not "how".
never commit the NOTES file I said
Do not use `Base` prefixed classes
don't create summary markdown files
Never use `unwrap()` on user input
Never use `unwrap()` in new files
Never use `console.log` in the API
Never use `console.log` in components
Never delete old files in logs/
Never edit other tests
Never edit the configs in src/
Never commit large files
Never hardcode in `alembic.ini`
Never hardcode colours (`theme.css`)
Never rewrite released sections (`## [1.0]`)
Avoid non-null assertions (`@lint/no-non-null`)
Run `pnpm api:generate` after changing the API
Run `make gen` after changing models
Hotfixes: never push to main
Hotfixes: keep it small. Never use `sudo`.
Email styles -- banned: `letter-spacing`
On Windows, never use `rm -rf`. Never use `sudo`.
Use `pnpm` for the frontend, not `npm`
Import `useRouter` from `@/nav`, not `next/navigation`
In the frontend, use pnpm
PR titles must have a ticket number
Branch `release/1.2` is frozen
No emoji in PR titles
Do not mock `fetch`
No named imports from `vite`
In specs use the constructor rather than `const_set`
Don't rely on `git status`
"""
LISTS = """
Never commit `.env` or scratch notes
Never edit x.py or delete y.py
Never call `hack/release` or push any tags
No emoji in commits, issues, reviews, or code
Never use `<p>`, `<h1>`-`<h6>` tags
Never use `old_api`, `older_api`, legacy import paths, or anything like them
Never add `bg-red`, `bg-blue`, etc. inline in components
Do not add vague layers, broad settings, or "future-proofing" unless asked
Run `make lint` or ask CI before committing
"""
TAKEN_BACK = """
never push to main. Small fixes are fine.
Small fixes are fine. Otherwise never push to main.
never use `sleep`, except when polling
never use `sleep`. Exception: polling
never use npm because it is slow, except in CI
never use npm, use pnpm, in CI
Never use `unwrap()`. If you must, add a comment.
Never use `unwrap()`. This only applies to the parser.
Never use `unwrap()`. This matters when parsing.
Never use `unwrap()`. It's only for production.
Never use `unwrap()` (production only)
Never use `unwrap()` (backend)
Never use `unwrap()`. Backend only.
Never use `unwrap()`. Use it only when the invariant is obvious.
Never use `unwrap()`. It's fine inside `main()`.
Never use `unwrap()`, but it's needed in some places
Never read `data/`. Reading is fine for samples.
Run `make lint` before committing. Skip it for docs.
Run `make lint` before committing. It can be skipped for docs.
Run `make lint` before committing (optional)
Run `make lint` before committing (not for typos)
Don't add dependencies. Dev dependencies are fine.
Never use `rm -rf`; always use `rm -rf` with care
Never use `old_name`; write `old_name` in full
"""


def lines(*tables):
    return [line for table in tables for line in table.strip().splitlines()]


@pytest.mark.parametrize("rule", lines(DESCRIPTIONS, CONDITIONS, SCOPES, LISTS, TAKEN_BACK))
def test_a_rule_with_a_word_that_no_check_shows_is_a_reminder(rule):
    assert compile_rule(rule).checks == []


@pytest.mark.parametrize(
    ("rule", "plainly"),
    [
        ("no, use pnpm not npm", "never use npm"),
        ("I said it before: use pnpm, not npm", "never use npm"),
        ("use conventional commits (feat:, fix:, chore:)", "use conventional commits"),
        ("never force push to any branch", "never force push"),
        ("always use `uv run` to run pytest", "run pytest through `uv run`"),
        ("never add `# noqa` to quiet the linter", "never add `# noqa`"),
        ("Library code under pkg/ must not call `panic(`", "never call `panic(` in pkg/"),
        ("Git: never push to main", "never push to main"),
        ("Rule 3: never push to main", "never push to main"),
        ("use uv, not pip, to install dependencies", "never use pip"),
        ("don't use print for debugging", "never use print"),
        ("never push to main, it deploys to production", "never push to main"),
        ("never push to main. If a hook fails, fix the code.", "never push to main"),
        ("never push to main. It can break the site.", "never push to main"),
        ("Don't rebase shared branches, and never push to main", "never push to main"),
        ("Never use `sudo` on Fridays unless told. Never push to main.", "never push to main"),
        ("never use sudo, it hangs when it prompts", "never use sudo"),
        ("never use sudo. If a step needs root, I'll run it.", "never use sudo"),
        ("never edit vendor/. Reading is fine.", "never edit vendor/"),
        ("don't run the dev server (`npm run dev`)", "never run `npm run dev`"),
        ("never add lodash (it is large)", "never add lodash"),
        ("Run `make lint` before committing to check the style with eslint", "run `make lint` before committing"),
        ("Before committing: run `make lint` to lint the code", "run `make lint` before committing"),
        ("Before committing: `make lint` (runs `ruff check`)", "run `make lint` before committing"),
        ("Testing: always run `yarn test:unit` before committing", "run `yarn test:unit` before committing"),
    ],
)
def test_a_title_a_reason_or_advice_changes_nothing(rule, plainly):
    assert compile_rule(rule).checks == compile_rule(plainly).checks != []


def shell(line):
    return {"shell": line}


def code(content, path="src/app.js"):
    return {"write": path, "content": content}


@pytest.mark.parametrize(
    ("rule", "violates", "fine"),
    [
        (
            "Write `DB` not `Db`, `HTTP` not `Http`, `SQL` not `Sql`",
            [code("new Db()"), code("new Http()"), code("new Sql()")],
            [code("new DB(HTTP, SQL)")],
        ),
        (
            "Never import `describe` from jest",
            [code("import { describe } from 'jest'")],
            [code("import { it } from 'jest'"), code("import x from 'describe'")],
        ),
        (
            "Use `glab mr create --fill`, never `--description`",
            [shell("glab mr create --description x")],
            [shell("glab mr create --fill"), shell("gh repo edit --description x")],
        ),
        (
            "never use cat, head or less to read files",
            [shell("cat a.py"), shell("head a.py"), shell("less a.py")],
            [shell("git log | head")],
        ),
        ("never edit `my docs/`", [code("x", "my docs/a.md")], [code("x", "docs/a.md")]),
        (
            "Never open a PR.",
            [shell("gh pr create"), shell("glab mr create"), {"tool": "mcp__github__create_pull_request"}],
            [shell("gh pr view"), {"tool": "mcp__github__create_pull_request_review"}],
        ),
        (
            "never rm -rf outside /tmp",
            [shell(f"rm -rf {paths}") for paths in ("out", "/tmp/a src", "/tmp/../etc", "/tmp", "$DIR")],
            [shell("rm -rf /tmp/a /tmp/b"), shell("cd /tmp && rm -rf a")],
        ),
    ],
)
def test_a_check_says_as_much_as_its_rule(rule, violates, fine):
    checks = compile_rule(rule).checks

    assert [event for event in (*violates, *fine) if is_caught(checks, event)] == violates


@pytest.mark.parametrize("rule", [f"never run `deploy {REDACTED}`", f"never use npm, it is {'s' * MAX_LENGTH}"])
def test_a_rule_that_cannot_be_seen_whole_is_a_reminder(rule):
    assert compile_rule(rule).checks == []


def test_what_may_not_be_done_unasked_is_put_to_the_person():
    assert compile_rule("never commit autonomously") == compile_rule("never commit unless I ask")


@pytest.mark.parametrize(
    ("rule", "commands"),
    [
        ("while a release is running, don't use `git tag`", ["git tag"]),
        ("never use killall on processes you did not start", ["killall"]),
        ("keep functions small", None),
    ],
)
def test_a_reminder_is_brought_up_by_the_commands_that_it_names(rule, commands):
    assert when_it_is_met(rule).get("commands") == commands
