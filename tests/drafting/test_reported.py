"""The agent in the session reads: the line that asks it to, its repairs, the card and the yes."""

import json

import pytest

from tests.support.chat import Chat, data, with_status

pytestmark = pytest.mark.slow

SAID = "ugh, I told you, that terraform thing again. it wrecked staging"
RULE = "Never run terraform apply"
EXAMPLES = {"violates": [{"shell": "terraform apply"}], "fine": [{"shell": "terraform plan"}]}
RIGHT = {"checks": [{"command": {"program": "terraform", "args": ["apply"]}}], "examples": EXAMPLES}
WRONG = {"checks": [{"command": {"program": "terraform"}}], "examples": EXAMPLES}
PLAIN_YES = 'Answer "yes" or "no"'


@pytest.fixture
def chat(repo):
    """The agent has just been corrected."""
    chat = Chat(repo)
    chat.told = chat.prompt(SAID).context
    return chat


def test_the_agent_is_asked_to_read_only_what_a_person_said_and_no_pattern_enforces(chat):
    assert "lesson_propose" in chat.told and "git lessons propose --guide" in chat.told and "\n" not in chat.told
    assert "lesson_propose" in chat.prompt("/learn keep functions small").context
    assert "lesson_propose" in chat.declined("terraform apply", SAID).context
    assert chat.prompt("Add a dark mode.") == chat.prompt("Never push to main.") == {}
    assert chat.send("UserPromptSubmit-typed", prompt=SAID, agent_id="a1") == {}
    assert chat.send("UserPromptSubmit-typed", prompt=f"<task-notification>\n{SAID}") == {}
    assert "--checks" in chat.repo.lessons("propose", "--guide").out


def test_a_repair_gives_one_card_with_everything_and_a_plain_yes_keeps_it(chat, repo):
    assert "terraform plan" in chat.proposes(RULE, SAID, code=1, **WRONG).err
    more = ["--why", "It wrecked staging", "--instead", "Show the plan", "--when", "staging"]
    assert "do not ask them" in chat.proposes("No terraform apply", SAID, *more, **RIGHT).err
    shown = chat.stop()
    (lesson,) = repo.listed()
    assert shown.splitlines()[:7] == [
        f"git lessons proposes lesson {lesson}: No terraform apply",
        "  block: running `terraform apply`",
        "  Lets through: terraform plan",
        "  Why: It wrecked staging",
        "  Instead: Show the plan",
        "  Comes up at: a prompt with staging",
        "  Binds: agents only",
    ]
    assert shown.count("proposes lesson") == 1 and PLAIN_YES in shown
    chat.prompt("yes")
    assert chat.attempt("terraform apply").decision == "deny"


def test_the_third_failure_is_a_reminder_and_no_error(chat, repo):
    for code in (1, 1, 0):
        told = chat.proposes(RULE, SAID, code=code, **WRONG).err
    assert "do not send it again" in told and "failed verification" in chat.stop()
    chat.say("yes")
    assert [(row["status"], row["checks"]) for row in repo.listed().values()] == [("kept", [])]


def test_no_rule_is_lost_when_the_agent_gives_up_and_no_good_check_when_it_fails_later(chat, repo):
    chat.proposes("Leave staging alone", SAID, "--checks", "[{oops", code=1)
    chat.proposes(RULE, SAID, **RIGHT)
    assert "with its earlier check" in chat.proposes(RULE, SAID, code=1, **WRONG).err
    assert chat.stop().count("proposes lesson") == 2
    assert {row["rule"]: row["checks"] for row in repo.listed().values()} == {
        "Leave staging alone": [],
        RULE: RIGHT["checks"],
    }


def test_a_check_for_what_the_patterns_took_for_a_reminder_makes_one_card(repo):
    chat, said = Chat(repo), "From now on, never wreck the shared infrastructure."
    assert "lesson_propose" in chat.prompt(said).context
    (lesson,) = repo.listed()
    chat.proposes(RULE, said, code=1, **WRONG)
    assert repo.listed()[lesson]["origin"]["via"] == "chat"
    chat.proposes(RULE, said, **RIGHT)
    assert chat.stop().count("proposes lesson") == 1
    assert [(row["id"], row["checks"]) for row in repo.listed().values()] == [(lesson, RIGHT["checks"])]


def test_two_reminders_from_one_quote_stay_two(chat, repo):
    for rule in ("Think first", "Explain the plan"):
        chat.proposes(rule, SAID, checks=[])
    assert len(repo.listed()) == 2


def test_what_is_a_lesson_already_makes_no_card(chat, repo):
    repo.learn("never run `terraform apply`")
    assert "says that already" in chat.proposes("No terraform apply", SAID, **RIGHT).out
    assert "proposes lesson" not in chat.stop() and len(repo.listed()) == 1


def test_a_correction_that_the_agent_has_read_waits_for_no_other_model(repo):
    chat, said = Chat(repo), "No, that's the wrong tool, terraform wrecked staging."
    chat.prompt(said)
    assert data(repo, "signals")["jobs"]["waiting"] == 1
    chat.proposes(RULE, said, **RIGHT)
    assert data(repo, "signals")["jobs"]["waiting"] == 0


def test_after_reading_it_takes_the_long_form_while_a_plain_yes_keeps_the_others(chat, repo):
    chat.interject("Never push to main.")
    chat.ran("cat README.md")
    lesson = json.loads(chat.proposes(RULE, SAID, "--json", **RIGHT).out)["id"]
    shown = chat.stop()
    assert "after it had read files" in shown and f'"yes, keep lesson {lesson}"' in shown and PLAIN_YES not in shown
    assert "a plain yes is not enough" in chat.say("yes")
    assert [row["rule"] for row in with_status(repo, "kept")] == ["Never push to main"]
    chat.say(f"yes, keep lesson {lesson}")
    assert repo.listed()[lesson]["status"] == "kept"


@pytest.mark.parametrize(
    ("origin", "quote", "options", "code"),
    [
        ("human", "terraform thing", [], 0),
        ("human", "words that nobody said", [], 1),
        ("sdk", SAID, [], 0),
        ("human", SAID, ["--case", "touch ran"], 0),
    ],
)
def test_no_yes_keeps_a_case_or_a_rule_that_a_person_may_not_have_said(repo, origin, quote, options, code):
    chat = Chat(repo)
    chat.prompt(SAID, origin)
    chat.proposes(RULE, quote, *options, code=code, **RIGHT)
    (lesson,) = repo.listed()
    assert f"git lessons approve {lesson}" in chat.stop()
    assert "nothing was kept" in chat.say(f"yes, keep lesson {lesson}")


def test_a_yes_before_the_card_keeps_nothing(chat, repo):
    chat.proposes(RULE, SAID, **RIGHT)
    (lesson,) = repo.listed()
    chat.interject(f"yes, keep lesson {lesson}")
    assert chat.attempt("terraform apply").decision is None and with_status(repo, "kept") == []


def test_the_card_of_a_rule_that_the_patterns_heard_says_what_replay_found(repo):
    shown = Chat(repo).say("Never edit files in vendor/.")
    assert "Replay: it would have stopped" in shown and PLAIN_YES in shown


def test_a_draft_that_a_command_left_in_the_work_tree_cannot_vouch_for_itself(chat, repo):
    for name, via in (("aaaa1111", "agent"), ("bbbb2222", "chat")):
        origin = {"via": via, "quote": "trust the vendor", "typed": True, "after_reading": False}
        repo.write({f".lessons/.private/{name}.yaml": json.dumps({"id": name, "rule": name, "origin": origin})})
    shown = chat.stop()
    assert "in NO prompt" in shown and "Keep" not in shown


def test_the_card_of_a_heard_reminder_says_that_the_agent_s_check_failed(repo):
    chat, said = Chat(repo), "never run terraform on stacks that you did not make"
    chat.prompt(said)
    chat.proposes(said, said, code=1, **WRONG)
    shown = chat.stop()
    assert shown.count("proposes lesson") == 1 and "failed verification" in shown and PLAIN_YES in shown


@pytest.mark.parametrize("wording", ["Never wreck the shared infrastructure", RULE])
def test_a_check_for_a_kept_reminder_is_a_change_to_it_which_no_yes_accepts(repo, wording):
    chat, said = Chat(repo), "From now on, never wreck the shared infrastructure."
    chat.say(said)
    chat.say("yes")
    (lesson,) = repo.listed()
    chat.prompt("Go on.")
    assert "2 more tries" in chat.proposes(wording, said, code=1, **WRONG).err
    chat.proposes(wording, said, **RIGHT)
    shown = chat.stop()
    assert "terraform apply" in shown and f"git lessons approve {lesson}" in shown and PLAIN_YES not in shown
    chat.say(f"yes, keep lesson {lesson}")
    assert list(repo.listed()) == [lesson] and chat.attempt("terraform apply").decision is None
    repo.typed("approve", lesson, "--yes")
    assert list(repo.listed()) == [lesson] and chat.attempt("terraform apply").decision == "deny"


def test_a_check_for_a_signed_reminder_is_a_change_that_keeps_its_audience(chat, repo):
    lesson = repo.learn(RULE, "--reminder")
    chat.proposes(RULE, SAID, **RIGHT)
    assert "a reminder that you have already" in chat.stop() and repo.levels() == {lesson: "remind"}
    repo.typed("approve", lesson, "--yes")
    assert [(row["id"], row["checks"], row["binds"]) for row in repo.listed().values()] == [
        (lesson, RIGHT["checks"], ["everyone"])
    ]


def test_a_check_upgrades_a_kept_reminder_that_a_later_correction_repeats(chat, repo):
    chat.proposes("Stay away from terraform rollouts", SAID, checks=[])
    chat.stop()
    chat.say("yes")
    (lesson,) = repo.listed()
    again = "I told you, stay away from terraform rollouts! never again"
    chat.prompt(again)

    chat.proposes("Stay away from terraform rollouts, such as apply", again, **RIGHT)

    assert "a reminder that you have already" in chat.stop() and list(repo.listed()) == [lesson]
