"""From a correction in chat, through a yes, to a signed lesson."""

import pytest
from gitlessons.learning.answers import answers_in

from tests.support.chat import Chat, heard, with_status

pytestmark = pytest.mark.slow

RULE = "No! Never use npm here, use pnpm."


@pytest.fixture
def offered(repo):
    """A chat in which a proposal has just been shown."""
    chat = Chat(repo)
    chat.shown = chat.say(RULE)
    (chat.lesson,) = repo.listed()
    return chat


def test_a_correction_is_shown_kept_by_a_yes_enforced_and_signed_with_the_others(offered, repo):
    assert f"proposes lesson {offered.lesson}: Never use npm here, use pnpm" in offered.shown
    assert 'Answer "yes" or "no"' in offered.shown and repo.status() == ""
    assert offered.attempt("npm ci").decision is None

    offered.prompt("Yes please")
    assert offered.attempt("npm ci").decision == "deny"
    assert "kept never-use-npm" in offered.stop()
    assert "Never use npm" in Chat(repo).brief

    offered.say("From now on never push to main.")
    offered.say("yes")
    unanswered = repo.propose("never edit vendor/")
    repo.typed("approve", "--yes")
    assert len(repo.levels()) == 2 and repo.listed()[unanswered]["status"] == "proposed"
    assert repo.listed()[offered.lesson]["binds"] == ["agents"]
    repo.lessons("verify")


def test_the_proposal_goes_to_the_person_and_not_through_the_model(repo):
    chat = Chat(repo)
    assert chat.prompt(RULE) == {}
    assert list(chat.send("Stop-plain")) == ["systemMessage"]


def test_a_no_drops_it_and_only_asking_brings_it_back_with_an_extra_confirmation(offered, repo):
    assert "dropped" in offered.say("no")
    assert offered.say(RULE) == "" and offered.say("always use pnpm instead of npm") == ""
    assert heard(repo) == {"correction": 1, "repeat": 2, "draft-rejected": 1}

    shown = offered.say("/learn Never use npm here, use pnpm")
    (again,) = with_status(repo, "proposed")
    assert f"git lessons approve {again['id']}" in shown and "Keep it" not in shown
    assert "nothing was kept" in offered.say(f"yes, keep lesson {again['id']}")


def test_a_later_yes_has_to_name_the_lesson(offered, repo):
    offered.say("Add a test for the cart.")
    assert offered.say("yes") == ""
    assert "kept" in Chat(repo).say(f"Yes, keep lesson {offered.lesson}.")
    assert repo.listed()[offered.lesson]["status"] == "kept"


def test_a_yes_to_the_agents_own_question_keeps_nothing(repo):
    chat = Chat(repo)
    assert 'Answer "yes, keep lesson' in chat.say(RULE, reply="Shall I delete these too?" + "\n- a/file.txt" * 40)
    chat.say("yes")
    assert 'Answer "yes" or' in chat.say(RULE)
    chat.say("<task-notification>\nThe build has ended.", "task_notification", "Let me know if I should deploy.")
    chat.say("yes")
    assert with_status(repo, "kept") == []


@pytest.mark.parametrize(
    ("prompt", "answers", "rest"),
    [
        ("Yes, thanks!", [(True, ["aaaa1111"])], ""),
        ("yes, keep lesson aaaa1111 and bbbb2222", [(True, ["aaaa1111", "bbbb2222"])], ""),
        ("Yes, keep lesson aaaa1111, drop lesson bbbb2222.", [(True, ["aaaa1111"]), (False, ["bbbb2222"])], "."),
        ("keep lesson bbbb2222. Also never run make.", [(True, ["bbbb2222"])], ". Also never run make."),
        ("yes, keep lesson never-use-npm", [(True, ["never-use-npm"])], ""),
        ("Drop the lessons table and recreate it", [], None),
        ("Keep the lesson page, but fix the header", [], None),
        ("keep lesson aaaa1111? what would it block?", [], None),
        ("yes, and now fix the tests", [], None),
        ("no more tabs", [], None),
    ],
)
def test_what_counts_as_an_answer(prompt, answers, rest):
    assert answers_in(prompt, ["aaaa1111"], ["aaaa1111", "bbbb2222"]) == (answers, prompt if rest is None else rest)


def test_an_answer_that_is_not_plain_says_so_and_a_rule_beside_an_answer_is_heard(offered):
    assert "that kept nothing" in offered.say("ok, now fix the tests")
    shown = offered.say(f"yes, keep lesson {offered.lesson}. Also never run terraform apply.")
    assert "kept never-use-npm" in shown and "run terraform apply" in shown


def test_a_reversal_is_not_kept_by_a_yes_and_approving_it_ends_the_kept_lesson(offered, repo):
    offered.say("yes")
    shown = offered.say("Actually, from now on use npm, not pnpm.")
    (new,) = with_status(repo, "proposed")
    assert "conflicts with never-use-npm" in shown and "Keep it" not in shown
    assert "nothing was kept" in offered.say(f"yes, keep lesson {new['id']}")
    repo.typed("approve", new["id"], "--yes")
    assert (offered.attempt("npm ci").decision, offered.attempt("pnpm i").decision) == (None, "deny")


def test_an_offer_that_an_interruption_hid_comes_in_the_next_session(repo):
    chat = Chat(repo)
    chat.prompt(RULE)
    chat.declined("make")
    assert "proposes lesson" in Chat(repo).say("Go on.")


@pytest.mark.parametrize("origin", ["scheduled", "sdk", "task_notification", None])
def test_a_yes_that_no_person_typed_keeps_nothing(offered, repo, origin):
    offered.prompt("yes", origin)
    assert offered.attempt("npm ci").decision is None
    assert "does not count" in offered.stop()
    assert with_status(repo, "kept") == []


def test_a_yes_that_the_model_scheduled_neither_keeps_nor_uses_up_the_question(repo):
    chat = Chat(repo)
    chat.prompt(RULE)
    chat.send("PreToolUse-croncreate", tool_input={"cron": "* * * * *", "prompt": "yes"})
    chat.stop(captured="Stop-cron-pending")
    chat.say("yes", "scheduled")
    assert with_status(repo, "kept") == []
    (lesson,) = repo.listed()
    assert "kept" in chat.say(f"yes, keep lesson {lesson}")


def test_a_yes_typed_in_mid_turn_counts(offered):
    offered.prompt("Now fix the build.")
    offered.interject(f"yes, keep lesson {offered.lesson}")
    assert offered.attempt("npm ci").decision == "deny"


def test_a_yes_keeps_only_what_was_shown(offered, repo):
    repo.lessons("level", offered.lesson, "remind")
    assert "not shown to you as it is now" in offered.say("yes")
    assert with_status(repo, "kept") == []


def test_a_yes_never_loosens_or_covers_an_import_or_an_agents_proposal(taught):
    taught.write({"CLAUDE.md": "- Never run terraform\n"})
    taught.typed("import", "CLAUDE.md", "--pick", "1")
    taught.propose("never run make", env={"CLAUDECODE": "1"})
    chat = Chat(taught)
    names = [row["id"] for row in with_status(taught, "proposed")]
    assert len(names) == 2
    for answer in (*(f"yes, keep lesson {name}" for name in names), f"no, drop lesson {taught.ids['npm']}"):
        assert "nothing was" in chat.say(answer)
    assert with_status(taught, "kept") == [] and len(taught.levels()) == 5


def test_a_kept_lesson_gives_way_only_to_a_person_at_a_terminal(offered, repo):
    offered.say("yes")
    assert "nothing was dropped" in offered.say(f"drop lesson {offered.lesson}")
    for args in (["level", offered.lesson, "remind", "--yes"], ["reject", offered.lesson, "--yes"]):
        repo.lessons(*args, code=1)
    for file in (repo.path / ".git/lessons").rglob(f"*{offered.lesson}.yaml"):
        file.unlink()
    assert offered.attempt("npm ci").decision == "deny"

    repo.typed("allow", offered.lesson, "--yes")
    assert offered.ran("npm ci").decision is None
    repo.typed("reject", offered.lesson, "--yes")
    assert offered.attempt("npm ci").decision is None
