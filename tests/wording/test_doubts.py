"""Rules in which one small word says that less is meant than the likeliest check would stop."""

import pytest
from gitlessons.judge.examples import is_caught
from gitlessons.wording.compile import compile_rule

REMINDERS = """
Never push to main, only to `develop`
Never push to origin; push to my fork
Never run bare `pytest`
Never run `git push` with no arguments
Don't run `cargo test`. Run only the crate you changed.
Don't run `bundle update`; update gems one at a time
Don't call `prisma` directly; go through the repository layer
Never use `sudo` to install packages
Don't use `curl` for GitHub; use `gh`
Use `gh` for GitHub, not WebFetch
Don't use `requests.get`; always pass a timeout
No bare `# type: ignore`; include the error code
Don't import `org.junit`; use `org.junit.jupiter`
Don't use `@SpringBootTest` in unit tests
Use `describe`, not `context`
No emoji in comments
Don't use em dashes in comments
The CLI never prints `DEBUG`
Never put API keys in commit messages
Don't write "fix" as a commit message
Never reply with just "done"
Keep commit subjects around 50 characters
Commit messages start with `feat:`, `fix:`, etc.
Docs commits must start with `docs:`
Use Conventional Commits, prefixed with the ticket number
Use branch prefixes like `feat/` or `fix/`
Hotfix branches start with `hotfix/`
Never commit to `master`. Use `git merge --no-ff` from a topic branch.
Don't read `package-lock.json`, it's huge. Grep it instead.
Don't write to `logs/` from tests
Don't install packages directly; add them to `requirements.txt`
Run `pre-commit install` before your first commit
Run `source .venv/bin/activate` before running `pytest`
Run `make release-check` before pushing a tag
Run the tests (`npm test`, `pytest`, etc.) before committing
Update `README.md` when you change the CLI
Update `mod.rs` when you add a file to `src/handlers/`
Run `helm upgrade` with `--dry-run` first
Never run `pip` outside the virtualenv
Use `prettier` for formatting, not `eslint`
Run tests with `pytest`, not `python`
Don't commit generated `*.js` files
Never commit `*.json` credentials
Don't edit old entries in `CHANGELOG.md`
Never edit the top-level `README.md`
Never edit snapshot tests
Don't add new tests to `spec/controllers/`
Never use `sleep` in system specs
Branch names start with a prefix, e.g. `feat/`
Never add `@types/*` to dependencies; they belong in devDependencies
Use `#!/bin/sh`, not `#!/bin/bash`
Use `jsonb`, not `json`
No `init()` functions
Never use `eval`. The sandbox needs it though.
Never import `server/` from `client/`
"""
EDIT = {"before": "a\n", "content": "b\n"}
ENV = "process.env.PORT\n"


@pytest.mark.parametrize("rule", REMINDERS.strip().splitlines())
def test_it_stays_a_reminder(rule):
    assert compile_rule(rule).checks == []


@pytest.mark.parametrize(
    ("rule", "banned", "fine"),
    [
        ("Never run `pytest` with no arguments", {"shell": "pytest"}, {"shell": "pytest tests/a.py"}),
        ("Don't include `.env` in commits", {"shell": "git add .env"}, {"write": ".env"}),
        ("Don't add files to `utils/`", {"write": "utils/a.py"}, {"write": "utils/a.py"} | EDIT),
        ("Migrations are immutable", {"write": "migrations/1.sql"} | EDIT, {"write": "migrations/2.sql"}),
        ("Don't create files in `db/` by hand", {"write": "db/2.sql"}, {"shell": "./dump > db/2.sql"}),
        ("Don't edit `NEWS.md`; a bot updates it", {"write": "NEWS.md"}, {"shell": "./bot > NEWS.md"}),
        ("Don't edit `a.txt`; edit `a.in` and recompile", {"write": "a.txt"}, {"shell": "./compile > a.txt"}),
        (
            "Never leave `binding.pry` in commits",
            {"write": "a.rb", "content": "binding.pry\n"},
            {"message": "Remove binding.pry"},
        ),
        ("Don't edit `package.json`; use `pnpm add`", {"write": "package.json"}, {"shell": "pnpm add zod"}),
        ("Don't edit `NEWS.md`, a bot generates it", {"write": "NEWS.md"}, {"shell": "./bot > NEWS.md"}),
        (
            "No `binding.pry` or `byebug` in commits",
            {"write": "a.rb", "content": "binding.pry\n"},
            {"message": "Remove binding.pry"},
        ),
        (
            "Don't use `process.env` anywhere but in `src/config.ts`",
            {"write": "src/cart.ts", "content": ENV},
            {"write": "src/config.ts", "content": ENV},
        ),
        (
            "Never read `process.env` directly; go through `src/config.ts`",
            {"write": "src/cart.ts", "content": ENV},
            {"write": "src/config.ts", "content": ENV},
        ),
    ],
)
def test_the_check_leaves_what_the_rule_leaves(rule, banned, fine):
    checks = compile_rule(rule).checks
    assert is_caught(checks, banned)
    assert not is_caught(checks, fine)
