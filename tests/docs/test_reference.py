"""The reference says what the code does."""

import re
import shlex

import pytest
from gitlessons.wording.compile import compile_rule
from tools import reference
from tools.markdown import with_blocks

from tests.support.tools import PROJECT

FOLDER = PROJECT / "docs/reference"
RULES = (FOLDER / "rules.md").read_text()


def rows_under(heading):
    section = RULES.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    _, *rows = re.findall(r"(?m)^\| (.*) \| (.*) \|$", section)
    return rows


def kinds_of(rule):
    return {kind for check in compile_rule(rule).checks for kind in check}


def test_each_generated_table_is_on_a_page_and_is_current():
    blocks, pages = reference.blocks(), [page.read_text() for page in reference.PAGES]
    assert [with_blocks(page, blocks) for page in pages] == pages, "run: make docs"
    assert [name for name in blocks if f"<!-- end of {name} -->" not in "".join(pages)] == []


def test_the_settings_that_are_listed_are_those_that_the_program_has():
    source = "".join(path.read_text() for path in PROJECT.glob("gitlessons/**/*.py"))
    used = set(re.findall(r'(?:SETTING = |setting\()"(lessons\.\w+)"', source))
    assert set(re.findall(r"(?m)^\| `(lessons\.\w+)`", (FOLDER / "setup.md").read_text())) == used


@pytest.mark.parametrize(("rules", "checks"), rows_under("Wordings that become checks"))
def test_a_wording_becomes_the_checks_that_the_page_names(rules, checks):
    named = set(re.findall(r"`(\w+)`", re.split(r" with |, which ", checks)[0]))
    for rule in rules.split("; "):
        assert kinds_of(rule) == named, rule


@pytest.mark.parametrize("rule", [rule for rule, _ in rows_under("Wordings that stay reminders")])
def test_a_wording_stays_a_reminder(rule):
    assert kinds_of(rule) == set()


@pytest.mark.slow
def test_each_check_that_the_page_states_with_options_is_accepted(repo):
    commands = re.findall(r"(?m)^git lessons propose (.*)", RULES)
    ids = [repo.propose(*shlex.split(command)) for command in commands]
    assert ids and all(repo.listed()[each]["checks"] for each in ids)
