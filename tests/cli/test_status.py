import json

import pytest


def status(repo):
    return json.loads(repo.lessons("status", "--json").out)


def test_status_shows_what_binds_waits_was_refused_and_is_suspended(taught):
    waiting = taught.propose("never run rm -rf")
    taught.shell("npm ci")
    taught.typed("allow", "never-push-to-main", "--for", "1h", "--yes")

    text, data = taught.lessons("status").out, status(taught)

    assert all(title in text for title in ("Active", "Waiting", "Recent refusals", "Switched off"))
    assert [each["id"] for each in data["refusals"]] == [taught.ids["npm"]]
    assert [each["id"] for each in data["waiting"]] == [waiting] and len(data["in_force"]) == len(taught.ids)
    assert "never-push-to-main is suspended here" in data["switched_off"][0]


@pytest.mark.slow
def test_status_flags_a_check_that_held_work_from_before_its_approval_until_it_is_mended(repo):
    repo.commit({"third/a.js": "a"})
    repo.commit({"third/a.js": "patched"}, message="Vendor a")
    flagged = repo.learn("never edit third/")
    repo.learn("never edit dist/")
    repo.commit({"dist/a.js": "a"}, "--no-verify")
    repo.git("push", "--no-verify")

    (found,) = status(repo)["held_merged_work"]

    assert (found["id"], found["replay"]["held"]) == (flagged, 1)
    assert "Vendor a" in repo.lessons("status").out
    edit, approve = (command.split()[2:] for command in found["commands"])
    repo.lessons(*edit)
    repo.typed(*approve, "--yes", answers="y")
    assert status(repo)["held_merged_work"] == []


def test_show_gives_the_recent_refusals_of_that_lesson(taught):
    taught.shell("npm ci")
    assert "Refused       just now: runs `npm ci`" in taught.lessons("show", "use-pnpm").out
    assert json.loads(taught.lessons("show", "never-push", "--json").out)["refusals"] == []


@pytest.mark.slow
def test_a_personal_lessons_refusal_and_suspension_and_an_unused_allowance_are_shown(taught):
    taught.typed("init", "--global", "--key", taught.key, "--yes")
    taught.propose("never use wget", "--global")
    taught.typed("approve", "--global", "never-use-wget", "--yes")
    taught.shell("wget x")
    assert "runs `wget x`" in taught.lessons("show", "never-use-wget").out
    taught.typed("allow", "never-use-wget", "--for", "1h", "--yes")
    taught.typed("allow", "use-pnpm", "--yes")

    suspended, allowed = status(taught)["switched_off"]

    assert "never-use-wget is suspended here" in suspended and "use-pnpm-not-npm lets one action through" in allowed


def test_earlier_refusals_stay_listed_and_only_one_that_waits_is_offered_to_allow(taught):
    taught.shell("npm ci")
    taught.shell("npm test")
    text = taught.lessons("status").out
    assert text.index("`npm test`") < text.index("git lessons allow use-pnpm") < text.index("`npm ci`")
    assert text.count("git lessons allow") == 1
