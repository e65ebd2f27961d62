"""Checks replayed on past commits and sessions."""

import json

import pytest

from tests.support.chat import Chat, data
from tests.support.real_client import run, say, shell, write
from tests.support.sandbox import BIN, PAYLOADS
from tests.support.tools import needs_npm

pytestmark = pytest.mark.slow

ROWS = [json.loads(row) for row in (PAYLOADS / "transcript-sample.jsonl").read_text().splitlines()]
CALL = next(row for row in ROWS if row["type"] == "assistant")


def session(repo, *calls, branch="main"):
    chat = Chat(repo, start=False)
    for number, call in enumerate(calls):
        name, given = ("Bash", {"command": call}) if isinstance(call, str) else call
        block = {"type": "tool_use", "id": str(number), "name": name, "input": given}
        chat.note(CALL | {"gitBranch": branch, "message": CALL["message"] | {"content": [block]}})


def counts(repo, rule, *options):
    (row,) = data(repo, "replay", repo.propose(rule), *options)
    return {unit: (each["stopped"], each["of"]) for unit, each in row["counts"].items()}


def commits(repo, *changes):
    for number, files in enumerate(changes):
        repo.commit(files, "--no-verify", message=f"Change {number} of the shop's code")


def test_commits_are_judged_by_what_they_add(repo):
    commits(
        repo,
        {"src/a.js": "console.log(1)\n"},
        {"src/a.js": "let a\nconsole.log(1)\n"},
        {"src/a.js": "let a\nconsole.log(1);\n", "docs/a.md": "console.log(2)\n", "src/b.png": b"\0console.log"},
        {"src/a.js": "let a\n", "src/b.js": "console.log(1);\n"},
        {"src/b.js": "console.log(1);\nconsole.log(1);\n", "vendor/lib.js": "// ours\n"},
    )
    assert counts(repo, "never write console.log in src/") == {"commit": (2, 7)}
    assert counts(repo, "never edit vendor/", "--commits", "3") == {"commit": (1, 3)}
    assert counts(repo, "commit subjects must be at most 20 characters") == {"commit": (5, 7)}
    shown = repo.lessons("replay").out
    assert (
        "would have stopped 2 of the last 7 commits" in shown
        and "Change 4 of the shop's code: adds `console.log` to src/b.js" in shown
    )
    assert shown.count("Look out: it fires on 71% of commits") == shown.count("Look out") == 1


def test_together_looks_at_the_whole_branch_that_was_merged(repo):
    repo.git("switch", "-qc", "topic")
    commits(repo, {"src/a.js": "1"}, {"CHANGELOG.md": "1"})
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    commits(repo, {"src/a.js": "2"})
    assert counts(repo, "update CHANGELOG.md when src/ changes", "--commits", "3") == {"commit": (1, 3)}


def test_this_repositorys_sessions_are_judged_and_never_run_and_secrets_are_not_shown(repo):
    token = "ghp_" + "a1B2c3D4e5" * 4
    edit = ("Write", {"file_path": str(repo.path / "vendor/x"), "content": ""})
    session(repo, "git push", f"touch ran && TOKEN={token} npm ci", "echo npm", edit, ("WebFetch", {}), ("Edit", {}))
    session(repo, "git push", branch="topic")
    session(repo.at(repo.path.with_name("dev-other")), "npm ci")

    assert counts(repo, "never push to main") == counts(repo, "never use npm") == {"command": (1, 4)}
    assert counts(repo, "never edit vendor/") == {"commit": (1, 2), "command": (0, 4), "tool call": (1, 3)}
    assert counts(repo, "never use WebFetch") == {"tool call": (1, 3)}
    assert token[4:] not in repo.lessons("replay").out and not (repo.path / "ran").exists()
    assert "no check to replay" in repo.lessons("replay", repo.propose("Keep functions small"), code=1).err


def test_a_run_check_follows_what_changed_and_ran(repo):
    edit = ("Write", {"file_path": str(repo.path / "a.py"), "content": ""})
    session(repo, edit, "pytest", "git commit -am a", edit, "git commit -am b")
    assert counts(repo, "always run pytest before committing") == {"command": (1, 3)}


@needs_npm("claude")
def test_a_transcript_of_the_real_client_is_read(repo):
    run("claude", repo.path, "Go.", [shell("ls"), write("vendor/new", "1"), say("Great question.")], [BIN], repo.home)
    assert counts(repo, "never edit vendor/") == {"commit": (1, 2), "command": (0, 1), "tool call": (1, 1)}
    (row,) = data(repo, "replay", repo.propose("No flattery", "--reply", "Great question"))
    assert row["counts"] == {"turn": {"stopped": 1, "of": 1}}


def test_the_card_and_the_pull_request_summary_show_it_and_the_summary_has_commits_only(repo):
    commits(repo, *({"vendor/lib.js": str(number)} for number in range(4)))
    repo.git("push", "-q")
    session(repo, "rm vendor/private-name")

    card = " ".join(repo.typed("approve", repo.propose("never edit vendor/")).out.partition("[y/N]")[0].split())
    assert "would have stopped 5 of the last 6 commits and 1 of 1 command" in card
    assert (
        "Change 3 of the shop's code: changes vendor/lib.js" in card and "may get in the way of ordinary work" in card
    )

    repo.commit({".lessons/proposed/a.yaml": "rule: never edit README.md\n", ".lessons/proposed/b.yaml": "rule: [a]\n"})
    summary = repo.lessons("diff", "origin/main", "--format", "markdown").out
    assert "5 of the last 6 commits `" in summary and "1 of the last 6 commits" in summary
    assert "ordinary work" in summary and "private-name" not in summary


def test_the_founding_commit_is_not_held_against_a_lesson(repo):
    lesson = repo.propose("Conventional subjects", "--subject", "^(feat|fix): ")
    said = repo.lessons("replay", lesson).text
    assert "stopped 1 of the last 2 commits" in said and "Set up git lessons" not in said
