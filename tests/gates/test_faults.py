"""Many hooks at once, kills, a full disk, spoiled state and input past the limits."""

import itertools
import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.chat import Chat, data
from tests.support.sandbox import AGENT, copy_of

# Kills each program of ours just before its Nth change to a file.
KILLER = """import os, sys
count = 0
def audit(event, args):
    global count
    if event in ("os.rename", "os.remove") or (event == "open" and args[1] in ("a", "w")):
        count += 1
        if count == int(os.environ["KILL_AT"]):
            os.kill(os.getpid(), 9)
sys.addaudithook(audit)
"""


def call(command, **fields):
    return json.dumps(
        {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}} | fields
    )


def caught(repo):
    return sum(row["caught"] for row in data(repo, "stats"))


def test_thirty_two_hooks_at_once_across_work_trees_while_head_moves(taught):
    for name in "abc":
        taught.git("worktree", "add", "-q", "-b", name, f"../{name}")
    trees = [taught, *(taught.at(taught.path.parent / name) for name in "abc")]
    assert all(tree.shell("ls") == {} for tree in trees)

    def verdicts(number):
        tree = trees[number % 4]
        return [tree.shell(command, session_id=f"s{number % 8}").decision for command in ("npm ci", "pnpm i")]

    with ThreadPoolExecutor(32) as pool:
        answers = [pool.submit(verdicts, number) for number in range(32)]
        for move in itertools.takewhile(lambda _: not all(each.done() for each in answers), itertools.count()):
            trees[move % 4].git("commit", "-q", "--allow-empty", "--no-verify", "-m", "Work")
            trees[1].git("checkout", "-q", "--detach", ("origin/main~2", "main")[move % 2])
    assert [each.result() for each in answers] == [["deny", None]] * 32 and caught(taught) == 32


@pytest.mark.slow
@pytest.mark.parametrize("what", ["hook", "approve"])
def test_a_kill_before_any_write_of_our_own_loses_nothing(taught, tmp_path_factory, what):
    lesson, before = taught.propose("never use yarn"), taught.levels()
    taught.write({taught.home / "killer/sitecustomize.py": KILLER})
    for step in itertools.count(1, 1 if what == "hook" else 4):
        repo = copy_of(taught, tmp_path_factory.mktemp("kill"))
        env = {"PYTHONPATH": str(repo.home / "killer"), "KILL_AT": str(step)}
        if what == "hook":
            result = repo.run("git-lessons-hook", "claude", stdin=call("npm ci"), env=env | AGENT, code=None)
        else:
            result = repo.typed("approve", lesson, "--yes", "--keep-all", env=env, code=None)
        listed = repo.lessons("list", "--json")
        statuses = {row["id"]: row["status"] for row in json.loads(listed.out)}
        assert statuses.pop(lesson) in ("proposed", "active") and statuses == dict.fromkeys(before, "active")
        assert listed.err == repo.status() == "" and repo.shell("npm ci").decision == "deny"
        if result.code == 0:
            break
    assert step > 3


def test_on_a_full_disk_verdicts_stand_and_a_proposal_is_refused_whole(taught):
    fill = "cp -a .git/lessons $HOME/state && mount -t tmpfs -o size=300k none .git/lessons"
    fill += ' && cp -a $HOME/state/. .git/lessons && { cat /dev/zero > .git/lessons/fill; } 2>/dev/null; "$@"'
    if taught.run("unshare", "-rm", "mount", "-t", "tmpfs", "none", taught.home, code=None).code:
        pytest.skip("there is no right to mount a small file system")

    def when_full(*argv, **options):
        return taught.run("unshare", "-rm", "sh", "-c", fill, "sh", *argv, **options)

    assert '"deny"' in when_full("git-lessons-hook", "claude", stdin=call("npm ci")).out
    assert when_full("git-lessons-hook", "claude", stdin=call("ls")).out == ""
    assert "No space left" in when_full("git", "lessons", "propose", "Think", code=3).err
    assert "never push to main" in when_full("git", "lessons", "list").out
    taught.write({"vendor/lib.js": "changed"})
    assert "commit refused" in when_full("git", "commit", "-am", "Work", code=1).err


def test_truncated_or_deleted_state_is_rebuilt_with_a_notice_of_what_was_lost(taught):
    taught.lessons("tighten", taught.ids["vendor"], "--path", "dist/")
    taught.shell("npm ci")
    for path in (taught.path / ".git/lessons").rglob("*.json*"):
        path.write_text(path.read_text()[:-20])
    assert taught.shell("npm ci").decision == "deny"
    assert "with it went local tightenings" in taught.hook("SessionStart-startup")["systemMessage"]
    taught.run("rm", "-r", ".git/lessons")
    assert taught.shell("npm ci").decision == "deny"
    notice = taught.lessons("list").err
    assert "was deleted, and with it went private proposals" in notice
    os.remove(notice.split()[-1])
    assert taught.lessons("list").err == ""


@pytest.mark.parametrize("layout", ["this", "another"])
def test_a_snapshot_of_another_version_of_the_program_is_made_anew(taught, layout):
    for _ in range(2):
        time.sleep(0.05)
        taught.shell("ls")
    (path,) = (taught.path / ".git/lessons/snapshots").iterdir()
    head, _, rest = path.read_text().partition("\n")
    settings, origin, *of_the_rest = json.loads(head)
    old = [[[], ["a notice of then"], *settings[2:]], [*origin[:-1], "0.0.1"], *of_the_rest]
    path.write_text(json.dumps(old if layout == "this" else {"format": 1, "data": {}}) + "\n" + rest)
    assert "systemMessage" not in taught.hook("SessionStart-startup") and taught.shell("npm ci").decision == "deny"


def test_a_moved_ref_keeps_the_snapshot_only_if_no_lesson_changed_on_the_way(taught):
    taught.git("clone", "-q", taught.remote, "../second")
    second = taught.at(taught.path.parent / "second")
    taught.learn("never use yarn")
    taught.git("push", "-q", "--no-verify", "origin", "HEAD:topic")
    for args, decision in ((["fetch"], None), (["checkout", "topic"], "deny"), (["checkout", "main"], None)):
        time.sleep(0.05)
        second.shell("ls")
        second.git(*args)
        assert second.shell("yarn").decision == decision
    taught.git("push", "-q", "--no-verify")
    second.git("fetch")
    second.lessons("list")
    taught.git("push", "-qf", "--no-verify", "origin", "HEAD~:main")
    second.git("fetch")
    assert second.shell("yarn").decision == "deny"


def test_a_copy_of_a_clone_has_lessons_of_its_own(taught):
    time.sleep(0.05)
    taught.shell("ls")
    copy = taught.at(shutil.copytree(taught.path, taught.path.parent / "copy"))
    copy.lessons("tighten", taught.ids["vendor"], "--path", "dist/")
    assert [each.tool_write("dist/a", "").decision for each in (taught, copy)] == [None, "deny"]


def test_one_deleted_state_file_is_named_until_the_person_ends_the_notice(taught):
    taught.lessons("tighten", taught.ids["vendor"], "--path", "dist/")
    (taught.path / ".git/lessons/tightened.json").unlink()
    for _ in range(2):
        time.sleep(0.05)
        notice = taught.hook("SessionStart-startup")["systemMessage"]
    assert "with it went local tightenings" in notice
    os.remove(notice.split()[-1])
    assert "systemMessage" not in taught.hook("SessionStart-startup")


def test_the_notice_names_nothing_as_lost_that_is_still_there(taught):
    taught.propose("never use sudo")
    (taught.path / ".git/lessons/seen.json").unlink()
    notice = taught.lessons("list").err
    assert "seen.json was damaged or deleted" in notice and "private proposals" not in notice


def test_a_cut_or_deleted_log_counts_nothing_twice_and_misses_nothing_new(taught):
    log, chat = taught.path / ".git/lessons/counts.log", Chat(taught)
    for _ in range(2):
        chat.attempt("npm ci")
    chat.say("Hello.")
    log.write_bytes(log.read_bytes()[:-5])
    assert caught(taught) == 2
    log.unlink()
    for _ in range(3):
        chat.attempt("npm ci")
    assert caught(taught) == 5


def test_a_payload_of_fifty_megabytes_is_put_to_the_person_under_a_memory_cap(taught):
    capped = ["sh", "-c", "ulimit -v 200000; exec git-lessons-hook claude"]
    huge = "x" * 50_000_000
    assert "larger than 25,000,000" in taught.run(*capped, stdin=call(huge)).out
    assert taught.run(*capped, stdin=call(huge, hook_event_name="PostToolUse")).out == ""
    assert taught.at(taught.home).run(*capped, stdin=call(huge)).out == ""


def test_huge_and_binary_files_in_a_diff_under_a_memory_cap(taught):
    capped = ["sh", "-c", "ulimit -v 400000; exec git-lessons-hook git pre-commit"]
    taught.write({"src/film.bin": b"\0console.log" * 5_000_000})
    taught.git("add", "-A")
    taught.run(*capped)
    taught.write({"src/huge.js": b"let a\n" * 5_000_000})
    taught.git("add", "-A")
    taught.run(*capped)
    taught.write({"src/huge.js": b"let a\n" * 5_000_000 + b"console.log(1)\n"})
    taught.git("add", "-A")
    assert "src/huge.js:5000001" in taught.run(*capped, code=1).err
    taught.commit(None, "--no-verify")
    taught.git("push", "-q", "--no-verify")
    taught.commit({"src/huge.js": b"let b\n" * 5_000_001 + b"console.log(1)\n"})  # that line is not new


def test_a_payload_that_cannot_be_read_asks(taught):
    for payload in ("", "{", "[]"):
        assert '"ask"' in taught.run("git-lessons-hook", "claude", stdin=payload, env=AGENT).out
    assert taught.hook("PreToolUse-bash", tool_input={}).decision == "ask"
    assert taught.hook("PreToolUse-bash", tool_name="PowerShell").decision == "ask"


def test_reading_and_enforcing_work_where_git_is_read_only(taught):
    if os.geteuid() == 0:  # permissions do not hold root, but a mount does
        mount = 'mount --bind .git .git && mount -o remount,bind,ro .git && exec "$@"'
        prefix = ["unshare", "-m", "sh", "-c", mount, "sh"]
        if taught.run(*prefix, "true", code=None).code:
            pytest.skip("running as root, with no right to mount")
    else:
        prefix = []
        taught.run("chmod", "-R", "a-w", ".git")
    payload = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "npm ci"}}

    assert "never push to main" in taught.run(*prefix, "git", "lessons").out
    assert "approve by" in taught.run(*prefix, "git", "lessons", "log").out
    assert '"deny"' in taught.run(*prefix, "git-lessons-hook", "claude", stdin=json.dumps(payload)).out
    assert str(taught.path) not in "".join(each.read_text() for each in taught.path.glob(".git/lessons/snapshots/*"))
