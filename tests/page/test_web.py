"""The Lessons page, in a real Chromium."""

import json
import shutil
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chat import Chat
from tests.support.sandbox import Repo, copy_of

pytestmark = pytest.mark.slow

MARKUP = "Avoid </script><img src=x onerror=alert(1)> and {{ 7 * 7 }}"
EVIDENCE = '[{url: "javascript:alert(1)"}, {url: "https://example.com/issues/7"}]'
# The lowest ratio of any text on show to what lies behind it, as WCAG measures it.
CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => channels(colour).slice(0, 3)
    .map((c) => (c <= 10 ? c / 3294 : ((c / 255 + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05);
  const behind = (node, colour = getComputedStyle(node).backgroundColor) =>
    channels(colour)[3] === 0 ? behind(node.parentElement) : colour;
  const ratios = [...document.body.querySelectorAll("*")].filter((node) => node.checkVisibility())
    .map((node) => light(getComputedStyle(node).color) / light(behind(node)));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


def day(ago):
    return str(datetime.now(UTC).date() - timedelta(ago))


def fill(repo):
    ids = repo.ids
    repo.write({".lessons/proposed/markup.yaml": f"rule: {json.dumps(MARKUP)}\nevidence: {EVIDENCE}\n"})
    repo.lessons("edit", ids["vendor"], "--case", "false")
    repo.typed("approve", ids["vendor"], "--yes")
    repo.typed("retire", ids["log"], "--yes")
    repo.lessons("test", code=1)
    for name, scope in (("release", "--project"), ("hush-skill", "--private")):
        repo.lessons("skills", "write", name, "-", "--description", "Cut a release", stdin="1. Tag it\n   <b>now</b>")
        repo.typed("skills", "install", name, scope, "--yes")
    chat = Chat(repo)
    chat.say("Never edit files in hush-chat/.")
    chat.say("yes")
    repo.typed("approve", repo.propose("Mind the hush-branch"), "--branch", "--yes")
    repo.lessons("edit", ids["push"], "--rule", "never push to hush-change")
    repo.lessons("tighten", ids["vendor"], "--path", "hush-path/")
    repo.lessons("restore", ids["log"])
    repo.lessons("edit", ids["log"], "--rule", "Mind the hush-restored")
    repo.typed("reject", repo.propose("Mind the hush-rejected"), "--yes")
    events = [(0, "caught")] * 2 + [(0, "broken")] + [(9, "caught")] * 5 + [(20, "broken")] * 2
    log = "".join(f"\n{int(time.time()) - days * 86400} 1 {what} {ids['npm']} ." for days, what in events)
    repo.write({".git/lessons/counts.log": log})
    return repo


@pytest.fixture(scope="module")
def busy(taught_template, tmp_path_factory):
    """All that this clone alone knows has "hush" in it."""
    return fill(copy_of(taught_template, tmp_path_factory.mktemp("busy")))


@pytest.fixture(scope="module")
def own_page(busy):
    return written(busy, "--no-open")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    env = Repo("", tmp_path_factory.mktemp("browser")).env
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, env=env)


@pytest.fixture
def visit(browser):
    """A page may load nothing but itself, and may raise no error or dialog."""
    context, faults = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"]), []

    def visit(path):
        page = context.new_page()
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert faults == []


def written(repo, *options, **more):
    return Path(repo.lessons("web", *options, **more).out.strip())


def rows(page):
    return page.locator(".row:visible")


def test_each_lesson_shows_its_origin_proof_versions_and_chart(busy, own_page, visit):
    page = visit(own_page)
    expect(page.get_by_role("link", name="Waiting for you 6")).to_have_attribute("aria-current", "page")
    page.get_by_role("link", name="Failing 1").click()
    rows(page).click()
    for words in ("Typed in a terminal", "$ false", "failed on", "2. approve by dev@example.com", "1. approve by"):
        expect(rows(page)).to_contain_text(words)

    page.get_by_role("link", name="History").click()
    expect(page.locator(".decision", has_text="retire")).to_contain_text("console.log")
    page.get_by_role("link", name="use pnpm, not npm").click()
    card = page.locator(f"#active-{busy.ids['npm']}")
    expect(card.get_by_role("img", name=f"{day(0)}: caught 2, broken 1")).to_be_visible()
    expect(card.locator(".chart rect")).to_have_count(4)


def test_lesson_text_stays_text_and_only_http_is_a_link(own_page, visit):
    page = visit(own_page)
    expect(page.locator(".title").get_by_text(MARKUP)).to_be_visible()
    assert page.locator("img, pre b").count() == 0
    assert "1. Tag it\n   <b>now</b>" in page.locator("pre").first.text_content()
    links = page.locator("a:not([href^='#'])")
    assert [link.get_attribute("href") for link in links.all()] == ["https://example.com/issues/7"]
    assert "default-src 'none'" in page.locator("meta[http-equiv]").get_attribute("content")


def test_the_keyboard_searches_filters_opens_and_copies(own_page, visit):
    page = visit(own_page)
    page.keyboard.type("2/PNPM")
    expect(rows(page)).to_have_count(1)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(rows(page).get_by_text("Came from")).to_be_visible()
    expect(page.locator(":focus")).to_have_css("outline-style", "solid")
    page.keyboard.press("c")
    expect(page.get_by_role("status")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "git lessons edit use-pnpm-not-npm"

    page.get_by_label("Level or status").select_option("remind")
    expect(page.locator("#active").get_by_text("Nothing here matches")).to_be_visible()
    page.get_by_label("Search", exact=True).fill("")
    page.get_by_role("link", name="Active").focus()
    page.keyboard.type("jjk")
    expect(page.locator(":focus")).to_contain_text("Keep functions small")
    page.keyboard.press("Escape")
    expect(rows(page)).to_have_count(6)


def test_light_and_dark_are_legible_and_a_narrow_screen_does_not_scroll_sideways(own_page, visit):
    page, backgrounds = visit(own_page), set()
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach((card) => (card.open = true))")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))
        for section in "12345":
            page.keyboard.press(section)
            assert page.evaluate(CONTRAST) >= 4.5 and page.evaluate("document.documentElement.scrollWidth") <= 360
    page.keyboard.press("t")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    assert len(backgrounds) == 2


def test_a_page_for_sharing_has_nothing_of_this_clone_alone(busy, own_page, tmp_path):
    own, shared = own_page.read_text(), written(busy, "--output", tmp_path / "site/lessons.html").read_text()
    secrets = [f"hush-{name}" for name in ("skill", "chat", "branch", "change", "path", "restored", "rejected")]
    for words in (*secrets, "7 caught", "failed on"):
        assert words in own and words not in shared
    assert str(busy.path.parent) not in shared
    assert all(words in shared for words in ("never push to main", "console.log", "Cut a release", "onerror"))
    with_runs = written(busy, "--output", tmp_path / "ci.html", "--with-runs").read_text()
    assert "failed on" in with_runs and "hush" not in with_runs


def test_it_is_written_privately_and_opened_and_bad_places_are_refused(repo, visit):
    opener = repo.home / "browser"
    opener.write_text('#!/bin/sh\necho "$1" > "$HOME/opened"\n')
    opener.chmod(0o755)
    path = written(repo, env={"BROWSER": str(opener)})
    assert (repo.home / "opened").read_text().strip() == path.as_uri()
    assert path.is_relative_to(repo.path / ".git/lessons") and repo.status() == ""
    expect(visit(path).get_by_text("No lesson is active yet")).to_be_visible()

    assert "ends in .html" in repo.lessons("web", "--output", ".lessons/policy.yaml", code=2).err
    assert "another place" in repo.lessons("web", "--output", "README.md/lessons.html", code=1).err
