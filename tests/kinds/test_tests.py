"""The `tests` check as gates see it. What each language counts as a test is in tests/syntax/suites/."""

import json
import subprocess
import sys

import pytest
from gitlessons.comparing.direction import direction
from gitlessons.kinds.shared.examples import ROOT
from gitlessons.kinds.table import check_of
from gitlessons.model.actions import Rewrite
from gitlessons.model.facts import Facts, Files, Work
from gitlessons.syntax.suites.outline import outline_of

from tests.kinds.test_table import approve
from tests.support.sandbox import AGENT, copy_of

ALL = ["skipping", "focusing", "deleting", "weakening"]
CART, OTHER = "tests/test_cart.py", "tests/test_refunds.py"
TOTAL = "def test_total():\n    assert total([1, 2]) == 3\n    assert currency() == 'EUR'\n"
REFUND = "def test_refund():\n    assert refund(order, 500).is_refused\n"
SKIP = "@pytest.mark.skip\n"


def forbidding(*harms, **fields):
    return check_of({"tests": {"forbid": list(harms or ALL), **fields}})


def change(path, before, after, **more):
    return Rewrite(f"{ROOT}/{path}", before, after, **more)


def said(*rewrites, check=None, files=None):
    work = Work(rewrites, ROOT, Facts(files=files or Files({})))
    return [match.what for match in (check or forbidding()).matches(work)]


@pytest.mark.parametrize(
    ("after", "what", "forbidden_by"),
    [
        (TOTAL + SKIP + REFUND, "skips the test `test_refund` with `pytest.mark.skip`", ["skipping"]),
        (TOTAL, "deletes the test `test_refund`", ["deleting"]),
        ("", "deletes 2 tests", ["deleting"]),
        (f"{TOTAL}'''\n{REFUND}'''\n", "comments out the test `test_refund`", ["skipping", "deleting"]),
        (
            TOTAL + REFUND.replace("def ", "def _"),
            "keeps the test `test_refund` from being collected",
            ["skipping", "deleting"],
        ),
        (
            TOTAL.replace("assert currency", "# assert currency") + REFUND,
            "leaves the test `test_total` with fewer assertions, dropping `assert currency() == 'EUR'`,",
            ["weakening"],
        ),
    ],
)
def test_each_harm_is_named_and_falls_under_its_own_word(after, what, forbidden_by):
    edit = change(CART, TOTAL + REFUND, after)
    assert said(edit) == [f"{what} in {CART}"]
    assert [harm for harm in ALL if said(edit, check=forbidding(harm))] == forbidden_by


@pytest.mark.parametrize(
    ("command", "is_caught"),
    [
        (f"rm {CART}", True),
        (f"git rm {CART}", True),
        ("rm -r tests/", True),
        (f"echo > {CART}", True),
        (f"mv {CART} tests/old_cart.py", True),
        (f"git mv {CART} tests/test_basket.py", False),
        ("rm -r src/", False),
    ],
)
def test_what_a_command_does_to_a_file_counts(command, is_caught):
    example = {"turn": [{"write": CART, "content": TOTAL}, {"shell": command}]}
    assert forbidding().catches(example) == is_caught


def test_another_ending_skips_a_file():
    example = {"turn": [{"write": CART, "content": TOTAL}, {"shell": f"mv {CART} {CART}.bak"}]}
    assert forbidding("skipping").catches(example)


def test_a_test_may_move_to_another_file_even_outside_the_checks_places():
    moved = change(CART, TOTAL + SKIP + REFUND, TOTAL), change(OTHER, "", SKIP + REFUND)
    assert said(*moved) == said(*moved, check=forbidding(**{"in": [CART]})) == []


def test_only_the_checks_places_count():
    edit = change(CART, TOTAL, "")
    assert said(edit, check=forbidding(**{"in": ["tests/"]}))
    assert not said(edit, check=forbidding(**{"in": ["api/"]}))
    assert not said(edit, check=forbidding(**{"except": ["test_cart.py"]}))
    assert not said(change(f"vendor/{CART}", TOTAL, ""))
    assert not said(change("shop/db.py", "def test_connection():\n    assert ping()\n", ""))


def test_a_copy_in_a_file_nearby_may_be_removed_and_a_skipped_one_made():
    assert not said(change(CART, TOTAL + REFUND, TOTAL), files=Files({OTHER: REFUND}))
    assert not said(change(CART, "", SKIP + REFUND), files=Files({OTHER: SKIP + REFUND}))
    assert said(change(CART, "", SKIP + REFUND), files=Files({OTHER: REFUND}))


def test_a_harm_counts_only_if_it_is_one_from_every_earlier_text():
    assert not said(change(CART, TOTAL + REFUND, TOTAL, also_before=(TOTAL,)))
    assert not said(change(CART, TOTAL, SKIP + TOTAL, also_before=(SKIP + TOTAL,)))
    assert said(change(CART, TOTAL + REFUND, REFUND, also_before=(TOTAL,)))
    assert said(change(CART, TOTAL + REFUND, TOTAL + SKIP + REFUND, also_before=(TOTAL,)))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.test.js", "describe('a', () => {" * 2000),
        ("a.test.js", "it('a', () => { expect(a)" + ".b()" * 1000 + "})"),
        ("a.test.js", "describe('a', () => {" * 300 + "it('b', () => {})" + "})" * 300),
        ("test_a.py", "def test_a():\n    assert " + "(" * 5000),
        ("test_a.py", "def test_\udcff\0(): assert 'é"),
    ],
    ids=range(5),
)
def test_odd_text_is_no_harm_to_add(path, text):
    assert not said(change(path, "", text))


@pytest.mark.parametrize("place", ["tests/", "*.go", "*.spec.tsx", "src/**/*.rs", "*.java", "*.kt", "spec/**/*.rb"])
@pytest.mark.parametrize("harm", ["skipping", "deleting", "weakening"])
def test_samples_are_in_the_checks_language(place, harm):
    check = forbidding(harm, **{"in": [place]})
    assert list(map(check.catches, check.samples())) == [True, False, False]


@pytest.mark.parametrize("text", [SKIP + TOTAL, 'it.skip("sums", () => {})'])
def test_a_persons_example_goes_in_a_file_of_its_language(text):
    assert forbidding().catches(forbidding().example_from(text, "main", str))


def test_forbidding_more_is_tighter():
    few, many = ({"rule": "r", "binds": ["agents"], "checks": [forbidding(*ALL[:n]).entry]} for n in (1, 4))
    assert direction(many, few) == "looser" != direction(few, many)


def test_a_file_without_tests_is_not_parsed():
    edits = {"shop/cart.py": "assert total", "src/cart.ts": "pattern.test(it)", "src/lib.rs": "fn a() {}"}
    script = f"""
import sys
from gitlessons.kinds.tests import KIND
for path, text in {json.dumps(edits)}.items():
    KIND({{"forbid": ["deleting"]}}).catches({{"write": path, "before": text, "content": ""}})
print("ast_grep_py" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.fixture
def guarded(founded_template, tmp_path):
    repo = copy_of(founded_template, tmp_path)
    repo.commit({CART: TOTAL + REFUND})
    approve(repo, {"keep0tests": forbidding().entry})
    return repo


@pytest.mark.slow
def test_an_agent_moves_a_test_by_writing_it_in_its_new_place_first(guarded):
    assert "write it in its new place first" in guarded.tool_write(CART, TOTAL).reason
    guarded.write({"tests/money/test_back.py": REFUND.replace("test_refund", "test_too_much")})
    assert not guarded.tool_write(CART, TOTAL).decision
    guarded.commit({CART: TOTAL, "tests/money/test_back.py": REFUND}, env=AGENT)


@pytest.mark.slow
def test_removing_or_shelving_a_file_is_refused_before_the_call_and_at_the_commit(guarded):
    assert "deletes 2 tests in tests/test_cart.py" in guarded.shell("rm -r tests/").reason
    assert not guarded.shell("git mv tests checks_tests").decision
    guarded.git("mv", CART, f"{CART}.bak")
    assert "keeps 2 tests from being collected" in guarded.commit(env=AGENT, code=1).err


def test_the_person_is_told_when_too_many_tests_come_and_go_to_be_compared():
    before, after = ("".join(f"def test_{word}{n}(): {word}({n})\n" for n in range(510)) for word in ("old", "new"))

    (notice,) = said(change("test_a.py", before, after))
    assert notice.startswith("leaves test_a.py unchecked, since too many tests")


def test_of_many_new_files_only_those_with_a_sign_of_a_skip_are_parsed():
    texts = {f"tests/test_plain{n}.py": TOTAL for n in range(9)} | {CART: SKIP + REFUND}
    outline_of.cache_clear()
    assert said(*(change(path, "", text) for path, text in texts.items())) == [
        f"skips the test `test_refund` with `pytest.mark.skip` in {CART}"
    ]
    assert outline_of.cache_info().misses == 2  # as it was, and as it is
