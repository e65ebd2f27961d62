"""What the prompt hook leaves to a worker, and what it loads itself."""

import json

import pytest
from gitlessons.learning.hearing import is_plain
from gitlessons.model.sameness import same_rules
from gitlessons.model.secrets import is_surely_clean
from gitlessons.state import errands
from gitlessons.state.clone import enclosing
from gitlessons.system import posix
from gitlessons.wording.compile import compile_rule
from gitlessons.wording.screening import cleaned
from tools import hearing_tables

from tests.support.chat import Chat, heard, with_status
from tests.support.sandbox import AGENT, PAYLOADS

RULE = "No! Never use npm here, use pnpm."
LOOSE = "Never claim that the tests pass if you have not run them."
# The first workers, as many as `deaths`, are killed as they are about to open that file.
DYING = """
import os, sys
def die(event, arguments):
    if event == "open" and {file!r} in str(arguments[0]):
        os.mkdir(f"{folder}/{{os.getpid()}}.dead")
        os.kill(os.getpid(), 9)
if "errands" in sys.orig_argv and sum(name.endswith(".dead") for name in os.listdir("{folder}")) < {deaths}:
    sys.addaudithook(die)
"""
SECRETS = [
    "xoxb-1-abc",
    "AKIA" + "A" * 16,
    "A3TA" + "B" * 16,
    "AC" + "a1" * 16,
    "SG." + "a" * 22 + "." + "b" * 43,
    "123456789:" + "a" * 35,
    "eyJa.bc.d",
    "aws key '" + "abcdefghi/" * 4 + "'",
    "https://hooks.slack.com/services/T1/B2/c3",
    "BEGIN RSA PRIVATE KEY",
    "PuTTY-User-Key-File-2",
    "the password hunter2",
    "AC" + "a1" * 8 + "\ufe0f" + "a1" * 8,
]


def kill_workers(repo, file, deaths=1):
    folder = repo.home / "dying"
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(DYING.format(file=file, folder=folder, deaths=deaths))
    repo.env["PYTHONPATH"] = str(folder)
    return lambda: len(list(folder.glob("*.dead")))


def clone_of(repo):
    return next(enclosing(str(repo.path)))


def stored(repo):
    return "".join(
        path.read_text(errors="replace") for path in (repo.path / ".git/lessons").rglob("*") if path.is_file()
    )


def test_the_tables_that_the_hook_reads_are_those_of_the_toml_files():
    assert hearing_tables.TABLES.read_text(encoding="utf-8") == hearing_tables.regenerated(), "run: make docs"


@pytest.mark.parametrize(
    "rule",
    [
        "Never use npm here, use pnpm",
        "Don't use pip. Use uv instead",
        "Always use pnpm instead of npm",
        "Use uv, not pip",
        "Do not run `terraform apply`",
        "NEVER force push",
        "Never commit directly to master",
        "Don't touch vendor/",
        "Never read the .env file",
        "Never edit deploy/values.yaml",
    ],
)
def test_a_rule_that_the_agent_is_not_asked_about_gets_its_check_from_the_grammar(rule):
    assert is_plain(rule) and compile_rule(rule).checks
    assert not is_plain(f"{rule} on Fridays")


@pytest.mark.parametrize("secret", SECRETS, ids=range(len(SECRETS)))
def test_what_the_full_screening_would_redact_is_not_taken_for_clean(secret):
    rule = f"Never use {secret} here"
    assert "[redacted]" in cleaned(rule) and not is_surely_clean(rule)


def test_everyday_rules_need_no_full_screening():
    rules = ["Never commit API keys or secrets", "Never edit src/components/generated/", "禁止使用 pip 安装依赖"]
    rules += ["Never use dangerouslySetInnerHTML", "Never call https://api.example.com from tests"]
    assert all(map(is_surely_clean, rules))


def test_a_rule_is_found_among_others_however_politely_it_is_put():
    others = ["Please, never", "Do not use the `npm` CLI.", "Never use npm"]
    assert list(same_rules("please don't use NPM cli", others)) == ["Do not use the `npm` CLI."]


@pytest.mark.parametrize("prompt", ["Add a dark mode.", RULE, LOOSE, "Nunca toques la carpeta de migraciones."])
def test_a_prompt_loads_no_grammar_and_no_toml_and_only_a_rule_starts_a_worker(repo, prompt):
    payload = json.loads((PAYLOADS / "UserPromptSubmit-typed.json").read_text())
    payload |= {"cwd": str(repo.path), "prompt": prompt}
    Chat(repo)
    script = (
        "import sys; from gitlessons.gates.agent import hook; hook.main('claude', 'claude'); "
        "print(*sys.modules, file=sys.stderr)"
    )
    loaded = set(repo.run("python", "-c", script, stdin=json.dumps(payload), env=AGENT).err.split())
    assert not loaded & {"gitlessons.wording", "gitlessons.decisions", "tomllib", "typing"}
    assert ("subprocess" in loaded) == (len(repo.listed()) == 1) == (prompt != "Add a dark mode.")


@pytest.mark.slow
@pytest.mark.parametrize("file", ["errands.json", "locks/signals.json", "locks/outbox.json"])
def test_the_card_comes_at_the_same_turn_end_though_the_worker_is_killed(repo, file):
    deaths = kill_workers(repo, file)
    shown = Chat(repo).say(RULE)
    assert deaths() == 1 and shown.count("proposes lesson") == 1 and 'Answer "yes"' in shown
    assert len(repo.listed()) == 1 and heard(repo) == {"correction": 1}
    assert errands.waiting(clone_of(repo)) == []


@pytest.mark.slow
def test_the_person_is_told_while_workers_keep_dying_and_the_rule_is_not_lost(repo):
    deaths = kill_workers(repo, "errands.json", deaths=99)
    chat = Chat(repo)
    assert "Its card will come later" in chat.say(RULE) and deaths() <= 3
    del repo.env["PYTHONPATH"]
    assert "proposes lesson" in chat.say("Go on.")


@pytest.mark.slow
def test_a_yes_holds_for_the_next_call_though_the_worker_is_killed(repo):
    chat = Chat(repo)
    chat.say(RULE)
    errands.wait(clone_of(repo))
    kill_workers(repo, "locks/kept.json")
    chat.prompt("yes")
    assert chat.attempt("npm ci").decision == "deny"
    assert chat.stop().count("git lessons: ") == 1


@pytest.mark.slow
def test_a_yes_is_acted_on_before_the_agent_makes_another_call(repo):
    chat = Chat(repo)
    chat.say(RULE)
    chat.prompt("yes")
    assert len(with_status(repo, "kept")) == 1


@pytest.mark.slow
def test_a_yes_holds_in_gits_hooks_though_no_call_came_before(repo):
    chat = Chat(repo)
    chat.say("Never edit vendor/")
    repo.write({"vendor/lib.js": "1\n"})
    repo.git("add", "vendor")
    chat.prompt("yes")
    assert "commit refused" in repo.git("commit", "-m", "Patch", env=AGENT, code=1).err


@pytest.mark.slow
def test_no_secret_is_stored_while_a_rule_waits_for_the_worker(repo):
    kill_workers(repo, "locks/signals.json")
    Chat(repo).prompt(f"Never use the key {SECRETS[3]} in tests. My cat is called Tom.")
    errands.wait(clone_of(repo))
    assert "Never use the key [redacted]" in stored(repo)
    assert SECRETS[3] not in stored(repo) and "Tom" not in stored(repo)


@pytest.mark.slow
def test_the_prompt_waits_for_no_screening_and_the_person_is_told_if_the_rule_is_lost_by_that(repo):
    deaths = kill_workers(repo, "errands.json")
    assert "Please say it again" in Chat(repo).say(f"Never use the key {SECRETS[3]} in tests.")
    assert deaths() == 1 and SECRETS[3] not in stored(repo)


@pytest.mark.slow
@pytest.mark.parametrize("is_worker_busy", [False, True])
def test_a_long_name_that_is_no_secret_reaches_the_card_whole(repo, is_worker_busy):
    chat, rule = Chat(repo), "Never edit db/0001_create_customer_accounts.sql"
    with open(clone_of(repo).state("errands.lock"), "w") as lock:
        if is_worker_busy:
            posix.lock(lock.fileno(), wait=False)
        chat.prompt(rule)
    assert rule in chat.stop()


@pytest.mark.slow
@pytest.mark.parametrize("rule", [LOOSE, "Never touch window.location", "Never run `db.drop_all()`"])
def test_a_rule_that_the_grammar_cannot_read_goes_to_the_agent_with_the_prompt_once(repo, rule):
    chat = Chat(repo)
    assert "first call lesson_propose" in chat.prompt(rule).context
    assert "a reminder" in chat.stop()
    assert chat.prompt(rule) == {}


@pytest.mark.slow
def test_a_correction_that_becomes_a_rule_goes_to_the_agent_until_it_has_been_proposed(repo):
    chat = Chat(repo)
    assert not chat.say("No, use early returns.")
    assert "first call lesson_propose" in chat.prompt("Always use early returns.").context
    assert "proposes lesson" in chat.stop()
    assert chat.prompt("Always use early returns.") == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("wording", "options"),
    [
        ("Never add console.log in src/", []),
        ("No debug logging in the source code", []),
        ("Do not leave console.log calls in the source", ["--text", "console.log("]),
        ("Keep debug output out of the app", ["--text", "console.log("]),
    ],
)
def test_a_rule_that_the_grammar_reads_makes_one_card_though_the_agent_proposes_it_too(repo, wording, options):
    chat, said = Chat(repo), "Never add console.log in src/"
    chat.prompt(said)
    chat.proposes(wording, said, *options)
    shown = chat.stop()
    assert shown.count("proposes lesson") == 1 and "block: adding `console.log" in shown


@pytest.mark.slow
def test_an_errand_that_fails_is_reported_and_holds_up_no_other(repo):
    chat = Chat(repo)
    errands.add(clone_of(repo), chat.session, "hear", said={})
    chat.prompt(RULE)
    shown = repo.hook("Stop-plain", session_id=chat.session, prompt_id=chat.turn)["systemMessage"]
    assert "could not learn from this" in shown and "proposes lesson" in shown
