import pytest
from gitlessons.wording.front_matter import scope_of
from gitlessons.wording.instructions import lines_in
from gitlessons.wording.passages import included_paths

FILE = """\
# Shop

This is a Django app. It is not a monorepo.

You are an expert in Python.

## Commands

- `make dev`: start the server
- `make test` - runs the tests

```sh
# never run this
rm -rf /
```

## 🚫 Never

- Push to main
- Use `eval()`
- Always ask when unsure

## Python

* No `print()`
* Keep functions short, so that a reader can hold one in mind without having to scroll
  through it.

### Before committing

1. `ruff check`

## Files
<!-- Never run npm -->
Do not edit:
- `dist/`

| Command | Policy |
|---|---|
| `git stash` | forbidden |
| `git log` | shows history |
"""


def rules_in(text):
    return [(line.number, line.rule) for line in lines_in(text, scope_of(text)) if line.is_rule]


def checks_in(text):
    return [check for line in lines_in(text, scope_of(text)) for check in line.compiled.checks]


def test_a_comment_that_is_quoted_as_code_stays_in_its_rule():
    rule = "Always add `<!-- toc -->` at the end, and never `<!--` alone"
    assert rules_in(f"- {rule}<!-- hidden `a` -->\n") == [(1, rule)]


def test_files_that_are_not_to_be_edited_directly_may_be_regenerated():
    found = checks_in("- Never create or edit `*.g.cs` files directly.\n")
    assert found == [{"path": {"write": ["*.g.cs"], "generated": True}}]


def test_rules_are_found_with_the_meaning_of_their_headings_and_the_rest_is_skipped():
    rules = [line for line in lines_in(FILE) if line.is_rule]
    found = {line.number: (line.rule, [kind for check in line.compiled.checks for kind in check]) for line in rules}
    assert found == {
        19: ("Never: Push to main", ["push"]),
        20: ("Never: Use `eval()`", ["text"]),
        21: ("Always ask when unsure", []),
        25: ("Python: No `print()`", ["text"]),
        26: (
            "Python: Keep functions short, so that a reader can hold one in mind without having to scroll through it.",
            [],
        ),
        31: ("Python: Before committing: `ruff check`", []),
        36: ("Do not edit: `dist/`", ["path"]),
        40: ("`git stash`: forbidden", ["command"]),
    }


def test_a_plain_text_file_has_a_rule_on_each_line():
    assert list(rules_in("Use pnpm, not npm\nNever push to main\n")) == [
        (1, "Use pnpm, not npm"),
        (2, "Never push to main"),
    ]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("## When releasing\n- Never run `git pull`", "When releasing"),
        ("## Releasing\n- Never run `cargo build --release`", "Releasing"),
        ("## Frontend\n### Rules\n- Never use `eval()`", "Frontend"),
        ("# Frontend guidelines\n- Never use `eval()`", "Frontend"),
        ("## Payments\n### Never\n- Use `eval()`", "Payments"),
        ("**Payments**\n\nNever use `eval()`", "Payments"),
        ("- Payments\n  - Never use `eval()`", "Payments"),
        ("- **Payments**: never use `eval()`", "Payments"),
        ("- Keep the hot loop small.\n  - Never use `eval()`", "hot loop"),
        ("During a freeze, never:\n- Never run `git pull`", "freeze"),
        ("For hotfixes:\n\n| Command | Policy |\n|-|-|\n| `git stash` | forbidden |", "hotfixes"),
        ("When releasing, write the notes. Never run `git pull`.", "When releasing"),
    ],
)
def test_a_limit_over_a_rule_stays_in_its_words_and_keeps_it_from_holding_everywhere(text, limit):
    assert limit in rules_in(text)[-1][1] and checks_in(text) == []


@pytest.mark.parametrize(
    "over",
    ["# Shop", "## 3. Code style", "## Git workflow", "## Pull requests", "**Important**", "Follow these rules:"],
)
def test_a_general_heading_takes_nothing_from_a_rule(over):
    text = f"{over}\n- Never push to main\n"
    assert rules_in(text) == [(2, "Never push to main")] and checks_in(text) == [{"push": {"to": ["main"]}}]


@pytest.mark.parametrize(
    "line",
    [
        "Annotate every new class.",
        "Commit messages should be short.",
        "When a test fails, rerun it alone.",
        "**Errors**: wrap them with context.",
        "Test the unhappy path.",
        "We prefer composition.",
        "Business logic belongs in models.",
        "`make check` - run before committing",
        "`gen/`: made by protoc. Don't edit directly.",
        "No default exports",
        "The server is up already, so never start it.",
        "These files feed the generator, so rerun it.",
        "Under no circumstances drop a table.",
        "Subjects: no full stop",
        "Debounce every input.",
        "Nunca uses `var`",
        "When touching the parser always add a fixture.",
        "If in doubt (e.g. about a name), check with the owner.",
        "Before a release: `make audit`",
        "The linter can run only from the root.",
        "**Pages**: every page needs a title",
        "Plain ASCII only - no accents",
        "Destructure props in the signature.",
        "Schema changes need a migration.",
        "A scratch branch may be used for trials.",
        "Key naming: lower case, with dots",
        "For parser changes: `make fuzz`",
        "Routes follow the `/v1/noun` pattern",
        "Unit tests live next to their source.",
        "New flag \u2192 also update the manual",
        "When polling a server use `wait_for`",
        "The preferred way to log is `log.info`.",
        "One stylesheet for the site. No frameworks.",
    ],
)
def test_a_rule_is_found_however_it_is_put(line):
    assert rules_in(f"- {line}") == [(1, line)]


@pytest.mark.parametrize(
    "line",
    [
        "With `--ship`, the helper stages the files, commits them, and pushes them",
        "Test helpers live in `support/`.",
        "Build: `make all`",
        "`make test` - run the tests",
        "Use of the cache is optional.",
        "The parser never throws.",
        "It reloads by itself. No restart needed.",
        "`api.d.ts` is hand-written (NOT generated from source).",
        "This file provides guidance to agents.",
    ],
)
def test_a_description_is_no_rule_and_is_still_counted(line):
    assert [(each.is_rule, each.compiled.checks) for each in lines_in(f"- {line}")] == [(False, [])]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Never push to main. Never use yarn.", ["Never push to main.", "Never use yarn."]),
        ("- Never force push\n  - It loses work", ["Never force push"]),
        ("Use pnpm. Never use npm.", ["Use pnpm. Never use npm."]),
        ("Never use yarn. This does not hold in CI.", ["Never use yarn. This does not hold in CI."]),
        ("`gen/` is made by protoc. Never edit it.", ["`gen/` is made by protoc. Never edit it."]),
        ("Use a class when:\n- there is state\n- it is reused", ["Use a class when: there is state; it is reused"]),
        ("Always run:\n```sh\n# all\n$ make lint\nmake test\n```", ["Always run: `make lint`, `make test`"]),
        ("## Before committing\n```\nmake lint\n```", ["Before committing: `make lint`"]),
        ("## Conventions\n- Small functions", ["Small functions"]),
        ("<details><summary>More</summary>\nNever use yarn\n</details>", ["Never use yarn"]),
        ("| Case | Use | Avoid |\n|-|-|-|\n| ids | `int` | `str` |", ["Case: ids; Use: `int`; Avoid: `str`"]),
        ("## Never edit vendor/\n- Run `make vendor`", ["Never edit vendor/", "Never edit vendor/: Run `make vendor`"]),
    ],
)
def test_each_rule_comes_whole_and_by_itself(text, rules):
    assert [rule for _, rule in rules_in(text)] == rules


def test_a_heading_that_names_a_language_keeps_a_check_to_its_files():
    (check,) = checks_in("## Python style guide\n- Never use `eval()`")
    assert "*.py" in check["text"]["in"]


def test_a_heading_about_tests_limits_a_ban_but_not_a_duty_to_run_them():
    checks = checks_in("## Testing\n- Never use `sleep()`\n- Run `make check` before committing")
    everywhere = [check for check in checks if "in" not in check.get("text", {})]
    assert everywhere == [{"run": {"command": ["make check"], "before": ["commit"]}}]


def test_a_line_under_a_rule_does_not_repeat_its_check():
    assert len(checks_in("- Never use `eval()`\n  - Check each caller")) == 1


def test_an_example_is_kept_with_its_rule_and_never_matched():
    text = "Never write:\n```js\nif (a)\n  b()\n```"
    assert rules_in(text) == [(1, "Never write: `if (a) b()`")] and checks_in(text) == []


def test_only_documents_named_outside_code_are_included():
    text = "See @docs/git.md, @package.json and `@not/this.md`.\n\n@my\\ notes.md\n```\n@nor.md\n```\nme@example.md"
    assert included_paths(text) == ["docs/git.md", "my notes.md"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("# CLAUDE.md\n## Using `pytest`\n- Never use `eval()`", ["Using `pytest`: Never use `eval()`"]),
        ("## Commits\n- Never use `git add .`\n- No emoji", ["Never use `git add .`", "Commits: No emoji"]),
        ("## Don't forget\n- Run `make`", ["Run `make`"]),
        ("## Never\n### Git\n- Use yarn\n### Safe alternatives\n- Run `ls`", ["Never: Use yarn", "Run `ls`"]),
        (
            "## Do not edit\n- `dist/`\n\nEdit these instead:\n- `src/`",
            ["Do not edit: `dist/`", "Edit these instead: `src/`"],
        ),
        ("## Avoid\n- Use rg instead of grep", ["Avoid: Use rg instead of grep"]),
        ("- Never edit `a/`\n  - except `a/b.py`", ["Never edit `a/`, except `a/b.py`"]),
        ("---\ndescription: Only when reviewing\n---\n- Never commit", ["when reviewing: Never commit"]),
        ("**Never**\n- Use yarn\n\n**Do**\n- Use pnpm", ["Never: Use yarn", "Use pnpm"]),
        ("##Never\n- Use yarn", ["Never: Use yarn"]),
        ("NEVER:\nUse yarn\nEdit `dist/`", ["NEVER: Use yarn", "NEVER: Edit `dist/`"]),
        ("<never>\n- Use yarn\n</never>\n- [ ] Use pnpm", ["never: Use yarn", "Use pnpm"]),
        ("| Do | Don't |\n|--|--|\n| Use pnpm | Use npm |", ["Use pnpm", "Don't: Use npm"]),
        ('{\n  "never": [\n    "Use yarn"\n  ]\n}', ["never: Use yarn"]),
        ("### Ask first\n- Run `make deploy`", ["Ask first: Run `make deploy`"]),
        ("    Never use yarn", ["Never use yarn"]),
        ("- ~~Never use bun~~ (allowed now)\n- The API never returns null.\n- `lib/` - code with no effects", []),
    ],
)
def test_what_stands_over_a_line_never_turns_it_round(text, rules):
    assert [rule for _, rule in rules_in(text)] == rules


@pytest.mark.parametrize(
    ("heading", "rule", "is_enforced"),
    [
        ("Collaboration", "Never push to main", True),
        ("Collaboration", "Never commit on main", True),
        ("Odds and ends", "Never commit secrets", True),
        ("Odds and ends", "Never add AI attribution", True),
        ("Documentation", "Never hand-edit `docs/api/`", True),
        ("Banned behaviors", "Never use `any`", True),
        ("Frontend", "Never hand-edit `dist/`", True),
        ("Frontend", "Never commit `dist/`", False),
        ("Releasing", "Never push to main", False),
        ("Plan mode", "Never run `npm install`", False),
    ],
)
def test_a_topic_limits_only_what_it_could_narrow(heading, rule, is_enforced):
    (line,) = lines_in(f"# Shop\n\n## {heading}\n\n- {rule}\n")
    assert bool(line.compiled.checks) == is_enforced
