import pytest
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.instructions import lines_in
from gitlessons.wording.passages import scope_of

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
    return [(line.number, line.rule) for line in lines_in(text) if line.is_rule]


def test_rules_are_found_with_the_meaning_of_their_headings_and_the_rest_is_skipped():
    found = {number: (rule, [*map(next, map(iter, compile_rule(rule).checks))]) for number, rule in rules_in(FILE)}
    assert found == {
        19: ("Never: Push to main", ["push"]),
        20: ("Never: Use `eval()`", ["text"]),
        21: ("Always ask when unsure", []),
        25: ("Python: No `print()`", ["text"]),
        26: ("Keep functions short, so that a reader can hold one in mind without having to scroll through it.", []),
        31: ("Before committing: `ruff check`", ["run"]),
        36: ("Do not edit: `dist/`", ["path"]),
        40: ("`git stash`: forbidden", ["command"]),
    }


def test_a_plain_text_file_has_a_rule_on_each_line():
    assert list(rules_in("Use pnpm, not npm\nNever push to main\n")) == [
        (1, "Use pnpm, not npm"),
        (2, "Never push to main"),
    ]


def test_a_condition_in_a_heading_keeps_a_rule_from_holding_always():
    ((_, rule),) = rules_in("## When releasing\n- Never run `git pull`\n")
    assert rule.startswith("When releasing") and not compile_rule(rule).checks


@pytest.mark.parametrize(
    ("matter", "scope"),
    [
        ("globs: *.ts, src/**/*.{js,jsx}", ["*.ts", "src/**/*.js", "src/**/*.jsx"]),
        ("globs: {app,lib}/*.{js,ts}", ["app/*.js", "app/*.ts", "lib/*.js", "lib/*.ts"]),
        ('globs: ["*.py"]\nalwaysApply: false', ["*.py"]),
        ("paths:\n  - 'api/**'\n  - web/", ["api/**", "web/"]),
        ("globs: *.ts\nalwaysApply: true", []),
        ("globs:\ndescription: x", []),
    ],
)
def test_front_matter_says_which_files_a_rule_file_is_about(matter, scope):
    text = f"---\n{matter}\n---\n- Never use `eval()`\n"
    assert scope_of(text) == scope and [number for number, _ in rules_in(text)] == [text.count("\n")]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("# CLAUDE.md\n## Using `pytest`\n- Never use `eval()`", ["Never use `eval()`"]),
        ("## Commits\n- Never use `git add .`\n- No emoji", ["Never use `git add .`", "Commits: No emoji"]),
        ("## Don't forget\n- Run `make`", ["Run `make`"]),
        ("## Never\n### Git\n- Use yarn\n### Safe alternatives\n- Run `ls`", ["Never: Use yarn", "Run `ls`"]),
        ("## Do not edit\n- `dist/`\n\nEdit these instead:\n- `src/`", ["Do not edit: `dist/`"]),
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
