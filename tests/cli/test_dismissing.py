import json

import pytest

from tests.support.sandbox import AGENT


def flagged(repo):
    return [each["id"] for each in json.loads(repo.lessons("status", "--json").out)["held_merged_work"]]


@pytest.mark.slow
def test_a_person_dismisses_the_warning_on_merged_work_until_the_checks_change(repo):
    repo.commit({"third/a.js": "a"})
    repo.commit({"third/a.js": "patched"})
    lesson = repo.learn("never edit third/")
    repo.git("push")
    assert "If it is right: git lessons status --dismiss never-edit-third" in repo.lessons("status").out

    repo.lessons("status", "--dismiss", lesson, env=AGENT, code=1)
    assert flagged(repo) == [lesson]

    assert "is enforced as before" in repo.lessons("status", "--dismiss", "never-edit").err
    assert flagged(repo) == [] and "merged work" not in repo.lessons("status").out
    assert repo.tool_write("third/a.js", "more").decision == "deny"

    repo.lessons("edit", lesson, "--path", "fourth/")
    repo.typed("approve", lesson, "--yes")
    assert flagged(repo) == [lesson]


def test_a_lesson_that_cannot_be_flagged_cannot_be_dismissed(taught):
    assert "has no signed check that" in taught.lessons("status", "--dismiss", "use-pnpm", code=1).err
