"""Listings come from the catalogue while the lessons stay the same, and are never stale."""

import json
import os
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from gitlessons.cli import readiness
from gitlessons.cli.program import run as run_program
from gitlessons.proving import later
from gitlessons.repo.git import open_clone
from gitlessons.state import counts, workers
from gitlessons.state.stamps import joint_stamp

from tests.support.chat import Chat
from tests.support.loading import run_and_list_modules
from tests.support.waiting import until

LISTINGS = [[], ["list"], ["status"], ["show", "use-pnpm"]]
WORKSPACE = "gitlessons.decisions.workspace"


def run(repo, args, **env):
    """What it printed, and whether that was without reading the lessons."""
    done, loaded = run_and_list_modules(repo, *args, env=env)
    return (done.out, done.err), WORKSPACE not in loaded


def catalogued(repo, args):
    run(repo, args)
    printed, is_from_catalogue = run(repo, args)
    assert is_from_catalogue
    return printed


def assert_shows(repo, args, change):
    before = catalogued(repo, args)
    change(repo)
    after, _ = run(repo, args)
    for folder in ("snapshots", "caches"):
        shutil.rmtree(repo.path / ".git/lessons" / folder, ignore_errors=True)
    assert after != before and after == run(repo, args)[0]


@pytest.mark.parametrize("args", LISTINGS, ids=" ".join)
def test_ordinary_work_has_no_lesson_read_again(taught, args):
    first, is_from_catalogue = run(taught, args)
    assert not is_from_catalogue and "pnpm" in first[0]
    taught.git("checkout", "-qb", "work")
    taught.commit({"a.txt": "a"}, "--no-verify")
    assert run(taught, args) == (first, True)


def test_a_refusal_and_a_push_have_no_lesson_read_again(taught):
    taught.git("push", "--no-verify")
    taught.shell("ls")
    run(taught, ["status"])
    taught.shell("npm ci")
    taught.commit({"a.txt": "a"}, "--no-verify")
    taught.git("push", "--no-verify")
    taught.lessons("log")  # it records the new tip
    (out, _), is_from_catalogue = run(taught, ["status"])
    assert is_from_catalogue and "Recent refusals" in out


def test_status_loads_little_and_starts_few_processes(repo):
    repo.commit({"third/a.js": "a"})
    repo.learn("never edit third/")
    repo.git("push", "--no-verify")
    repo.lessons("status")
    tomorrow = {"GIT_COMMITTER_DATE": f"{int(time.time()) + 86400} +0000"}
    repo.git("commit", "-qm", "Work", "--allow-empty", "--no-verify", env=tomorrow)
    repo.git("push", "--no-verify")
    _, loaded = run_and_list_modules(repo, "status", env={"GIT_TRACE": str(repo.home / "trace")})
    assert not loaded & {WORKSPACE, "gitlessons.kinds.check", "gitlessons.hosts.host", "jsonschema_rs", "subprocess"}
    assert (repo.home / "trace").read_text().count("built-in") <= 10


def test_among_many_lessons_the_listings_are_made_ready(taught, monkeypatch):
    taught.learn("never edit third/")
    started = []
    monkeypatch.setattr(os, "environ", taught.env)
    monkeypatch.setattr(later, "go_on", lambda _, job: started.append(job))
    clone = open_clone(str(taught.path))
    readiness.get_ready(clone)
    assert not started
    monkeypatch.setattr(readiness, "MANY", 2)
    readiness.get_ready(clone)
    assert started == [later.MERGED] and run(taught, ["list"])[1]


def with_many_lessons(repo):
    """As far as a count of the files can tell."""
    repo.write({f".lessons/active/{number}.txt": "" for number in range(readiness.MANY)})


@pytest.mark.parametrize("args", [["propose", "never use wget"], ["retire", "use-pnpm", "--yes"]], ids=" ".join)
def test_among_many_lessons_a_change_leaves_the_listings_ready(taught, args):
    with_many_lessons(taught)
    before = taught.lessons("list").out
    shutil.rmtree(taught.path / ".git/lessons/snapshots")
    taught.typed(*args)
    until((taught.path / ".git/lessons/snapshots/main.with-branches.origin").exists)
    (out, _), is_from_catalogue = run(taught, ["list"])
    assert is_from_catalogue and out != before


def test_making_the_listings_ready_brings_no_deleted_state_back(taught):
    with_many_lessons(taught)
    clone = open_clone(str(taught.path))
    for inner in Path(clone.state()).iterdir():
        shutil.rmtree(inner) if inner.is_dir() else inner.unlink()
    taught.run(*workers.command("cli.readiness", *clone))
    assert not os.listdir(clone.state())


def test_help_loads_nothing_of_the_lessons(repo):
    assert run(repo, ["-h"])[1]


def edit_in_place(repo):
    with repo.file_of(repo.ids["npm"]).open("r+") as file:
        text = file.read().replace("level: block", "level: ask  ")
        file.seek(0)
        file.write(text)


def propose_on_another_branch(repo):
    """With git's plumbing, so that only a ref moves."""
    blob = repo.git("hash-object", "-w", "--stdin", stdin='rule: "Think twice"\n').out.strip()
    index = {"GIT_INDEX_FILE": str(repo.home / "index")}
    repo.git("read-tree", "HEAD", env=index)
    repo.git("update-index", "--add", "--cacheinfo", f"100644,{blob},.lessons/proposed/a.yaml", env=index)
    commit = repo.git("commit-tree", "-p", "HEAD", "-m", "Propose", repo.git("write-tree", env=index).out.strip())
    repo.git("update-ref", "refs/remotes/origin/team/idea", commit.out.strip())


def leave_unused_for_long(repo):
    with counts.editing(open_clone(str(repo.path))) as counted:
        counted.of(repo.ids["npm"])["stirred"] = [0, 0]
        counted.data["turns"] = 1000


def other_key(repo):
    repo.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "new@example.com", "-f", repo.home / "new")
    return (repo.home / "new.pub").read_text()


CHANGES = {
    "a private proposal": (["list"], lambda repo: repo.propose("never use wget")),
    "a draft by hand": (["list", "--json"], lambda repo: repo.write({".lessons/proposed/a.yaml": "rule: Think\n"})),
    "an edit of the same size": (["show", "use-pnpm"], edit_in_place),
    "a fetched branch": (["list"], propose_on_another_branch),
    "a decision": ([], lambda repo: repo.typed("retire", "use-pnpm", "--yes")),
    "a tightening": (["list"], lambda repo: repo.lessons("tighten", "ask-before", "--level", "block")),
    "a loosening": (["list"], lambda repo: repo.typed("relax", "use-pnpm", "--cap", "ask", "--yes")),
    "a suspension": (["list"], lambda repo: repo.typed("allow", "use-pnpm", "--for", "1h", "--yes")),
    "a refusal": (["status"], lambda repo: repo.shell("npm ci")),
    "its own refusal": (["show", "use-pnpm", "--json"], lambda repo: repo.shell("npm ci")),
    "dormancy": ([], leave_unused_for_long),
    "a git hook": ([], lambda repo: (repo.path / ".git/hooks/pre-push").chmod(0o644)),
    "a setting": (["status"], lambda repo: repo.git("config", "--global", "lessons.askWithoutModel", "false")),
    "an agent's settings": (
        ["status"],
        lambda repo: (repo.home / ".claude/settings.json").write_text('{"disableAllHooks": true}'),
    ),
    "a damaged state file": (["list"], lambda repo: (repo.path / ".git/lessons/tightened.json").write_text("{")),
    "a deleted record": (["list"], lambda repo: (repo.path / ".git/lessons/decided.json").unlink()),
    "a damaged record": (["list"], lambda repo: (repo.path / ".git/lessons/seen.json").write_text("{")),
    "another default branch": (["list"], lambda repo: repo.git("config", "lessons.defaultBranch", "none")),
    "a request": ([], lambda repo: repo.write({".lessons/proposed/new.pub": other_key(repo)})),
    "personal lessons": (
        ["list"],
        lambda repo: (repo.typed("init", "--global", "--key", repo.key, "--yes"), repo.propose("Think", "--global")),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_a_listing_follows(mixed, change):
    (mixed.home / ".claude").mkdir(exist_ok=True)
    mixed.ids = {"npm": next(id_ for id_, row in mixed.listed().items() if "pnpm" in row["rule"])}
    assert_shows(mixed, *CHANGES[change])


@pytest.mark.slow
def test_a_listing_follows_files_and_programs_that_come_and_go(repo):
    repo.commit({"third/a.js": "a"})
    lesson = repo.learn("never edit third/")
    assert_shows(repo, ["list"], lambda repo: repo.git("rm", "-rq", "third"))
    repo.git("commit", "-qm", "Drop it", "--no-verify")
    assert json.loads(repo.lessons("show", lesson, "--json").out)["stale_paths"] == ["third/"]
    assert_shows(repo, ["list"], lambda repo: repo.write({"third/b.js": "b"}))

    lesson = repo.propose("never run `frobnicate --all`")
    repo.write({".venv/bin/other": ""})
    assert_shows(repo, ["show", lesson], lambda repo: (repo.path / ".venv/bin/frobnicate").touch(0o755))


@pytest.mark.slow
def test_a_listing_follows_a_yes_in_chat(repo):
    chat = Chat(repo)
    chat.say("No! Never use yarn here, use pnpm.")
    assert_shows(repo, ["list"], lambda _: chat.say("yes"))
    assert " kept " in repo.lessons("list").out


@pytest.mark.slow
def test_a_partial_clone_lists_another_branchs_proposal_once_it_can_be_fetched(repo):
    propose_on_another_branch(repo)
    repo.git("push", "--no-verify", "origin", "origin/team/idea:refs/heads/idea")
    repo.at(repo.remote).git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", f"file://{repo.remote}", repo.home / "partial")
    partial = repo.at(repo.home / "partial")
    away = repo.remote.rename(repo.home / "away")
    assert not any("Think twice" in partial.lessons("list").out for _ in range(2))
    away.rename(repo.remote)
    assert "Think twice" in partial.lessons("list").out


@pytest.mark.slow
def test_a_deleted_personal_lesson_is_on_no_repositorys_page(repo):
    repo.typed("init", "--global", "--key", repo.key, "--yes")
    lesson = repo.propose("never use wget", "--global")
    repo.typed("approve", "--global", lesson, "--yes")
    page = Path(repo.lessons("web", "--no-open").out.strip())
    assert "wget" in page.read_text()
    repo.typed("delete", "--global", lesson, "--yes")
    assert not page.exists()


@pytest.mark.slow
def test_where_only_personal_lessons_hold_their_refusals_and_suspensions_are_shown(repo):
    repo.typed("init", "--global", "--key", repo.key, "--yes")
    lesson = repo.propose("never use wget", "--global")
    repo.typed("approve", "--global", lesson, "--yes")
    repo.git("init", "-q", repo.home / "plain")
    plain = repo.at(repo.home / "plain")
    assert plain.shell("wget a").decision == "deny"
    plain.typed("allow", lesson, "--for", "1h", "--yes")
    for args in (["status"], ["show", lesson]):
        shown = plain.lessons(*args).out
        assert "runs `wget a`" in shown and "suspended" in shown.lower()
    assert "suspended" not in repo.lessons("show", lesson).out.lower()


@pytest.mark.slow
def test_a_personal_lessons_catches_are_counted_in_the_project_and_erased_with_it(repo):
    repo.typed("init", "--global", "--key", repo.key, "--yes")
    lesson = repo.propose("never use wget", "--global")
    repo.typed("approve", "--global", lesson, "--yes")
    assert repo.shell("wget a").decision == "deny"
    assert [(each["id"], each["caught"]) for each in json.loads(repo.lessons("stats", "--json").out)] == [(lesson, 1)]
    assert "run git lessons stats there" in repo.lessons("stats", "--global").err
    repo.typed("delete", "--global", lesson, "--yes")
    assert not [path for path in repo.path.glob(".git/lessons/refused*/*") if b"wget" in path.read_bytes()]


def test_among_many_lessons_status_counts_them(repo):
    repo.write({f".lessons/proposed/{n}.yaml": f"id: k{n:07}\nrule: Think {n}\nchecks: []\n" for n in range(25)})
    assert "And 5 more" in repo.lessons("status").out
    repo.git("switch", "-qc", "idea")
    repo.typed("approve", *(f"k{n:07}" for n in range(25)), "--yes", "--keep-all")
    repo.git("switch", "-q", "main")
    shown = repo.lessons("status").out
    assert "25 lessons: 25 remind" in shown and "Decisions on 25 lessons" in shown and shown.count("\n") < 12
    assert repo.lessons().out.count("git lessons show") == 25


def test_a_refusal_ages(taught, monkeypatch, capsys):
    taught.shell("npm ci")
    monkeypatch.chdir(taught.path)
    monkeypatch.setattr(os, "environ", taught.env)
    monkeypatch.setattr("sys.argv", ["git-lessons", "status"])
    now = time.time()
    for delay, words in [(0, "just now"), (1, "just now"), (70, "1 minute ago"), (130, "2 minutes ago")]:
        monkeypatch.setattr(time, "time", lambda delay=delay: now + delay)
        assert run_program() == 0 and words in capsys.readouterr().out


def test_deleting_a_lesson_leaves_no_listing_of_it(taught):
    catalogued(taught, ["list"])
    taught.typed("delete", "use-pnpm", "--yes")
    assert not [
        path for path in taught.path.glob(".git/lessons/*/*") if path.is_file() and b"pnpm" in path.read_bytes()
    ]


@pytest.mark.parametrize(
    "damage", [lambda _: b"{}", lambda text: text[:-9], lambda text: text.replace(b"pnpm", b"yarn")]
)
def test_a_damaged_catalogue_is_made_anew(taught, damage):
    before = catalogued(taught, ["list"])
    file = taught.path / ".git/lessons/snapshots/main.with-branches"
    file.write_bytes(damage(file.read_bytes()))
    assert run(taught, ["list"]) == (before, False)


@pytest.mark.slow
def test_a_card_follows_a_program_that_is_made_executable(repo):
    lesson = repo.propose("never run `frobnicate --all`")
    repo.write({".venv/bin/frobnicate": ""})
    assert_shows(repo, ["show", lesson], lambda repo: (repo.path / ".venv/bin/frobnicate").chmod(0o755))


@pytest.mark.slow
def test_a_listing_follows_a_folder_of_drafts_that_is_a_link(taught):
    (drafts := taught.home / "drafts").mkdir()
    (taught.path / ".lessons/proposed").symlink_to(drafts)
    assert_shows(taught, ["list"], lambda _: (drafts / "a.yaml").write_text("rule: Think\n"))


@pytest.mark.slow
def test_a_listing_follows_another_work_tree_that_is_deleted(taught):
    taught.git("checkout", "-qb", "idea")
    taught.learn("never use wget")
    taught.git("checkout", "-q", "main")
    taught.git("worktree", "add", "-q", taught.home / "other", "idea")
    assert_shows(taught, ["status"], lambda repo: shutil.rmtree(repo.home / "other"))


@pytest.mark.slow
def test_personal_lessons_are_followed_and_no_deleted_lesson_leaves_a_listing(taught):
    def copies(word):
        states = [taught.path / ".git/lessons", taught.home / ".gitlessons/.git/lessons"]
        files = [path for state in states for path in state.glob("*/*") if path.is_file()]
        return [path for path in files if word in path.read_bytes()]

    taught.typed("init", "--global", "--key", taught.key, "--yes")
    assert_shows(taught, ["list"], lambda repo: repo.propose("never use wget", "--global"))
    assert_shows(taught, ["list"], lambda repo: repo.typed("approve", "--global", "never-use-wget", "--yes"))
    for word, *arguments in [(b"pnpm", "use-pnpm"), (b"wget", "never-use-wget", "--global")]:
        catalogued(taught, ["list"])
        taught.typed("delete", *arguments, "--yes")
        assert not copies(word)


@pytest.mark.slow
def test_a_listing_follows_a_decision_that_history_has_and_the_tree_has_not(taught):
    taught.git("push", "--no-verify")
    taught.git("clone", "-q", taught.remote, taught.home / "other")
    other = taught.at(taught.home / "other")
    taught.learn("never use wget")
    taught.git("revert", "--no-commit", "HEAD")
    taught.git("commit", "-qm", "Undo", "--no-verify")
    taught.git("push", "--no-verify")
    assert_shows(other, ["list"], lambda repo: repo.git("fetch"))


def test_a_file_whose_time_is_in_whole_seconds_must_be_older(monkeypatch):
    second = time.time_ns() // 10**9 * 10**9
    with monkeypatch.context() as faked:
        faked.setattr(os, "stat", lambda path: SimpleNamespace(st_ctime_ns=int(path), st_ino=1, st_size=1))
        stamps = [joint_stamp([str(at)]) for at in (second - 3 * 10**9, second - 10**9 - 1, second)]
    assert list(map(bool, stamps)) == [True, True, False]


@pytest.mark.parametrize("args", LISTINGS, ids=" ".join)
def test_reading_the_lessons_loads_nothing_that_only_deciding_needs(taught, args):
    taught.lessons(*args)
    shutil.rmtree(taught.path / ".git/lessons/snapshots")
    _, loaded = run_and_list_modules(taught, *args)
    assert WORKSPACE in loaded
    assert not loaded & {"gitlessons.decisions.steps", "gitlessons.llm.models", "difflib", "secrets", "yaml"}


def test_a_pushed_commit_that_leaves_the_lessons_alone_has_none_read_again(taught):
    taught.git("push", "--no-verify")
    before = taught.lessons("list").out
    taught.commit({"a.txt": "a"}, "--no-verify")
    taught.git("push", "--no-verify")
    shutil.rmtree(taught.path / ".git/lessons/snapshots")
    traced = taught.lessons("list", env={"GIT_TRACE": str(taught.home / "trace")})
    assert traced.out == before and "ls-tree" not in (taught.home / "trace").read_text()
