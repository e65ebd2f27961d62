"""Short rules, one for each form that the grammar reads or declines, with the checks that they give."""

from pathlib import Path

import pytest
from benchmarks.accuracy import read_cases
from gitlessons.wording.compile import compile_rule

FORMS = read_cases(Path(__file__).parents[1] / "data" / "wordings.jsonl")


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["rule"])
def test_a_form_gives_its_checks(form):
    """Some forms state their level and their advice too."""
    read = {"rule": form["rule"]} | compile_rule(form["rule"])._asdict()
    assert {field: read[field] for field in form} == form
