"""The examples of the README and the guide print what the pages show. After a change: make examples"""

import sys

import pytest

from tests.docs.pages import Step, steps_of, with_output
from tests.docs.player import GUIDE, README, Player
from tests.support.tools import PROJECT


@pytest.mark.parametrize("pages", [README, GUIDE], ids=["readme", "guide"])
def test_each_example_prints_what_its_page_shows(tmp_path, pages):
    Player(tmp_path).check(pages)


def test_a_page_that_shows_other_output_fails_and_is_mended_by_a_refresh(tmp_path):
    page, player = tmp_path / "page.md", Player(tmp_path)
    page.write_text("Text\n\n```console\n$ git branch --show-current\nmaster\n$ seq 4\n1\n...\n4\n```\n")
    with pytest.raises(AssertionError, match=r"page\.md:4"):
        player.check([page])
    refreshed = with_output(page.read_text(), player.play(page.read_text()))
    assert refreshed == page.read_text().replace("master", "main")


def test_a_command_that_fails_is_not_hidden_by_an_omission(tmp_path):
    with pytest.raises(AssertionError, match="exit status 128"):
        Player(tmp_path).play("```console\n$ git switch nowhere\n...\n```\n")


@pytest.mark.parametrize(
    ("shown", "printed", "agrees"),
    [
        ("a b", "a b", True),
        ("a ... d", "a b c d", True),
        ("a", "a b", False),
        ("a b", "b a", False),
        ("a ... b", "a b", False),
        ("... b", "a bc", False),
        ("", "a", False),
    ],
)
def test_only_a_marked_omission_may_differ(shown, printed, agrees):
    assert Step("$", "true", 1, shown.split()).agrees_with(printed.split()) == agrees


def test_a_block_that_nothing_would_run_is_an_error():
    with pytest.raises(AssertionError, match="nothing runs the block at line 1"):
        steps_of("```sh\ngit lessons status\n```\n")


def test_the_demo_runs(plain):
    assert "push refused" in plain.at(PROJECT).run(sys.executable, "-m", "tests.demo").out
