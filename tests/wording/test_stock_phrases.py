"""The stock phrases about tests, dependencies, imports and removals."""

import pytest
from gitlessons.decisions.proposals import from_options
from gitlessons.judge.examples import is_caught
from gitlessons.wording.compile import compile_rule

ANY = {"dependencies": {"names": ["*"]}}
LAYERS = {"imports": {"in": ["shop/core"], "from": ["shop/web"]}}


def harms(*ways, **more):
    return {"tests": {"forbid": list(ways), **more}}


EVERY_HARM = harms("skipping", "focusing", "deleting", "weakening")
COMPILED = [
    ("never skip or weaken tests", "block", [EVERY_HARM]),
    ("- **Never** skip, delete or weaken a test.", "block", [EVERY_HARM]),
    ("Testing: tests must not be deleted", "block", [harms("deleting")]),
    ("Skipping tests is forbidden", "block", [harms("skipping", "focusing")]),
    ("never remove assertions from tests in spec/", "block", [harms("weakening", **{"in": ["spec/"]})]),
    ("don't delete failing tests to make the suite pass", "ask", [harms("deleting")]),
    ("no focused tests, and never push to main", "block", [harms("focusing"), {"push": {"to": ["main"]}}]),
    ("don't add dependencies without asking", "ask", [ANY]),
    ("Always ask before adding a new dependency.", "ask", [ANY]),
    ("New dependencies need my approval", "ask", [ANY]),
    ("avoid installing third-party libraries", "ask", [ANY]),
    ("no new dependencies", "block", [ANY]),
    (
        "never add runtime deps",
        "block",
        [{"dependencies": {"names": ["*"], "runtime_only": True, "except": ["examples/", "samples/"]}}],
    ),
    ("never add left-pad or `is-odd` as a dependency", "block", [{"dependencies": {"names": ["left-pad", "is-odd"]}}]),
    ("never add lodash", "block", [{"dependencies": {"names": ["lodash"]}}, {"text": {"imports": ["lodash"]}}]),
    ("shop/core must not import from shop/web", "block", [LAYERS]),
    ("Nothing in `shop/core` may depend on `shop/web`, since that makes a cycle.", "block", [LAYERS]),
    ("In shop/core, never import anything from shop/web", "block", [LAYERS]),
    ("shop.core must not import shop.web", "block", [{"imports": {"in": ["**/shop/core"], "modules": ["shop.web"]}}]),
    ("core/ may not import requests", "block", [{"imports": {"in": ["core/"], "modules": ["requests"]}}]),
    ("never import `Optional` from `typing`", "block", [{"imports": {"modules": ["typing"], "names": ["Optional"]}}]),
    ("don't delete TODO comments", "block", [{"text": {"contains": ["TODO"], "removing": True}}]),
]


@pytest.mark.parametrize(("rule", "level", "checks"), COMPILED)
def test_a_stock_phrase_compiles_to_a_valid_lesson(rule, level, checks):
    content = from_options({"id": "abcd", "rule": rule})

    assert (content["level"], content["checks"]) == (level, checks)


def test_a_licence_header_is_told_from_prose_about_one():
    (check,) = from_options({"id": "abcd", "rule": "never remove the licence header"})["checks"]

    def is_kept(line):
        return is_caught([check], {"write": "a.c", "before": f"{line}\nx\n", "content": "x\n"})

    assert is_kept("// SPDX-License-Identifier: MIT") and is_kept(" * Copyright (c) 2026 The Shop")
    assert not is_kept("Each file has a Copyright line.")


@pytest.mark.parametrize(
    "rule",
    [
        "never skip the tests",
        "don't skip tests, lint or type checks",
        "don't skip tests. Skipping is fine for flaky ones.",
        "Hotfixes: no new dependencies",
        "no new dependencies, in the core",
        "don't add dependencies for trivial things",
        "avoid unnecessary dependencies",
        "don't add new packages",
        "core must not import from web",
        "tests must not depend on each other",
        "`src/domain` must not import `lodash`; import `lodash/get`",
    ],
)
def test_a_phrase_with_a_word_left_over_stays_a_reminder(rule):
    assert compile_rule(rule).checks == []
