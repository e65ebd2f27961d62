"""Trailers, authors, and what makes an exception count."""

import pytest
from gitlessons.model.exceptions import Written, for_author, names_and_reason, trailers_in
from gitlessons.model.lesson import Lesson

LOG = Lesson("k3x9q2mf", "no-console-log", "", "block", ["everyone"], [], exceptions=["line"])
OTHER = LOG._replace(id="k3x9aaaa", name="no-debugger", except_authors=["Dependabot[bot]", "ci@example.com"])


@pytest.mark.parametrize(
    "message",
    [
        "Work\n\nLessons-Allow: k3x9: a good reason\nSigned-off-by: Dev\n",
        "Work\r\n\r\nlessons-allow:k3x9:a good reason\r\n",
        "Work\n\nLessons-Allow: k3x9: a good\n  reason\n",
        "Work (#12)\n\n* One\n\nLessons-Allow: k3x9: a good reason\n\n* Two\n\n---------\n\nCo-authored-by: Dev",
        "Squashed commit of the following:\n\n    Lessons-Allow: k3x9: a good reason\n    Signed-off-by: Dev\n",
    ],
)
def test_a_trailer_is_found_wherever_a_squash_leaves_it(message):
    assert trailers_in(message) == [Written("k3x9", "commit", "a good reason")]


@pytest.mark.parametrize(
    "message", ["Explain Lessons-Allow: k3x9: why", "Docs\n\nLessons-Allow: ID: reason", "# Lessons-Allow: a: b"]
)
def test_a_mention_is_no_trailer(message):
    assert trailers_in(message) == []


@pytest.mark.parametrize(
    ("typed", "kind", "reason", "fault"),
    [
        ("k3x9q2mf", "line", "why", ""),
        ("No-Console-Log", "line", "因为", ""),
        ("no-con", "line", "why", ""),
        ("no-console-log-k3x9q2mf", "line", "why", ""),
        ("k3x9", "line", "why", "names no lesson that is in force"),
        ("k3x9q", "line", "", "gives no reason"),
        ("k3x9q", "line", "<reason>", "gives no reason"),
        ("k3x9q", "line", "...", "gives no reason"),
        ("k3x9q", "commit", "why", "is for a lesson that honours no exception for a commit"),
    ],
)
def test_it_needs_one_lesson_that_honours_it_and_a_reason(typed, kind, reason, fault):
    assert Written(typed, kind, reason).fault([LOG, OTHER]) == fault


def test_two_versions_in_force_must_both_honour_it():
    assert Written(LOG.id, "line", "why").fault([LOG, LOG._replace(exceptions=[])])
    assert for_author("dependabot[bot]", "", [OTHER, OTHER._replace(except_authors=[])]) == []


@pytest.mark.parametrize(
    ("name", "email", "count"), [("dependabot[bot]", "a@b", 1), ("CI", "ci@example.com", 1), ("dependabotb", "a@b", 0)]
)
def test_an_author_is_named_in_full(name, email, count):
    assert len(for_author(name, email, [LOG, OTHER])) == count


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("k3x9q2mf - it prints", (["k3x9q2mf"], "it prints")),
        ("no-logs -- it prints: twice", (["no-logs"], "it prints: twice")),
        ("k3x9q2mf\u2014it prints", (["k3x9q2mf"], "it prints")),
        ("k3x9q2mf (it prints)", (["k3x9q2mf"], "(it prints)")),
        ("no-console-log because it prints", (["no-console-log"], "because it prints")),
        ("k3x9q2mf", (["k3x9q2mf"], "")),
        ("3 retries at most", ([], "")),
        ("read-only access first", ([], "")),
        ("retries, timeouts and the like", ([], "")),
    ],
)
def test_a_reason_is_read_as_people_type_it_and_a_sentence_is_no_exception(text, read):
    assert names_and_reason(text) == read
