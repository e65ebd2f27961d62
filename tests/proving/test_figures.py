"""Statistics from real history."""

import pytest
from gitlessons.decisions.workspace import Workspace
from gitlessons.proving import replay_commits
from gitlessons.proving.figures import figures_of_lessons
from gitlessons.repo.git import open_clone
from gitlessons.state import counts

from tests.support.chat import data

LOG, CLEAN = "console.log({})\n", "let a = {}\n"


def commit_each(repo, *lines):
    for line in lines:
        number = len(list(repo.path.glob("src/*")))
        repo.write({f"src/{number}.js": line.format(number)})
        repo.git("add", "src")
        repo.git("-c", "core.hooksPath=/dev/null", "commit", "-qm", "Work")


def figures(repo, lesson, **options):
    every = figures_of_lessons(Workspace(open_clone(str(repo.path))), **{"seconds": 60} | options)
    return next(each for each in every if each["id"] == lesson)


def shares(row):
    return [(row["history"][side]["violations"], row["history"][side]["commits"]) for side in ("before", "after")]


def test_history_gives_a_verdict_and_each_commit_is_judged_once(repo, monkeypatch):
    commit_each(repo, LOG, CLEAN, LOG, LOG)
    lesson = repo.learn("never write console.log in src/")
    commit_each(repo, *[CLEAN] * 5)
    cut_short = figures(repo, lesson, seconds=0)
    assert not cut_short["history"]["is_complete"] and cut_short["verdict"] == "still measuring"
    row = figures(repo, lesson)
    assert shares(row) == [(3, 5), (0, 5)] and row["verdict"] == row["standing"] == "working"

    read, past_commits = [], replay_commits.past_commits
    monkeypatch.setattr(replay_commits, "past_commits", lambda *args: read.extend(args[1]) or past_commits(*args))
    commit_each(repo, LOG)
    assert shares(figures(repo, lesson)) == [(3, 5), (1, 6)] and read == [repo.head()]
    assert repo.lessons("stats").out.splitlines()[1].split()[-2:] == ["3/5", "1/6"]


def test_a_noisy_lesson_comes_first_and_commands_have_no_history(taught):
    for what in ["caught"] * 4 + ["allowed"] * 3:
        counts.note(open_clone(str(taught.path)), what, [taught.ids["npm"]])
    first = data(taught, "stats")[0]
    assert first.items() >= {"standing": "noisy", "allowed": 3, "history": None}.items()
    assert first["mend"] == "git lessons level use-pnpm-not-npm ask"


@pytest.mark.slow
def test_the_mend_clears_the_complaint(taught):
    log = taught.path / ".git/lessons/counts.log"
    lesson = taught.ids["npm"]
    decided = int(taught.git("log", "-1", "--format=%ct").out)
    log.write_text("".join(f"\n{decided} 1 {what} {lesson} ." for what in ["caught", "allowed"] * 6))
    mend = figures(taught, lesson)["mend"]
    taught.run("sleep", "1")
    taught.typed(*mend.split()[2:], "--yes")
    assert figures(taught, lesson).items() >= {"mend": "", "allowed": 6}.items()


@pytest.mark.slow
def test_a_lesson_keeps_its_date_until_it_catches_more(repo):
    lesson = repo.learn("No logging", "--text", "console.log")
    commit_each(repo, "debugger // {}\n", CLEAN)
    repo.typed("level", lesson, "ask", "--yes")
    assert shares(figures(repo, lesson)) == [(0, 1), (0, 2)]
    repo.run("sleep", "1")
    repo.lessons("edit", lesson, "--text", "console.log", "--text", "debugger")
    repo.typed("approve", lesson, "--yes")
    assert shares(figures(repo, lesson)) == [(1, 3), (0, 0)]


@pytest.mark.slow
def test_a_shallow_clone_counts_what_it_has_and_says_so(repo):
    commit_each(repo, LOG, LOG)
    lesson = repo.learn("never write console.log in src/")
    commit_each(repo, CLEAN, CLEAN, CLEAN)
    repo.git("clone", "-q", "--depth=2", f"file://{repo.path}", "../shallow")
    shallow = repo.at(repo.path.parent / "shallow")
    row = figures(shallow, lesson)
    assert sum(commits for _, commits in shares(row)) == 1 and row["standing"] == "still measuring"
    assert "git fetch --unshallow" in shallow.lessons("stats").err


@pytest.mark.slow
def test_a_lesson_dies_with_its_files_and_a_guard_does_not(repo):
    repo.commit({".env": "A=1\n"})
    vendor, guard = repo.learn("never edit files in vendor/"), repo.learn("never commit .env")
    repo.git("rm", "-rq", "vendor", ".env")
    repo.git("commit", "-qm", "Tidy", "--no-verify")
    assert figures(repo, vendor)["mend"] == "git lessons retire never-edit-files-in-vendor"
    assert figures(repo, guard)["mend"] == ""


@pytest.mark.slow
def test_an_exception_is_counted_and_is_no_violation(taught):
    lesson = taught.ids["log"]
    commit_each(taught, f"// lessons: allow {lesson}: the banner\n{LOG}")
    taught.commit({"src/b.js": "console.log(2)\n"}, "--no-verify", message=f"Work\n\nLessons-Allow: {lesson}: a demo")
    row = figures(taught, lesson)
    assert row["exceptions"] == 2 and shares(row)[1] == (0, 2)
