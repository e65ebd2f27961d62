"""The frequent rules of instruction files, in whatever order their words come."""

import pytest
from gitlessons.judge.examples import is_caught
from gitlessons.wording.compile import compile_rule

from tests.wording.test_enforcing import enforced_in, files, pairs

DUTIES = """
- `make lint` must pass before you push => run `make lint` before pushing
- Prior to each commit, always run `make lint` locally => run `make lint` before committing
- You MUST run `./check.sh` before submitting => run `./check.sh` before opening a PR
- Run `make lint` before committing or pushing => run `make lint` before committing or pushing
- Validate before handoff: `make lint` (GoLint), then `make test` => run `make lint` and `make test` before finishing
- Every change must pass: `make lint`, `make test` => run `make lint` and `make test` before finishing
- `just fmt` should be run after changes to format the code => run `just fmt` before finishing
- Always run `just fmt` after generating code => run `just fmt` after code changes
- Run `just gen` immediately after any `.proto` change => run `just gen` after changing `*.proto`
- Run `just gen` after changes to `api/` or `web/` => run `just gen` after changing `api/` or `web/`
- After any Go code changes, run `go vet ./...` => run `go vet ./...` after changing Go files
- Ensure `cargo test` passes before pushing Rust code => run `cargo test` before pushing Rust code
- Run `make lint` before pushing and fix what it finds when you can => run `make lint` before pushing
- Run these before you commit to ensure that CI is happy: `make lint`, `make test` => run `make lint` and `make test` before committing
- `make fmt` - Format code before committing => run `make fmt` before committing
- Run `make lint` and `make lint-ui` at the end of every task => run `make lint` and `make lint-ui` before finishing
- Before pushing any commit, run: `make test` => run `make test` before pushing
- Before pushing or committing, run `make test` => run `make test` before committing or pushing
Before committing code, ensure it is linted:¶- `cargo clippy` for linting => run `cargo clippy` before committing
## Before committing¶- Format code: `cargo fmt` (see below) => run `cargo fmt` before committing
## Definition of done¶- `make lint` passes (ShellCheck) => run `make lint` before finishing
## PR checklist¶- Lints clean: `cargo fmt` and `cargo clippy` => run `cargo fmt` and `cargo clippy` before opening a PR
## After making changes¶- Run the checks: `./check.sh` => run `./check.sh` before finishing
When modifying code, always perform these steps:¶- `make lint` for static analysis => run `make lint` after code changes
## Before every commit¶CI will fail if you skip these steps: `make lint` => run `make lint` before committing
## CI/CD¶Before committing, ensure:¶- Build succeeds: `make build` => run `make build` before committing
## Review checklist¶Before submitting:¶- Run `make lint` and fix warnings => run `make lint` before opening a PR
## Rust¶- Run `cargo fmt` before committing => run `cargo fmt` before committing Rust code
- After editing `api.yaml` → `make stubs` => run `make stubs` after changing `api.yaml`
- Run `make test` before the PR is ready => run `make test` before opening a PR
- If you modify files in `api/`, run `make gen` and commit the result => run `make gen` after changing `api/`
- Run `rubocop <files>` on modified Ruby files before committing => run `rubocop` before committing Ruby code
- Run tests locally before pushing => run the tests before pushing after code changes
- Ensure that tests are green before committing => run the tests before committing after code changes
"""  # noqa: E501
GIT_WORK = """
- Do not make commits, stage changes or open PRs unless asked => never open a PR unless asked. Never run `git add` unless asked. Never commit unless asked
- Do not perform git commits unless explicitly asked => never commit unless asked
- Never stash, rebase or amend => never amend commits. Never run `git stash`. Never run `git rebase`
- Only stage files when the user requests it => never run `git add` unless asked
- Never open an issue or pull request without the user's instruction => never open a PR unless asked. Never run `gh issue create` unless asked
- Never force-push or commit on the main branch => never force push to main. Never commit to main
- Do not run `gh pr merge` or any equivalent => never merge PRs
## Git & Releases¶- Never force push => never force push
- Do not stash or rebase commits => never run `git stash`. Never run `git rebase`
- Never force-push commits to main => never force push to main
- No direct commits to main => never commit to main
"""  # noqa: E501
MESSAGES = """
- Every commit message must follow the Conventional Commits v1.0.0 spec => use conventional commits
Use Conventional Commits:¶```¶feat: add a flag for tests only¶``` => use conventional commits
- Commits and PR titles use conventional commits, such as `fix: a` => commits and PR titles use conventional commits
- No `Co-Authored-By` trailers from automated agents in commits => never add AI attribution to commits
- Never add AI branding/co-author lines => never add AI attribution to commits or PRs
- No `feat:` conventional commits => never use conventional commits
- When creating commits, always add a co-authorship trailer => commit messages must have a co-authorship trailer
- All commits must include DCO sign-off: `git commit -s` => always commit with `-s`
- All commits must be signed off => commit messages must have a sign-off
- Follow Conventional Commits and include a scope => use conventional commits
## Git workflow for AI agents¶- Use conventional commits => use conventional commits
"""
SUBJECTS = """
## Commits¶- 50-char subject line limit => keep commit subjects under 50 characters
## Commits¶- Subject ≤50 chars (hard cap 72), imperative => keep commit subjects under 72 characters
## Commits¶- Imperative mood, capitalize subject, no trailing period => commit subjects must not end with a period
## Commit messages¶Subject requirements:¶- No trailing period => commit subjects must not end with a period
## Commits¶- Wrap message body to 72 characters => wrap the commit body at 72 characters
- Semantic commit messages: `type(scope): summary` => use conventional commits
- Keep the PR title under 70 characters, imperative mood => PR titles must be under 70 characters
## Pull request titles¶- Format: `<type>(<scope>): <description>` => PR titles must use conventional commits
## PR titles¶- Don't use conventional commit prefixes => PR titles must not use conventional commits
## Commits¶- PR titles must follow the commit format `type(scope): text` => PR titles must use conventional commits
- PR titles must NOT use conventional commit prefixes => PR titles must not use conventional commits
"""
FILES = """
- Never hardcode or commit API keys, tokens or passwords => never commit secrets
- Avoid committing secrets => never commit secrets unless asked
## Steps for a demo¶- Never commit secrets => never commit secrets
- Don't edit generated files: `a/api/` (from the spec), `b/types/` => never edit `a/api/` or `b/types/` by hand
- Do not modify the legacy `old/` package => never edit `old/`
- The English log (`docs/en/log.md`) is auto-generated from `LOG.md`. Do not edit it. => never edit `docs/en/log.md` by hand
- NEWS.md is managed by a bot — do not edit manually => never edit `NEWS.md` by hand
- `web/out/` - Compiled output (auto-generated, don't edit) => never edit `web/out/` by hand
- Never proactively create documentation files => never create markdown files unless asked
## When changing the API¶- Do not hand-edit `api/models/` => never edit `api/models/` by hand
- Do not edit `*.json` files in `config/` => never edit `config/**/*.json`
- Do not hand-edit generated files. Run the generator instead. => never edit generated files
## Files that should not be edited¶- `docs/options.md` - Auto-generated => never edit `docs/options.md` by hand
Generated files (never hand-edit):¶- `api/out/` — made by a script => never edit `api/out/` by hand
## Databases¶- Never modify existing migrations => never edit existing migrations
- Do not create new markdown (.md) files => never create markdown files unless asked
- Never add or commit `notes/` => never commit `notes/`
"""  # noqa: E501
PROGRAMS_AND_CODE = """
- We are using only pnpm, don't use any other package manager => always use pnpm
- **Package manager**: pnpm@10.2.0 (required) => always use pnpm
- Use yarn for installing packages and running scripts => always use yarn
- Ask the user before adding new dependencies => never add dependencies without asking
- Avoid adding dependencies unnecessarily => never add dependencies without asking
- Use `just test` to run the tests, NOT `cargo test` => never run `cargo test`, use `just test`
- Run `./test.sh`, not `pytest` directly => never run `pytest`, use `./test.sh`
- Avoid `any` where possible => never use `any` unless asked
- Use modern unions: `str | None` (not `Optional[str]`) => never import `Optional` from `typing`
- Never use `List` or `Dict` from `typing` => never import `List` or `Dict` from `typing`
- No `io/ioutil`, `github.com/pkg/errors` => never import `io/ioutil` or `github.com/pkg/errors`
- NEVER use `@unchecked Sendable` => never use `@unchecked Sendable`
## When writing code¶- Never use `eval()` => never use `eval()`
# Project: Shop iOS¶- Never add dependencies => never add dependencies
- Never run `pytest` (use `uv run pytest`) => never run `pytest`, use `uv run pytest`
- Use `bun run test`, not bare `bun test` => never run `bun test`, use `bun run test`
## Type hints¶- Use `T | None` instead of `Optional` => never import `Optional` from `typing`
- Use `#[expect(...)]` instead of `#[allow(...)]` for suppressing lints => never use `#[allow(`
- Strict TypeScript, avoid `any` types => avoid `any`
Agents must not:¶- Introduce new dependencies without justification => never add dependencies without asking
"""
LIMITED = """
- Verify `package.json` before committing
- Ensure `isValid` passes before committing
- Apply `fix.patch` before committing
- You may run `make lint` before you commit
- The checks pass `make lint` before commit
- Run `make test` before pushing (backend changes)
- Run `make test` before pushing (maintainers)
- Run `make test` before pushing to check database changes
- Run `make test` before pushing and report a failure, or skip it
- Run `make test` before you push tags
- Run `make test` before committing Go and Python code
- Validate before handoff: `make lint` / `npm run lint`
- Validate before handoff: `npm run lint`, `npm run lint:fix`
- Validate before handoff: `make a`, `make b`, `make c`, `make d`, `make e`, `make f`
- Validate before handoff: `pytest <file>`
- Must pass: `make lint`
- All Go code must build: `go build`
## PR checklist¶- `docs/checklist.md`
## Before committing or pushing¶- Style: `make lint`
- Never commit and push in one step
- Never merge PRs to main
- Never push to main on Fridays
- Do not push to `acme/shop`
- Use conventional commits, or a ticket number
- Conventional commits (recommended)
- Conventional commits are for releases
- Never add AI attribution footers to the docs
- A `Co-Authored-By` trailer is a line in a commit
- Always add a `Co-Authored-By` trailer for pairing
- Sign off releases with `git commit -s`
- Keep every line (subject and body) of a commit message <= 100 characters
- Never put keys in code
- Never hardcode secrets in `.env`
- Never log or commit secrets
- No secrets
## Bad examples¶- Never commit secrets
- Never modify `this.state` directly
- Don't edit legacy files in `src/`
- Do not change `package.json` (version)
- `api.py` is partly generated. Do not edit it.
- `this.cache` is generated. Do not edit it.
- The tables in `README.md` are generated. Do not edit them.
- Use yarn or pnpm
- Package manager: pnpm
- Ask before adding heavy dependencies
- Use `just build` to build, not `cargo test`
- Not `npm test`
- Never use plain `git push`
## Before committing¶- `cargo clippy` for the parser
- Avoid `to_not be_empty`
- Use `Set | Map` instead of `List`
- Use `int | None` instead of `Maybe[int]`
- No `a/b`, `c/d`
- No `try/catch` around imports
- Commit messages are not conventional commits
- Conventional commits: no
- Conventional commits: we don't use them
- Use conventional commits, except for merges
- Use conventional commits (or gitmoji)
- Use conventional commits with release branches
- Never use conventional commits with a scope
- Use conventional commits (`feat:`, `fix:`) if you like
- Sign commits with `git commit -S`
- Never amend pushed commits
- Use bun for running scripts
- Always use npm scripts
- Use the poetry package
- Bun is required
- Use `bun` and run tests with `npm test`
- Do not add this dependency
- Never edit generated files in `src/`
- Do not change `pom.xml` (JDK version)
- `README.md`: the table is generated, do not edit it
- `api.yaml` is the spec from which the client is generated. Do not edit it.
- Run `make test` before committing build files
- Run `make test` after changes to the tests
- Run `make test` before pushing (API changes)
- Run `make test` before pushing to verify big changes
- Run `make test` before pushing (from a fork)
- Run `make lint` before committing when possible
- Run one of these before committing: `make lint`, `make check`
- Rust (run before committing): `cargo fmt`
## Before committing¶- Rust: `cargo fmt`
## Before committing¶- Do not run: `make test`
## Before committing¶- `make test` - runs automatically
## Before committing¶The hook runs these:¶- `make lint`
## Before committing¶Run one of these:¶- `make lint`
- Do not only run `npm test`
- Do not run bare `pytest`
- No emojis (except checkmarks) in code or commits
- Never use `acme.com/api`
- Never push to main (it is fine for docs)
- Never force push (use `--force-with-lease`)
- No direct commits
## Commits¶- Aim for a subject of about 50 characters
## Commits¶- Keep messages under 500 characters
## Commits¶- Subject under 50 characters for hotfixes
## Release commits¶- Subject under 50 characters
## Log messages¶- No trailing period
## Pull requests¶- No trailing period
## Commits¶- Subject under 50 characters. Longer is fine for reverts.
## Commits¶- Subject under 50 characters. Hard limit is 72.
## Code style¶- Keep the first line under 80 characters
## PR titles¶- Avoid conventional commit prefixes
- PR titles follow conventional commits (`WIP:` is fine for drafts)
## Commits¶Agents must not add:¶- `Signed-off-by: Name <email>`
## Before committing¶- `make test-e2e` (runs in CI only)
The pre-commit checks run the following:¶- `ruff check`
## Maintainers only¶- Run `make publish` after changing `VERSION.txt`
- Run `make build` once before `make test`
## Rust¶### Parser¶- Run `cargo fmt` before committing
- Run `ruff check <files>` on changed files before committing
- Run the unit tests before pushing
- Run the relevant tests before pushing
- Use `#[expect(...)]` instead of `#[allow(...)]` for warnings that will be mended
"""


@pytest.mark.parametrize(
    ("text", "plain"),
    [pair for table in (DUTIES, GIT_WORK, MESSAGES, SUBJECTS, FILES, PROGRAMS_AND_CODE) for pair in pairs(table)],
)
def test_it_gets_the_check_of_its_plain_wording(text, plain):
    meant = compile_rule(plain)
    assert meant.checks
    assert enforced_in(text) == [(meant.checks, meant.level)]


@pytest.mark.parametrize("text", files(LIMITED))
def test_one_word_that_may_limit_it_leaves_it_a_reminder(text):
    assert enforced_in(text) == []


def test_a_duty_after_changes_to_code_is_not_owed_for_the_docs():
    (check,) = compile_rule("run `make test` after code changes").checks
    assert "*.md" in check["run"]["except"]


def test_a_form_that_is_asked_of_titles_and_banned_in_commits_is_not_banned_in_titles():
    line = "## Commits\n- Use conventional commits for PR titles, never use conventional commits in commit messages"
    checks = [check for checks, _ in enforced_in(line) for check in checks]
    assert not is_caught(checks, {"shell": "gh pr create -t 'fix: round totals' -b Why"})


def test_a_ban_on_one_tag_leaves_the_others():
    checks = compile_rule("PR titles must not start with `[codex]`").checks
    assert is_caught(checks, {"shell": "gh pr create -t '[Codex] Round totals'"})
    assert not is_caught(checks, {"shell": "gh pr create -t '[cart] Round totals'"})
