"""The links in the docs lead somewhere."""

import re

from tests.support.tools import PROJECT

PAGES = [*PROJECT.glob("*.md"), *PROJECT.glob("docs/**/*.md")]


def links_in(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        yield (page.parent / name).resolve() if name else page, anchor


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_page_and_a_heading_that_are_there():
    for page in PAGES:
        for target, anchor in links_in(page):
            assert target.exists(), (page, target)
            assert not anchor or anchor in anchors_in(target), (page, target, anchor)


def test_the_readme_leads_to_every_page():
    readme = PROJECT / "README.md"
    assert set(PAGES) - {target for target, _ in links_in(readme)} <= {readme}
