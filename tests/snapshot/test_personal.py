"""Personal lessons, and moving a lesson between scopes."""

import json

import pytest

from tests.support.chat import Chat, data
from tests.support.sandbox import AGENT

pytestmark = pytest.mark.slow


@pytest.fixture
def other(taught):
    """A second repository of the same person, with no lessons. They have two personal ones."""
    taught.typed("init", "--global", "--key", taught.key, "--yes")
    ids = [taught.propose(rule, "--global") for rule in ("never read .env", "never force push")]
    taught.typed("--global", "approve", *ids, "--yes")
    (taught.home / "other").mkdir()
    return taught.at(taught.home / "other").start()


def test_they_hold_in_every_repository_and_outside_any_and_stay_private(taught, other):
    outside = taught.at(taught.home)
    for place in (taught, other, outside):
        assert ", personal): never read" in place.shell("cat .env").reason and "never force push" in Chat(place).brief
        assert [row["source"] for row in place.listed().values()].count("personal") == 2
        assert "(personal)" in place.lessons("show", "never-read").out
    assert taught.shell("cat /elsewhere/.env").decision == "deny" and outside.shell("npm ci") == {}
    assert other.shell(f"rm -rf {taught.home}/.gitlessons").decision == "ask"
    taught.lessons("export")
    assert ".env" not in (taught.path / "AGENTS.md").read_text() and not (other.path / ".git/lessons").exists()


def test_allow_and_the_deciding_commands_work_on_them(taught, other):
    for place in (taught, other, taught.at(taught.home)):
        assert place.shell("cat .env").decision == "deny"
        place.typed("allow", "never-read", "--yes")
        assert [place.shell("cat .env").decision for _ in range(2)] == [None, "deny"]
    assert other.shell("git lessons --global retire never-read").decision == "deny"
    other.typed("retire", "--global", "never-read", "--yes")
    assert taught.shell("cat .env") == {} and other.lessons("verify", "--global")
    assert "git lessons --global approve" in other.lessons("restore", "--global", "never-read").err


def test_install_gives_them_the_git_hooks_of_a_repository_without_lessons(other):
    other.typed("approve", "--global", other.propose("never commit on main", "--global"), "--yes")
    other.lessons("install")
    assert other.status() == "" and "never commit on main" in other.commit({"a": "1"}, code=1).err


def test_nothing_is_learned_across_repositories(taught, other):
    for place in (taught, other):
        Chat(place).say("No! From now on never use yarn here.")
    assert len(data(other, "list", "--global")) == 2 and other.shell("yarn") == {}


def test_only_a_person_moves_a_lesson_to_everywhere_and_that_needs_no_key(taught, other):
    taught.lessons("scope", "use-pnpm", "everywhere", env=AGENT)
    assert other.shell("npm ci") == {}
    taught.key.unlink()
    taught.typed("scope", "use-pnpm", "everywhere", "--yes")
    assert other.shell("npm ci").decision == "deny" and taught.shell("npm ci").reason.count("Lesson ") == 1


def test_only_a_person_narrows_a_personal_lesson_to_one_repository(taught, other):
    taught.lessons("scope", "never-read", "repository", code=1)
    taught.typed("scope", "never-read", "repository", "--yes")
    assert (taught.shell("cat .env").decision, other.shell("cat .env").decision) == ("deny", None)
    taught.typed("approve", "never-read", "--yes", "--keep-all")


def test_a_lesson_for_one_agent_widens_freely_and_narrows_by_signature(taught):
    def holds(host):
        call = {"hook_event_name": "PreToolUse", "cwd": str(taught.path), "tool_name": "Bash"}
        payload = json.dumps(call | {"tool_input": {"command": "npm ci"}})
        return "deny" in taught.run("git-lessons-hook", host, stdin=payload).out

    taught.lessons("scope", "use-pnpm", "codex", env=AGENT, code=1)
    assert "Signed commit" in taught.typed("scope", "use-pnpm", "codex", "--yes").out
    assert (holds("codex"), holds("claude")) == (True, False) and "codex" in taught.lessons("scope", "use-pnpm").out
    taught.lessons("scope", "use-pnpm", "repository", env=AGENT)
    assert holds("claude")


def test_an_agents_personal_proposal_is_checked_shown_and_moves_without_its_quote(taught, other):
    chat = Chat(taught)
    chat.prompt("Could you stay off terraform, after Initech?")
    chat.attempt("git lessons propose --global 'never use terraform'")
    env = AGENT | {"CLAUDE_CODE_SESSION_ID": chat.session}
    lesson = taught.propose("never use terraform", "--global", "--quote", "off terraform, after Initech", env=env)

    assert f"approve --global {lesson}" in chat.stop() and "(waits for you)" in taught.lessons().out
    assert taught.listed()[lesson]["origin"]["typed"] and "add --global" in taught.typed("approve", lesson, code=1).out
    taught.typed("scope", lesson, "repository", "--yes")
    assert "Initech" not in taught.lessons("show", lesson, "--json").out
