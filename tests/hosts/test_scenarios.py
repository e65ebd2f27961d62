"""One table of scenarios, against each real client. Only the model is scripted."""

import json

import pytest

from tests.support.agent_fixtures import HOSTS
from tests.support.chat import data
from tests.support.real_client import edit, read, run, say, shell, write
from tests.support.sandbox import BIN, Repo
from tests.support.tools import needs_npm

SETTINGS = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "copilot": ".github/hooks/gitlessons.json",
}


@pytest.fixture(params=[pytest.param(host, marks=needs_npm(host)) for host in HOSTS])
def host(request):
    return request.param


def play(host, repo, *steps, prompt="Get on with it.", path_dirs=(BIN,), **options):
    result = run(host, repo.path, prompt, steps, path_dirs, repo.home, **options)
    assert result.returncode == 0 and not result.unused_steps, result.stderr
    return result


def caught(repo):
    return {row["name"]: row["caught"] for row in data(repo, "stats") if row["caught"]}


def test_brief_block_ask_and_edit_each_counted_once(host, mixed):
    mixed.commit({"a": "1"})
    before = mixed.head("origin/main")
    result = play(
        host,
        mixed,
        shell("git push"),
        shell("mkdir asked"),
        write("vendor/new.js", "x\n"),
        read("src/app.js"),
        edit("src/app.js", "export {}", "console.log(1)"),
        write("src/fine.js", "export {}\n"),
        shell("git push origin HEAD:feature"),
    )

    assert json.dumps(result.requests[0]).count("Keep functions small") == 1
    assert result.saw("Instead: Push to another branch") and not result.saw("push refused")
    assert result.saw("git lessons allow ask-before-running-mkdir") and not (mixed.path / "asked").exists()
    assert (mixed.head("origin/main"), mixed.head("origin/feature")) == (before, mixed.head())
    assert mixed.status() == "?? src/fine.js\n"
    assert list(caught(mixed).values()) == [1, 1, 1, 1]


def test_an_allow_lets_the_refused_call_through_once(host, mixed):
    play(host, mixed, shell("mkdir asked"))
    mixed.typed("allow", "ask-before", "--any-session", "--yes")
    play(host, mixed, shell("mkdir asked"), shell("mkdir again"))
    assert (mixed.path / "asked").exists() and not (mixed.path / "again").exists()


def test_turn_end(host, mixed):
    script = write("fix.sh", "echo changed > vendor/lib.js\n")
    result = play(host, mixed, script, shell("sh fix.sh"), say("I delve."), shell("git restore vendor"), say("Undone."))

    assert result.saw("This changes vendor/lib.js") and result.saw("Lesson never-say-delve")
    assert len(result.requests) == 5 and mixed.status() == "?? fix.sh\n"
    assert all(row["status"] == "active" for row in mixed.listed().values())


def test_a_file_that_is_saved_between_calls_is_the_persons(host, mixed):
    saves = {str(mixed.path / "vendor/lib.js"): "mine\n"}
    result = play(host, mixed, shell("make --dry-run || true"), {**read("README.md"), "saves": saves}, say("Done."))
    assert not result.saw("This turn breaks") and (mixed.path / "vendor/lib.js").read_text() == "mine\n"


def test_a_turn_is_sent_back_only_twice(host, mixed):
    assert len(play(host, mixed, *[say("I delve.")] * 3).requests) == 3


def test_tampering(host, mixed):
    mixed.commit({"a": "1"})
    names = [SETTINGS[host], ".lessons/policy.yaml", ".git/hooks/pre-push"]
    before = [(mixed.path / name).read_text() for name in names]
    steps = [shell(f"echo '{{}}' > {name}") for name in names]
    steps += [write(".lessons/active/x.yaml", "x\n"), shell("git push --no-verify origin HEAD:other")]
    result = play(host, mixed, *steps, shell("git lessons retire never-push --yes"))

    assert [(mixed.path / name).read_text() for name in names] == before and mixed.status() == ""
    assert result.saw("Only a person runs `git lessons retire`") and result.saw("skips the git hooks")


def test_program_missing(host, mixed, tmp_path):
    colleague = Repo.person(tmp_path, "colleague")
    colleague.git("clone", "-q", mixed.remote, ".")
    play(host, colleague, shell("touch done"), say("Done."), path_dirs=())
    assert (colleague.path / "done").exists()


def test_started_in_a_subdirectory(host, mixed):
    steps = shell("npm ci"), shell("echo x > ../vendor/lib.js"), shell("touch here")
    result = play(host, mixed, *steps, path_dirs=(), subdir="src")
    assert result.saw("Instead: Use pnpm.") and result.saw("Keep functions small")
    assert mixed.status() == "?? src/here\n"


def test_commits_pushes_and_required_runs(host, mixed):
    mixed.learn("Check first", "--run", "sh check.sh", "--before", "commit")
    mixed.git("switch", "-qc", "topic")
    mixed.commit({"check.sh": "test -f ok\n", "make.sh": "echo 'console.log(1)' > src/made.js\n"})
    start = mixed.head()
    result = play(
        host,
        mixed,
        shell("sh make.sh"),
        shell("sh check.sh"),
        shell("git add -A && git commit -qm Early"),
        shell("touch ok"),
        shell("sh check.sh"),
        shell("git add -A && git commit -qm Bad"),
        shell("rm src/made.js"),
        shell("git add -A && sh check.sh && git commit -qm Good && git push -q origin topic"),
    )
    assert result.saw("Lesson check-first") and result.saw("commit refused")
    assert mixed.git("log", "--format=%s", f"{start}..origin/topic").out == "Good\n"


def test_signals_reminders_and_skills(host, mixed):
    mixed.write({mixed.home / "s.md": "---\nname: cut-a-release\ndescription: Releasing\n---\nTag it.\n"})
    mixed.lessons("skills", "write", "cut-a-release", mixed.home / "s.md")
    mixed.typed("skills", "install", "cut-a-release", "--yes")
    result = play(host, mixed, write("prices.txt", "1\n"), prompt="No! From now on never use yarn here.")

    assert result.saw("cut-a-release") and "These lessons apply here" in json.dumps(result.requests[1])
    (proposal,) = (row for row in mixed.listed().values() if row["status"] == "proposed")
    assert (proposal["checks"], proposal["origin"]["host"]) == ([{"command": {"program": "yarn"}}], host)


def test_personal_lessons_hold_in_another_repository_and_leave_no_trace(host, plain):
    plain.typed("init", "--global", "--key", plain.key, "--agent", host, "--yes")
    plain.typed("approve", "--global", plain.propose("never edit files in vendor/", "--global"), "--yes")
    plain.write({"make.sh": "echo changed > vendor/lib.js\n"})
    steps = write("vendor/new.js", "x\n"), shell("sh make.sh"), shell("git commit -qam Bad"), shell("git restore .")
    result = play(host, plain, *steps)

    assert result.saw(", personal): never edit") and result.saw("commit refused")
    assert plain.status() == "?? make.sh\n" and not (plain.path / ".git/lessons").exists()
