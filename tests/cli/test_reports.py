"""What GitHub and GitLab demand of a report."""

import json
import re

import pytest
from gitlessons.cli import reports, sarif, summary
from gitlessons.model.findings import Problem
from gitlessons.verify.lesson_diff import Note

FOUND = [
    Problem("lesson/k1", "Twice", "", "src/a b#1.js", 3),
    Problem("lesson/k1", "Twice", "", "src/a b#1.js", 9),
    Problem("lesson/k2", "In a commit's message"),
    Problem("lesson/k2", "In another" + "!" * 5000),
    Problem("exception/k1", "New", "", "caf\udce9.js", 1, "note"),
    Problem("missing", "Gone", "", ".lessons", severity="warning"),
]


def run_of(problems):
    (run,) = json.loads(reports.render(problems, "sarif", ""))["runs"]
    return run


def test_every_sarif_rule_has_the_texts_that_code_scanning_requires():
    run = run_of(FOUND)
    rules = run["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == ["lesson/k1", "lesson/k2", "exception/k1", "missing"]
    for rule in rules:
        assert all(0 < len(rule[field]["text"]) <= 1024 for field in ("shortDescription", "fullDescription", "help"))


def test_every_sarif_result_is_in_a_file_and_is_an_alert_of_its_own():
    results = run_of(FOUND)["results"]
    uris = [each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in results]
    assert set(uris) == {"src/a%20b%231.js", ".lessons/policy.yaml", "caf%E9.js"}
    hashes = [each["partialFingerprints"].get("primaryLocationLineHash") for each in results]
    assert hashes[:2] == [None, None] and len({*hashes[2:4], None}) == 3


def test_sarif_keeps_the_errors_when_there_are_too_many_results(monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 4)
    run = run_of(FOUND[::-1])
    assert [each["level"] for each in run["results"]] == ["error"] * 4
    assert "Left out 2 results" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_code_quality_items_are_whole_and_keep_their_fingerprints_when_they_move():
    items = json.loads(reports.render(FOUND, "gitlab", ""))
    moved = json.loads(reports.render([each._replace(line=each.line + 5) for each in FOUND], "gitlab", ""))
    assert [item["fingerprint"] for item in items] == [item["fingerprint"] for item in moved]
    assert len({item["fingerprint"] for item in items}) == len(FOUND)
    assert [item["severity"] for item in items[3:]] == ["critical", "info", "minor"]
    assert items[2]["location"] == {"path": ".lessons/policy.yaml", "lines": {"begin": 1}}
    assert (items[2]["check_name"], items[2]["description"]) == ("lesson/k2", "In a commit's message")
    assert items[4]["location"]["path"] == "caf\ufffd.js"
    assert reports.render([], "gitlab", "") == "[]"


def test_a_long_report_is_cut_by_bytes_and_no_section_hides_another():
    notes = [Note("exceptions", "語" * 400, [f"at {number}"]) for number in range(2000)]
    text = reports.render_diff([*notes, Note("loosened", "use pnpm", [])], "markdown") + "\n"
    assert summary.MOST_BYTES - 2000 < len(text.encode()) <= summary.MOST_BYTES
    assert text.index("New exceptions") < text.index("more left out") < text.index("use pnpm")
    assert text.count("- ` at ") + int(re.search(r"(\d+) more left out", text)[1]) == 2000


def test_errors_outlast_notes_and_one_huge_item_hides_no_other():
    found = [Problem("x", "n" * 1000, severity="note")] * 1100 + [Problem("x", "h" * 2**20), Problem("x", "it breaks")]
    assert "it breaks" in reports.render(found, "markdown", "T")


@pytest.mark.parametrize("room", [-1, 0, 30, 200, 700])
def test_a_summary_fits_any_room(room):
    assert len(summary.fitted(reports.as_markdown(FOUND, "T"), room).encode()) <= max(room, 0)


@pytest.mark.parametrize(
    ("format_", "ending"),
    [
        ("text", "Bad\n  hint: Read: x\n  hint: Or # #[y]"),
        ("markdown", "` Bad `\n  - ` Read: x `\n  - ` Or ##[y] `\n"),
        ("github", "Bad%0ARead: x%0AOr # #[y]"),
    ],
)
def test_each_hint_has_a_line_of_its_own(format_, ending):
    assert reports.render([Problem("lesson/k1", "Bad", "Read: x\nOr ##[y]")], format_, "").endswith(ending)
