"""Short rules, one for each form that the grammar reads or declines, with the checks that they give."""

from pathlib import Path
from unittest.mock import patch

import pytest
from benchmarks.accuracy import read_cases
from gitlessons.wording import compile as compiling
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.grammar.reach import protected_paths
from gitlessons.wording.instructions import lines_in

DATA = Path(__file__).parents[1] / "data"
FORMS = read_cases(DATA / "wordings.jsonl")
IN_FILES = read_cases(DATA / "wordings-in-files.jsonl")


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["rule"])
def test_a_form_gives_its_checks(form):
    """Some forms state their level and their advice too."""
    read = {"rule": form["rule"]} | compile_rule(form["rule"])._asdict()
    assert {field: read[field] for field in form} == form


@pytest.mark.parametrize("form", IN_FILES, ids=lambda form: form["text"])
def test_a_line_of_an_instruction_file_gives_its_checks(form):
    read = {"text": form["text"]}
    for line in lines_in(form["text"]):
        if line.compiled.checks:
            read["enforced"] = [line.compiled.checks, line.compiled.level]
        elif line.unproven.checks:
            read["unproven"] = [line.unproven.checks, line.unproven.level]
    assert read == form


@pytest.mark.parametrize(("rule", "readings"), [("lint before committing", 2), ("Never edit lock files. " * 20, 13)])
def test_a_rule_is_read_again_once_for_a_word_and_for_a_dozen_words_at_most(rule, readings):
    with patch.object(compiling, "_read", wraps=compiling._read) as read:
        compile_rule(rule)
    assert read.call_count == readings


@pytest.mark.parametrize(("rule", "paths"), [("never edit `a.md`", ["a.md"]), ("never create `a.md`", [])])
def test_only_a_file_that_may_not_be_changed_is_expected_to_exist(rule, paths):
    assert protected_paths(compile_rule(rule).checks[0]) == paths
