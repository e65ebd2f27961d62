"""The docs' transcripts are played for real, and their links lead somewhere."""

import re
import shlex
import sys

import pytest

from tests.support.tools import PROJECT

PAGES = [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md")]


def without_ids(text):
    return re.sub(r"(?m)\([a-z][a-z0-9]{7}\)|^[a-z][a-z0-9]{7}  ", "ID", text)


@pytest.mark.parametrize("page", ["README.md", "docs/getting-started.md"])
def test_each_command_of_a_transcript_prints_what_is_shown(plain, page):
    repo, transcript = (
        plain.with_remote(),
        "".join(re.findall(r"(?s)```console\n(.*?)```", (PROJECT / page).read_text())),
    )
    _, *steps = re.split(r"(?m)^\$ ", transcript)
    for command, *shown in map(str.splitlines, steps):
        code = int("refused" in "".join(shown[:1]) and "explain" not in command)
        words = shlex.split(command)
        result = (
            repo.typed(*words[2:], code=code) if words[1] == "lessons" else repo.run("sh", "-c", command, code=code)
        )
        assert [line for line in shown if without_ids(line) not in without_ids(result.text)] == [], result.text
    assert len(steps) > 3


def test_the_demo_runs(plain):
    assert "push refused" in plain.at(PROJECT).run(sys.executable, "-m", "tests.demo").out


def test_every_link_leads_to_a_page_and_a_heading_that_are_there():
    links = [(page, *found) for page in PAGES for found in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text())]
    for page, name, anchor in links:
        target = page.parent / name if name else page
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
        anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
        assert target.exists() and anchor in {"", *anchors}, (page.name, name, anchor)
