"""`propose` and `enforce`, with a command for a model."""

import json

import pexpect
import pytest

from tests.drafting.test_distilling import set_model
from tests.drafting.test_verifier import DEBUG, NPM
from tests.support.chat import Chat, data
from tests.support.sandbox import AGENT, BIN
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def test_propose_asks_only_when_a_person_s_rule_has_no_check(repo):
    assert "a model would look for a check" in repo.lessons("propose", "Keep functions small").err
    asked = set_model(repo, DEBUG)
    repo.propose("never push to main")
    repo.propose("Be brief", "--reminder")
    repo.propose("Be kind", env=AGENT)
    assert not asked.exists()

    card = repo.lessons("propose", DEBUG["rule"], "--level", "ask").out
    assert "debugger" in card and "Replay" in card
    again = data(repo, "propose", DEBUG["rule"])
    assert (again["checks"], again["level"], again["binds"]) == (DEBUG["checks"], "ask", ["everyone"])
    assert len(repo.listed()) == 5


def test_propose_keeps_the_rule_when_the_model_fails(repo):
    set_model(repo, "", first="exit 7")
    result = repo.lessons("propose", "--json", DEBUG["rule"])
    assert json.loads(result.out)["checks"] == [] and "status 7" in result.err


def test_enforce_proposes_a_change_that_holds_once_it_is_approved(repo):
    lesson = repo.learn("Avoid that other package tool", "--reminder", "--binds", "agents")
    asked = set_model(repo, NPM | {"level": "block", "binds": ["everyone"]})
    repo.lessons("enforce", env=AGENT, code=1)
    assert repo.shell("git lessons enforce").decision == "deny" and not asked.exists()

    (found,) = data(repo, "enforce")
    assert (found["id"], found["checks"], found["level"]) == (lesson, NPM["checks"], "ask")
    assert repo.shell("npm ci").decision is None
    assert "waits for approval" in repo.lessons("enforce", lesson, code=1).err
    repo.typed("approve", lesson, "--yes")
    assert repo.shell("npm ci").decision == "ask" and repo.listed()[lesson]["binds"] == ["agents"]


def test_a_terminal_is_shown_progress_and_ctrl_c_changes_nothing(repo):
    lesson = repo.propose("Keep functions small")
    asked = set_model(repo, NPM, first="sleep 100")
    child = pexpect.spawn(str(BIN / "git-lessons"), ["enforce"], cwd=repo.path, env=repo.env, encoding="utf-8")
    child.expect("The model is reading: 0 of 1")
    until(asked.exists)
    child.sendintr()
    assert "run the command again" in child.read()
    child.close()
    assert child.exitstatus == 130 and repo.listed()[lesson]["checks"] == []


def test_enforce_with_no_model_has_the_grammar_and_with_a_failing_one_says_so(repo):
    plain, vague = repo.propose("never push to main", "--reminder"), repo.propose("Keep functions small")
    result = repo.lessons("enforce")
    assert f"approve {plain}" in result.err and "a model would" in result.err
    assert repo.listed()[plain]["level"] == "block"
    set_model(repo, "", first="exit 7")
    assert "status 7" in repo.lessons("enforce", vague, code=3).err
    assert repo.listed()[vague]["checks"] == []


def test_enforce_does_not_lose_a_folder_when_the_model_states_no_check(repo):
    repo.commit({"web/AGENTS.md": "- Never push to main\n"})
    repo.lessons("import", "--pick", "all")
    set_model(repo, {"rule": "Never push to main"})
    (found,) = data(repo, "enforce")
    assert found["checks"] == []


def test_enforce_says_when_there_is_nothing_to_do(repo):
    assert repo.lessons("enforce").err.startswith("There is no reminder") and data(repo, "enforce") == []


LOGGING = "Never use `console.log`"
BY_SHAPE = {
    "checks": [{"code": {"languages": ["javascript"], "rule": {"pattern": "console.log($$$A)"}}}],
    "examples": {
        "violates": [{"write": "a.js", "content": "console.log(1)"}],
        "fine": [{"write": "a.js", "content": "// console.log(1)"}],
    },
}


@pytest.mark.parametrize("command", ["propose", "import", "scan"])
@pytest.mark.parametrize(("answer", "kinds"), [(BY_SHAPE, ["code"]), ({"checks": []}, []), ("Sure!", ["text"])])
def test_every_command_chooses_between_the_grammar_and_the_model_in_the_same_way(repo, command, answer, kinds):
    asked, past = set_model(repo, answer), Chat(repo, start=False)
    rules = [LOGGING, "Never push to main"]
    for rule in rules:
        past.turn = rule
        past.note_prompt(rule)
    repo.write({"AGENTS.md": "".join(f"- {rule}\n" for rule in rules)})
    runs = {"propose": [[rule] for rule in rules], "import": [["--pick", "all"]], "scan": [[]]}
    for arguments in runs[command]:
        repo.lessons(command, *arguments)
    found = {row["rule"]: [kind for check in row["checks"] for kind in check] for row in repo.listed().values()}
    assert found == dict(zip(rules, [kinds, ["push"]], strict=True))
    assert "Never push" not in asked.read_text()
