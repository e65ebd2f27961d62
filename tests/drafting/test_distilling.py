"""What no pattern fits goes to a model, and what was said before the hooks is scanned."""

import json

import pytest

from tests.support.chat import Chat, data, heard, set_clock, with_status
from tests.support.sandbox import AGENT
from tests.support.waiting import until

pytestmark = pytest.mark.slow

CORRECTION = "No, that's the wrong tool, the lock file here is pnpm's."
ANSWER = {
    "rule": "Use pnpm",
    "level": "remind",
    "binds": ["everyone"],
    "checks": [{"command": {"program": "npm"}}],
    "examples": {"violates": [{"shell": "npm ci"}], "fine": [{"shell": "pnpm i"}]},
}


def set_model(repo, answer, first="true"):
    """Returns the file that gets what the model is asked."""
    repo.write({repo.home / "answer": answer if isinstance(answer, str) else f"```json\n{json.dumps(answer)}\n```"})
    repo.git("config", "lessons.model", f"cat >> ~/asked; {first}; cat ~/answer")
    return repo.home / "asked"


def waiting(repo):
    return data(repo, "signals")["jobs"]["waiting"]


def test_with_no_model_jobs_wait_and_nobody_is_nagged(repo):
    chat = Chat(repo)
    assert chat.say(CORRECTION) == ""
    assert chat.say("No, not that one.") == "" and waiting(repo) == 2
    assert "git config lessons.model claude" in repo.lessons("distill", code=1).err


def test_a_job_runs_after_the_turn_and_its_answer_is_only_a_proposal(repo):
    asked, chat = set_model(repo, ANSWER), Chat(repo)
    chat.prompt(f"{CORRECTION} The password is hunter2hunter2\n```\nPASTED\n```")
    assert "turn is running" in repo.lessons("distill", code=1).err and not asked.exists()
    chat.stop()
    until(repo.listed)

    (lesson,) = with_status(repo, "proposed")
    assert (lesson["checks"], lesson["binds"]) == (ANSWER["checks"], ["agents"]) and lesson["level"] != "remind"
    assert CORRECTION in asked.read_text() and "hunter2" not in asked.read_text() and "PASTED" not in asked.read_text()
    assert "proposes lesson" in chat.say("Go on.") and "kept" in chat.say("yes")


def test_a_new_turn_calls_the_model_off_and_one_job_runs_at_a_time(repo):
    asked, chat = set_model(repo, ANSWER, first="sleep 100"), Chat(repo)
    chat.say(CORRECTION)
    until(asked.exists)
    assert "another job is running" in repo.lessons("distill", code=1).err
    chat.prompt("Go on.")
    until(lambda: "turn is running" in repo.lessons("distill", code=1).err)
    assert waiting(repo) == 1 and repo.listed() == {}


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        ({"rule": None}, "no lasting rule"),
        ("Sure! Use pnpm.", "not the JSON"),
        ({"rule": ["a", "list"]}, "not the JSON"),
    ],
)
def test_an_empty_answer_proposes_nothing_and_a_malformed_one_keeps_its_job(repo, answer, result):
    Chat(repo).say(CORRECTION)
    set_model(repo, answer)
    assert result in repo.lessons("distill").out
    assert repo.listed() == {} and waiting(repo) == (answer != {"rule": None})


def test_a_check_that_fails_three_times_leaves_a_reminder(repo):
    Chat(repo).say(CORRECTION)
    asked = set_model(repo, ANSWER | {"examples": {"violates": [{"shell": "yarn"}], "fine": [{"shell": "ls"}]}})
    assert "as a reminder" in repo.lessons("distill").out
    (lesson,) = with_status(repo, "proposed")
    assert (lesson["rule"], lesson["checks"]) == ("Use pnpm", [])
    assert asked.read_text().count(CORRECTION) == 3 and waiting(repo) == 0


def test_a_failing_model_loses_no_job_and_only_a_few_run_a_day(repo):
    chat = Chat(repo)
    for number in range(6):
        chat.say(f"No, that's the wrong file {number}.")
    set_model(repo, "", first="exit 7")
    assert "status 7" in repo.lessons("distill", code=1).err and waiting(repo) == 6
    set_model(repo, {"rule": None})
    assert "2 jobs left: today's 5 have been run" in repo.lessons("distill").err
    set_clock(repo, days=1)
    assert "0 jobs left" in repo.lessons("distill").err


def test_scan_hears_what_a_person_typed_in_this_repository_once(repo):
    past, neighbour = Chat(repo, start=False), Chat(repo.at(repo.path.with_name("dev-other")), start=False)
    for number, text in enumerate(["Add a cart.", "Never use npm.", CORRECTION, "never use npm!"]):
        past.turn = f"turn-{number}"
        past.note_prompt(text)
    past.note_prompt("Never use make.", "task_notification")
    neighbour.note_prompt("Never use yarn.")
    with past.transcript.open("a") as file:
        file.write('{"origin": "cut short')
    Chat(repo).say("Never push to main.")

    assert "Never use npm" in repo.lessons("scan").out
    assert sorted(row["rule"] for row in with_status(repo, "proposed")) == ["Never push to main", "Never use npm"]
    assert heard(repo) == {"correction": 3, "repeat": 1} and waiting(repo) == 1
    assert data(repo, "scan")["prompts"] == 0


def test_scan_has_a_model_read_each_nominated_prompt_once_unless_an_agent_runs_it(repo):
    past = Chat(repo, start=False)
    for number, text in enumerate(["Add a cart.", "I told you that it is pnpm, and you did it again"]):
        past.turn = f"turn-{number}"
        past.note_prompt(text + "\n```\nPASTED\n```")
    patterns_alone = data(repo, "scan")
    assert (patterns_alone["proposed"], patterns_alone["unread"]) == ([], 1)
    assert "a model would read 1 prompt" in repo.lessons("scan").err

    asked = set_model(repo, ANSWER)
    repo.lessons("scan", env=AGENT)
    repo.lessons("scan", "--no-model")
    assert not asked.exists()
    assert "Use pnpm" in repo.lessons("scan").out
    assert with_status(repo, "proposed")[0]["checks"] == ANSWER["checks"] and waiting(repo) == 0
    assert "Add a cart" not in asked.read_text() and "PASTED" not in asked.read_text()
    assert "Sending" not in repo.lessons("scan").err


@pytest.mark.parametrize(("options", "model"), [([], "claude\n"), (["--yes"], "")])
def test_init_offers_the_model_and_yes_does_not_agree_to_it(plain, options, model):
    plain.write({plain.home / "bin/claude": "#!/bin/sh\n"})
    (plain.home / "bin/claude").chmod(0o755)
    screen = plain.typed(
        "init", "--key", plain.key, *options, env={"PATH": f"{plain.env['PATH']}:{plain.home}/bin"}
    ).out
    assert "spends your own Claude Code quota" in screen
    assert plain.git("config", "lessons.model", code=None).out == model


@pytest.mark.parametrize(
    ("written", "line"),
    [("theirs", "Replay: it would have stopped 1 of"), ("ours", "since the model's answer was turned")],
)
def test_a_distilled_card_has_the_replay_or_why_there_is_no_check(repo, written, line):
    repo.commit({"src/a.js": "// theirs\n"})
    repo.git("push", "-q", "--no-verify")
    examples = {
        "violates": [{"write": "src/a.js", "content": written}],
        "fine": [{"write": "src/a.js", "content": "x"}],
    }
    chat = Chat(repo)
    chat.say(CORRECTION)
    set_model(repo, ANSWER | {"checks": [{"text": {"contains": ["theirs"], "in": ["src/"]}}], "examples": examples})
    repo.lessons("distill")
    assert line in chat.say("Go on.")


def test_scan_says_why_a_model_s_rule_is_a_reminder(repo):
    Chat(repo, start=False).note_prompt("ugh, I told you, that pnpm thing again. it wrecked staging")
    set_model(repo, ANSWER | {"checks": [{"command": {"program": "yarn"}}]})
    assert "is a reminder: the model's answer was turned down" in repo.lessons("scan").err
