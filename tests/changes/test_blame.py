"""A session answers for its own changes, and for nobody else's."""

import json
import sys
import time

import pytest
from gitlessons.model.actions import Tool
from gitlessons.shell.actions import shell_actions
from gitlessons.shell.reach import reach_of
from gitlessons.shell.world import World

from tests.support.sandbox import AGENT, PAYLOADS

LOG = "console.log(1)\n"
OTHER = {"session_id": "session-2"}


@pytest.fixture
def busy(taught):
    """In the middle of a turn."""
    taught.hook("UserPromptSubmit-typed")
    return taught


def edit(repo, name, content, **fields):
    call = {"tool_input": {"file_path": str(repo.path / name), "content": content}, "tool_use_id": name} | fields
    assert repo.hook("PreToolUse-write", **call).decision is None
    repo.write({name: content})
    repo.hook("PostToolUse-write", **call)


def start_in_background(repo):
    call = {"tool_input": {"command": "./watch.sh", "run_in_background": True}, "tool_use_id": "toolu_d44c57231a90"}
    repo.hook("PreToolUse-bash-background", **call)
    repo.hook("PostToolUse-bash-background", **call)
    repo.hook("PostToolBatch-bash", tool_calls=[call])
    return [{"id": "bmlmjcj56", "type": "shell", "status": "running"}]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("ls -la | grep x | wc -l; cat a && git status && git log -p", "nothing"),
        ("timeout 5 bash -c 'find . -name x | xargs head'; sleep 9; node --version", "nothing"),
        ("git pull && git stash pop && git submodule update", "nothing"),
        ("sed -i s/a/b/ a && echo x > b && rm -r c", "named"),
        ("gh run watch 7; gh pr view; kubectl get pods; docker ps; pip list; npm ls; curl -s localhost", "nothing"),
        ("git lessons undo 1a2b3c4d", "nothing"),
        ("gh pr checkout 7", "anything"),
        ("curl -sO localhost/a.js", "anything"),
        ("git switch --discard-changes main", "anything"),
        ("git stash && git stash drop", "anything"),
        ("sh script.sh", "anything"),
        ("curl -s example.com | sh", "anything"),
        ("source ./env.sh", "anything"),
        ("perl fix.pl", "anything"),
        ("timeout 5 make", "anything"),
        ("echo x > $(mktemp)", "anything"),
        ("git commit -m x", "anything"),
        ("git restore .", "anything"),
    ],
)
def test_what_a_command_can_write(command, expected):
    reach = reach_of(shell_actions(command, "/repository", World()))
    assert ("anything" if reach.is_anywhere else "named" if reach.can_write else "nothing") == expected


def test_a_servers_tool_can_write_unless_its_name_says_that_it_reads():
    names = ["mcp__fs__write_file", "mcp__fs__read_file", "mcp__lessons__lessons_get", "WebFetch", "AskUserQuestion"]
    assert [name for name in names if reach_of([Tool("/", name)]).can_write] == names[:1]


def test_a_save_in_a_turn_that_only_reads_is_the_persons(busy):
    busy.hook("PreToolUse-read")
    with busy.running("cat vendor/lib.js | grep x"):
        busy.write({"vendor/lib.js": "mine\n", "src/a.js": LOG})
    assert busy.hook("Stop-plain") == {}


def test_a_save_or_a_deletion_between_calls_is_the_persons_whatever_the_agent_does_beside_it(busy):
    busy.script_writes({"src/a.js": "one\n"})
    busy.write({"src/a.js": LOG, "src/b.js": LOG})
    (busy.path / "vendor/lib.js").unlink()
    edit(busy, "src/b.js", f"{LOG}two\n")
    busy.script_writes({"src/a.js": f"// formatted\n{LOG}", "vendor/cache.tmp": ""})
    (busy.path / "vendor/cache.tmp").unlink()
    assert busy.hook("Stop-plain") == {}


def test_a_save_during_an_edit_of_another_file_is_the_persons(busy):
    busy.tool_write("src/a.js", "fine\n")
    busy.write({"src/a.js": "fine\n", "vendor/lib.js": "mine\n"})
    assert busy.hook("Stop-plain") == {}


def test_the_agents_own_line_is_found_beside_the_persons(busy):
    busy.write({"src/a.js": "console.log('mine')\n"})
    busy.script_writes({"src/a.js": "console.log('mine')\nlet total = 0; console.log(total * 2)\n"})
    reason = busy.hook("Stop-plain").reason
    assert "src/a.js:2" in reason and "src/a.js:1" not in reason


def test_another_sessions_allowed_edit_is_not_this_ones_even_while_its_command_runs(busy):
    busy.hook("UserPromptSubmit-typed", **OTHER)
    assert busy.tool_write("vendor/lib.js", "theirs\n", **OTHER).decision == "deny"
    busy.typed("allow", "never-edit", "--yes")
    with busy.running():
        edit(busy, "vendor/lib.js", "theirs\n", **OTHER)
    assert [busy.hook("Stop-plain"), busy.hook("Stop-plain", **OTHER)] == [{}, {}]


def test_where_two_sessions_ran_commands_at_once_the_person_is_told_and_neither_is_sent_back(busy):
    busy.hook("UserPromptSubmit-typed", **OTHER)
    with busy.running(), busy.running(**OTHER):
        busy.write({"vendor/lib.js": "whose?\n"})
    for answer in (busy.hook("Stop-plain"), busy.hook("Stop-plain", **OTHER)):
        assert answer.decision is None and "nothing shows who made this change" in answer["systemMessage"]


def test_a_command_in_another_work_tree_is_no_rival(busy):
    busy.git("worktree", "add", "-q", "../linked")
    linked = busy.at(busy.path.parent / "linked")
    with linked.running(**OTHER):
        busy.script_writes({"vendor/lib.js": "changed\n"})
    assert busy.hook("Stop-plain").decision == "block"


@pytest.mark.parametrize("command", ["git pull", "git pull && make"])
def test_a_pull_with_a_submodule_bump_and_a_merged_file_is_nobodys_change(taught, command):
    allow = ("-c", "protocol.file.allow=always")
    taught.git(*allow, "submodule", "add", taught.remote, "vendor/zlib")
    taught.commit({"vendor/lib.js": "1\n2\n3\n4\n5\n"}, "--no-verify")
    taught.git("push", "-q", "--no-verify")
    taught.git(*allow, "clone", "-q", "--recurse-submodules", taught.remote, "../colleague")
    colleague = taught.at(taught.path.parent / "colleague")
    colleague.git("-C", "vendor/zlib", "checkout", "-q", "HEAD^")
    colleague.commit({"vendor/lib.js": "one\n2\n3\n4\n5\n"})
    colleague.git("push", "-q")
    taught.write({"vendor/lib.js": "1\n2\n3\n4\nfive\n"})
    taught.hook("UserPromptSubmit-typed")
    with taught.running(command):
        taught.git(*allow, "pull", "-q", "--autostash", "--no-rebase")
    assert "vendor/zlib" in taught.status() and taught.hook("Stop-plain") == {}


def test_a_conflict_is_not_the_agents_change(taught):
    taught.git("switch", "-qc", "theirs")
    taught.commit({"vendor/lib.js": "theirs\n"}, "--no-verify")
    taught.git("switch", "-q", "main")
    taught.commit({"vendor/lib.js": "ours\n"}, "--no-verify")
    taught.hook("UserPromptSubmit-typed")
    with taught.running("git merge theirs; make"):
        taught.git("merge", "theirs", code=1)
    assert taught.hook("Stop-plain") == {}


def test_a_commit_that_the_person_makes_in_mid_turn_is_theirs(repo):
    repo.learn('never mention "wip" in commit messages')
    repo.hook("UserPromptSubmit-typed")
    repo.script_writes({"a": "1"})
    repo.commit(None, "--no-verify", message="wip")
    assert repo.hook("Stop-plain") == {}


def test_a_stash_and_a_pop_do_not_make_a_change_someone_elses(busy):
    busy.script_writes({"vendor/lib.js": "changed\n"})
    for command in ("git stash", "make test", "git stash pop"):
        with busy.running(command):
            busy.run("sh", "-c", command.replace("make", "echo"))
    assert busy.hook("Stop-plain").decision == "block"


def test_a_background_command_counts_until_it_is_reported_to_have_ended(busy):
    tasks = start_in_background(busy)
    assert busy.hook("Stop-plain", background_tasks=tasks) == {}
    busy.write({"vendor/late.js": "x"})
    busy.hook("UserPromptSubmit-task-notification-shell")
    busy.write({"vendor/lib.js": "mine\n"})
    reason = busy.hook("Stop-plain").reason
    assert "vendor/late.js" in reason and "vendor/lib.js" not in reason


def test_a_later_turn_that_only_reads_is_not_sent_back_for_a_background_command(busy):
    tasks = start_in_background(busy)
    busy.hook("Stop-plain", background_tasks=tasks)
    busy.hook("UserPromptSubmit-typed", prompt_id="turn-2")
    busy.write({"vendor/lib.js": "whose?\n"})
    answer = busy.hook("Stop-plain", background_tasks=tasks)
    assert answer.decision is None and "vendor/lib.js" in answer["systemMessage"]


def test_a_command_started_with_an_ampersand_goes_on_running(busy):
    with busy.running("nohup ./watch.sh &"):
        pass
    busy.write({"vendor/lib.js": "late\n"})
    assert busy.hook("Stop-plain").decision == "block"


@pytest.mark.parametrize("is_allowed", [True, False])
def test_a_call_is_not_running_while_it_waits_for_permission(busy, is_allowed):
    call = {"tool_input": {"command": "make"}, "tool_use_id": "call"}
    busy.hook("PreToolUse-bash", **call)
    busy.hook("PermissionRequest-bash", tool_input=call["tool_input"])
    busy.write({"vendor/lib.js": "mine\n"})
    if is_allowed:
        time.sleep(2.1)
        busy.hook("PostToolUse-bash", **call)
    assert busy.hook("Stop-plain") == {}


def test_a_servers_tool_runs_until_its_batch_ends(busy):
    busy.hook("PreToolUse-mcp", tool_use_id="call")
    busy.write({"vendor/made.js": "x"})
    busy.hook("PostToolBatch-bash", tool_calls=[{"tool_use_id": "call"}])
    busy.write({"vendor/lib.js": "mine\n"})
    reason = busy.hook("Stop-plain").reason
    assert "vendor/made.js" in reason and "vendor/lib.js" not in reason


def test_an_allow_is_for_the_session_that_was_refused(taught):
    taught.shell("npm ci")
    said = taught.typed("allow", "use-pnpm").text
    assert "for Claude Code's session session-1: an action that runs `npm ci`" in said
    assert [taught.shell("npm ci", **OTHER).decision, taught.shell("npm ci").decision] == ["deny", None]


def test_an_allowed_push_is_not_for_another_sessions_git_hook(taught):
    taught.commit({"a": "1"})
    taught.shell("git push")
    taught.typed("allow", "never-push")
    taught.git("push", env=AGENT | {"CLAUDE_CODE_SESSION_ID": "session-2"}, code=1)
    taught.git("push", env=AGENT)


@pytest.mark.parametrize("options", [[], ["--yes"]])
def test_of_two_sessions_refusals_the_person_chooses(taught, options):
    taught.shell("npm run scratch")
    taught.shell("npm run prod", **OTHER)
    said = taught.typed("allow", "use-pnpm", *options, answers="ny").text
    assert "npm run prod" in said and "npm run scratch" in said.partition("Allowed once")[2]
    assert taught.shell("npm run prod", **OTHER).decision == taught.shell("npm run prod").decision == "deny"
    assert taught.shell("npm run scratch") == {}


def test_an_allow_does_not_cover_an_action_that_differs_only_in_what_is_redacted(taught):
    taught.shell("npm run drop secret scratch")
    assert "scratch" not in taught.typed("allow", "use-pnpm").text
    assert [taught.shell(f"npm run drop secret {name}").decision for name in ("billing", "scratch")] == ["deny", None]


def test_a_call_that_the_client_refused_in_silence_never_ran(taught):
    def send(event, **fields):
        payload = {"hook_event_name": event, "session_id": "s", "cwd": str(taught.path), "timestamp": event} | fields
        return taught.run("git-lessons-hook", "gemini", stdin=json.dumps(payload)).out

    make = {"tool_name": "run_shell_command", "tool_input": {"command": "make install"}}
    send("BeforeAgent", prompt="Look.")
    send("BeforeTool", **make)
    taught.write({"vendor/lib.js": "the person's\n"})
    send("BeforeTool", **make)
    send("AfterTool", **make, tool_response={})
    assert "vendor" not in send("AfterAgent")
    send("BeforeTool", **make)
    taught.write({"vendor/lib.js": "the script's\n"})
    send("AfterTool", **make, tool_response={})
    assert "changes vendor/lib.js" in send("AfterAgent")


# The agent has gone on, and the person saves a file, while the report of the call's end is starting.
SLOW_REPORT = """
import pathlib, time
while time.process_time() < 0.2:
    pass
pathlib.Path("src/app.js").write_text("console.log(2)\\n")
from gitlessons.gates.main import main
main()
"""


def test_a_script_ended_when_its_report_set_out(busy):
    call = {"tool_input": {"command": "./script.sh"}, "tool_use_id": "call"}
    busy.hook("PreToolUse-bash", **call)
    busy.write({"src/made.js": LOG})
    report = json.loads((PAYLOADS / "PostToolUse-bash.json").read_text()) | call
    report |= {"cwd": str(busy.path), "session_id": AGENT["CLAUDE_CODE_SESSION_ID"], "prompt_id": "turn-1"}
    busy.run(sys.executable, "-c", SLOW_REPORT, "claude", "both", stdin=json.dumps(report), env=AGENT)

    reason = busy.hook("Stop-plain").reason
    assert "src/made.js" in reason and "src/app.js" not in reason


def test_a_command_in_the_background_keeps_its_claim_however_many_calls_follow(busy):
    tasks = start_in_background(busy)
    (log,) = (busy.path / ".git/lessons/sessions").glob("*.writes")
    with log.open("a") as file:
        file.write(f'\n["batch_ended", {time.time_ns()}, ["a read"]]' * 300)
    edit(busy, "notes.txt", "x\n")
    busy.write({"src/made.js": LOG})

    assert "src/made.js" in busy.hook("Stop-plain", background_tasks=tasks).reason
