"""What the hook hears, and what it keeps of that."""

import pytest
from gitlessons.learning.fingerprints import of_wording
from gitlessons.model.secrets import redacted
from gitlessons.state.clone import enclosing

from tests.support.chat import Chat, data, heard, set_clock, with_status
from tests.support.sandbox import AGENT

pytestmark = pytest.mark.slow

TOKEN = "ghp_" + "a1B2c3D4e5" * 4


def test_a_correction_said_again_is_a_repeat_and_signals_expire(repo):
    Chat(repo).say("No, that's the wrong file.")
    Chat(repo).say("no, that's the WRONG file!")
    assert heard(repo) == {"correction": 1, "repeat": 1} and repo.listed() == {}
    shown = repo.lessons("signals").out
    assert "Said again 1 time" in shown and "2 jobs waiting for a model: no model is set" in shown

    set_clock(repo, days=91)
    Chat(repo)
    assert heard(repo) == {} and data(repo, "signals")["jobs"]["waiting"] == 0
    assert "fingerprint" not in (repo.path / ".git/lessons/signals.json").read_text()


def test_fingerprints_are_keyed_work_in_any_script_and_tell_always_from_never(repo):
    repo.git("clone", "-q", ".", "../other")
    here, there = (next(enclosing(str(path))) for path in (repo.path, repo.path.parent / "other"))
    for a, b in [
        ("Never use tabs", "please don't use TABS!"),
        ("不要用制表符。", "不要用制表符"),
        ("Не трогай", "не трогай."),
    ]:
        assert of_wording(here, a) == of_wording(here, b) != of_wording(there, b)
    different = [
        "always use tabs",
        "never use tabs",
        "不要用制表符",
        "要用制表符",
        "कम करो",
        "काम करो",
        "a, not b",
        "b, not a",
    ]
    assert len({of_wording(here, text) for text in different}) == len(different)


def test_questions_pastes_and_what_machines_say_propose_nothing(repo):
    chat = Chat(repo)
    chat.say("Should we never use npm?")
    chat.say("Why does this fail?\n```\nerror: Never use npm here. Always use pnpm.\n```")
    chat.say("Never use npm.", origin="scheduled")
    chat.send("UserPromptSubmit-typed", prompt="Never use yarn.", agent_id="a1")
    chat.send("UserPromptSubmit-typed", prompt="<task-notification>\nNever use tabs.")
    chat.send("UserPromptSubmit-typed", prompt="Stop hook feedback:\nNever push to main.")
    chat.send("PostToolUse-bash", tool_response={"stdout": "From now on never run the tests."})
    assert chat.stop("From now on I will never use make.") == ""
    assert repo.listed() == {} and heard(repo) == {}


@pytest.mark.parametrize("prompt", ["/lessons remember keep functions small", "/learn keep functions small"])
def test_what_is_said_outright_is_proposed_whatever_its_wording(repo, prompt):
    assert "keep functions small" in Chat(repo).say(prompt)
    repo.propose("prefer early returns")
    assert heard(repo) == {"stated": 2}


def test_learn_alone_takes_the_last_correction(repo):
    chat = Chat(repo)
    assert "no correction to learn from" in chat.say("/learn")
    chat.say("No, put that helper in utils.py instead.")
    assert "put that helper in utils.py" in chat.say("/learn").lower()


def test_drafts_that_the_person_changes_or_rejects_are_heard(repo):
    chat = Chat(repo)
    chat.prompt("Add a file.")
    chat.wrote("a.txt", "one\n", changed_by_person=True)
    lesson = repo.propose("never run make", env={"CLAUDECODE": "1"})
    repo.typed("edit", lesson, env={"GIT_EDITOR": "sed -i 's/^level: .*/level: ask/'"})
    repo.typed("reject", lesson, "--yes")
    assert heard(repo) == {"draft-edited": 2, "draft-rejected": 1}


def test_the_words_typed_with_a_refusal_are_heard(repo):
    chat = Chat(repo)
    chat.prompt("Install it.")
    chat.declined("npm install left-pad", "never use npm, use pnpm")
    assert "proposes lesson" in chat.stop()
    assert heard(repo) == {"declined": 1, "correction": 1}


@pytest.mark.parametrize("was_allowed", [False, True])
def test_a_command_declined_three_times_and_never_allowed_is_proposed(repo, was_allowed):
    chat = Chat(repo)
    chat.prompt("Go on.")
    chat.ran("terraform apply" if was_allowed else "terraform plan")
    chat.stop()
    for _ in range(3):
        assert repo.listed() == {}
        chat.prompt("Ship it.")
        chat.declined("terraform apply")
    shown = chat.say("Go on.")
    assert heard(repo) == {"declined": 3}
    assert ("Never run `terraform apply`" in shown and "declined it 3 times" in shown) != was_allowed


def test_escape_is_no_refusal(repo):
    chat = Chat(repo)
    chat.prompt("Sleep.")
    chat.attempt("sleep 100")
    chat.send("Interrupt-escape")
    assert heard(repo) == {}


def changed_and_put_back(chat, *how):
    chat.prompt("Tidy up.")
    chat.wrote("src/app.js", "changed\n")
    chat.stop()
    chat.repo.git(*how)
    return chat.say("Go on.")


def test_a_file_put_back_in_two_sessions_is_proposed(repo):
    first = Chat(repo)
    assert changed_and_put_back(first, "stash") == "" and heard(repo) == {}
    assert changed_and_put_back(first, "restore", "src") == changed_and_put_back(first, "checkout", ".") == ""
    second = Chat(repo)
    assert "Never edit `src/app.js`" in changed_and_put_back(second, "restore", "src")
    assert heard(repo) == {"reverted": 3}
    second.prompt("yes")
    assert second.wrote("src/app.js", "again\n").decision == "ask"


def test_an_attempt_that_is_thrown_away_proposes_nothing(repo):
    for chat in (Chat(repo), Chat(repo)):
        chat.prompt("Try it.")
        for number in range(4):
            chat.wrote(f"src/{number}.js", "new\n")
        chat.stop()
        repo.git("clean", "-fq")
        chat.say("Go on.")
    assert heard(repo) == {"reverted": 8} and repo.listed() == {}


@pytest.mark.parametrize(
    "text",
    [
        "use DB_PASS=opensesame99 when you run tests",
        "connect with mysql -u root -popensesame99 here",
        "log in to staging with admin / opensesame99.",
        "call curl -u me:opensesame99 first",
        "run redis-cli auth opensesame99",
    ],
)
def test_a_password_is_told_by_the_words_around_it(text):
    assert "opensesame" not in redacted(text) and redacted(text).count("[redacted]") == 1


def test_names_with_digits_are_no_passwords():
    text = "use OAuth2Client and python3.11 with ssh -p 2222, and mkdir -p src/v2"
    assert redacted(text) == text


def test_a_failure_that_is_fixed_and_a_fix_that_is_not_tested_are_heard(repo):
    chat = Chat(repo)
    for runs_again in (True, False):
        chat.prompt("Fix it.")
        chat.ran("pytest -q tests/test_cart.py", passes=False)
        chat.wrote("src/app.js", f"{runs_again}\n")
        if runs_again:
            chat.ran("pytest -q")
        chat.stop()
    assert heard(repo) == {"fixed": 1, "untested": 1} and repo.listed() == {}


def test_lines_that_the_person_corrects_in_instructions_are_counted_by_file(repo):
    chat = Chat(repo)
    memory = chat.transcript.parent / "memory" / "MEMORY.md"
    chat.prompt("Take notes.")
    chat.wrote("CLAUDE.md", "one\ntwo\nthree\n")
    repo.write({memory: "The tests need no database.\n"})
    chat.stop()
    chat.say("Go on.")
    assert heard(repo) == {}
    repo.write({"CLAUDE.md": "one\nNever run make.\n3\n", memory: "The tests need a database.\n"})
    chat.say("Go on.")
    assert data(repo, "signals")["memory_files"] == {"CLAUDE.md": 2, str(memory): 1}
    assert repo.listed() == {}


def test_no_secret_and_no_whole_prompt_reaches_the_disk(repo):
    repo.git("config", "lessons.model", "false")
    chat = Chat(repo)
    chat.say(f"The zebra page is slow for Mrs Quill. Never send {TOKEN} to the log. Then look at the walrus.")
    chat.say("yes")
    chat.say("No, that's the wrong narwhal, the password is hunter2hunter2.")
    chat.say(f"/learn always log in with password=swordfish99 and {TOKEN}")
    for _ in range(3):
        chat = Chat(repo)
        chat.prompt("Deploy the ocelot.")
        chat.ran(f"make build KEY={TOKEN} && mysql -pswordfish99 && curl -u me:hunter2hunter2 -H 'X: {TOKEN}' host")
        chat.ran("deploy --password correcthorse && redis-cli auth correcthorse")
        chat.stop()
        chat.prompt("Again.")
        chat.declined(f"vault login {TOKEN}")
    chat.declined("ls", f"wrong folder, it is under the pangolin one, token {TOKEN}")
    chat.stop()
    repo.lessons("scan")

    assert "[redacted]" in with_status(repo, "kept")[0]["rule"] and data(repo, "skills", "list")
    files = [path for path in repo.path.parent.rglob("*") if path.is_file() and path.parent != chat.transcript.parent]
    private = [TOKEN[4:24], *"hunter2 swordfish correcthorse zebra Quill walrus narwhal ocelot pangolin".split()]
    assert [(path, word) for path in files for word in private if word.encode() in path.read_bytes()] == []


def test_a_password_that_is_a_plain_word_is_kept_nowhere(repo):
    rule = "Never log in to staging with the password butterscotch, use SSO."
    assert "password [redacted]" in Chat(repo).say(rule)
    repo.lessons("propose", rule.replace("staging", "production"), "--quote", rule, env=AGENT)
    repo.run("grep", "-r", "butterscotch", ".git/lessons", code=1)


def test_a_scan_that_finds_no_correction_counts_none(repo):
    Chat(repo, start=False).note_prompt("Add a dark mode.")
    assert "1 new prompt read, 0 with a correction" in repo.lessons("scan").err
