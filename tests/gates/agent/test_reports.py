"""Claude Code does not wait for the report of a call's end, so reports come late and in any order."""

import json
import os
import time

import pytest
from gitlessons.gates.agent import reports
from gitlessons.gates.agent.dispatch import answer_to
from gitlessons.hosts.host import host_named
from gitlessons.install.hook_entries import HookEntries
from gitlessons.state import write_calls
from gitlessons.state.clone import enclosing

from tests.support.real_client import run, shell
from tests.support.sandbox import BIN, copy_of
from tests.support.tools import needs_npm

CLAUDE = host_named("claude")
REJECTED = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"


class Client:
    """Plays events to the hook, in this process. Time passes only while the hook waits."""

    def __init__(self, repo):
        self.repo, self.waited, self.while_waiting = repo, 0.0, []
        self.at = {}  # what happens once it has waited so many seconds
        self.entry = "claude both"

    def time(self):
        return 1000 + self.waited

    def sleep(self, _):
        self.waited += 0.25
        self.at.pop(self.waited, lambda: None)()
        while self.while_waiting:
            self.while_waiting.pop(0)()

    def send(self, name, **fields):
        payload = {"hook_event_name": name, "session_id": "s", "prompt_id": "t", "cwd": str(self.repo.path)}
        return answer_to(CLAUDE.read_event(payload | fields), time.time(), self.entry)

    def shell(self, name, command, call="", **fields):
        return self.send(name, tool_name="Bash", tool_input={"command": command}, tool_use_id=call or command, **fields)

    def before(self, command, **fields):
        return self.shell("PreToolUse", command, **fields)

    def after(self, command, **fields):
        return self.shell("PostToolUse", command, **{"tool_response": {"stdout": "1 passed"}} | fields)

    def asking(self, command):
        self.send("PermissionRequest", tool_name="Bash", tool_input={"command": command})

    def batch(self, call, response="fine"):
        return self.send("PostToolBatch", tool_calls=[{"tool_use_id": call, "tool_response": response}])

    def calls(self):
        return write_calls.of_session(next(enclosing(str(self.repo.path))), "s")


@pytest.fixture(scope="module")
def template(founded_template, tmp_path_factory):
    repo = copy_of(founded_template, tmp_path_factory.mktemp("reports"))
    repo.ids = [
        repo.propose("Run pytest before committing"),
        repo.propose("Run `make lint` before `git tag`"),
        repo.propose("ask before editing vendor/", "--path", "vendor/**", "--level", "ask"),
    ]
    repo.typed("approve", *repo.ids, "--yes", "--keep-all")
    repo.write({"a": "1"})
    return repo


@pytest.fixture
def client(template, tmp_path, monkeypatch):
    client = Client(copy_of(template, tmp_path))
    monkeypatch.setattr(os, "environ", dict(client.repo.env))
    monkeypatch.setattr(reports, "time", client)
    client.send("UserPromptSubmit", prompt="Go on.")
    return client


def test_the_host_waits_for_one_hook_around_a_call():
    entries = HookEntries(CLAUDE)
    awaited = [event for event in CLAUDE.moments if not entries.group(event)["hooks"][0].get("async")]
    assert awaited == ["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "Interrupt", "Stop"]


def test_ordinary_calls_wait_for_no_report(client):
    for command in ("./script.sh", "echo 2 > a", "ls"):
        client.before(command)
    client.send("Stop")
    assert not client.waited


@pytest.mark.parametrize("batch_first", [False, True])
def test_a_commit_waits_for_the_result_of_the_tests(client, batch_first):
    client.before("pytest")
    if batch_first:
        client.batch("pytest")
    client.while_waiting.append(lambda: client.after("pytest"))
    assert not client.before("git commit -am Fix").verdict
    assert client.waited < reports.PATIENCE


def test_a_report_that_came_in_time_causes_no_wait(client):
    client.before("pytest")
    client.after("pytest")
    assert not client.before("git commit -am Fix").verdict and not client.waited


@pytest.mark.parametrize("earlier", ["pytest", "echo 2 > vendor/lib.js"])
def test_what_only_looks_waits_for_no_report(client, earlier):
    client.before(earlier)
    client.send("PreToolUse", tool_name="Read", tool_input={"file_path": str(client.repo.path / "a")})
    client.send("PreToolUse", tool_name="Grep", tool_input={"pattern": "x"})
    for command in ("ls", "git status && git diff | head", "rg x"):
        client.before(command)
    assert not client.waited


def test_what_changes_no_file_waits_if_a_lesson_requires_a_run_before_it(client):
    assert client.before("git tag v1").verdict == "block"
    client.before("make lint")
    client.while_waiting.append(lambda: client.after("make lint"))
    assert not client.before("git tag v1").verdict


def test_the_same_tests_are_run_again_at_once(client):
    for call in "123":
        client.before("pytest -q 2>&1 | tail -5", call=call)
    assert not client.waited


@pytest.mark.parametrize(("command", "is_asked"), [("pytest", True), ("echo 2 > a && pytest", False)])
def test_a_second_run_waits_if_the_first_may_have_been_declined_or_did_more(client, command, is_asked):
    client.before(command, call="1")
    if is_asked:
        client.asking(command)
    client.before(command, call="2")
    assert client.waited


@pytest.mark.parametrize(("entries", "waits"), [(["claude"], False), (["claude both", "claude"], True)])
def test_no_report_is_late_where_only_older_entries_call_us(client, entries, waits):
    for client.entry in entries:
        client.send("UserPromptSubmit", prompt="Go on.", session_id="old")
    client.before("pytest", session_id="old")
    assert client.before("git commit -am Fix", session_id="old").verdict == "block"
    assert bool(client.waited) == waits


def test_an_edit_waits_so_that_it_is_not_taken_for_tested(client):
    client.before("pytest")
    client.while_waiting.append(lambda: client.after("pytest"))
    client.before("echo 2 > a")
    client.repo.write({"a": "2"})
    assert client.before("git commit -am Fix").verdict == "block"


def test_a_call_that_never_reports_is_waited_for_once(client):
    client.before("pytest")
    assert client.before("git commit -am Fix").verdict == "block"
    client.before("ls")
    client.send("Stop")
    assert client.waited == reports.PATIENCE


def transcript_with(folder, call, text, is_error=False, subagent=""):
    """The fields by which an event names it."""
    path = folder / (f"s/subagents/agent-{subagent}.jsonl" if subagent else "s.jsonl")
    blocks = [
        {"type": "tool_use", "id": call},
        {"type": "tool_result", "tool_use_id": call, "content": text, "is_error": is_error},
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps({"message": {"content": [block]}}) + "\n" for block in blocks))
    return {"transcript_path": str(folder / "s.jsonl")} | ({"agent_id": subagent} if subagent else {})


@pytest.mark.parametrize("subagent", ["", "one"])
@pytest.mark.parametrize("thinking", [0, 3])
def test_a_late_report_is_waited_for_if_the_transcript_shows_that_the_call_ran(client, tmp_path, subagent, thinking):
    fields = transcript_with(tmp_path, "pytest", "1 passed", subagent=subagent)
    client.before("pytest", **fields)
    client.batch("pytest")
    client.waited = thinking
    client.before("ls", **fields)
    assert client.waited == thinking

    client.at[6] = lambda: client.after("pytest", **fields)
    assert not client.before("git commit -am Fix", **fields).verdict
    assert client.waited == 6


@pytest.mark.parametrize(
    ("text", "seconds"), [("Permission to use Bash has been denied.", 2), (REJECTED, 2), ("Exit code 1\n1 failed", 10)]
)
def test_a_report_that_never_comes_is_waited_for_longer_only_if_the_call_ran(client, tmp_path, text, seconds):
    fields = transcript_with(tmp_path, "pytest", text, is_error=True)
    client.before("pytest", **fields)
    for _ in range(2):
        assert client.before("git commit -am Fix", **fields).verdict == "block"
    assert client.waited == seconds


LATE_HOOK = f"""#!/bin/sh
payload=$(cat)
case $payload in *'"PostToolUse"'*pytest*) sleep 5 ;; esac
printf %s "$payload" | {BIN}/git-lessons-hook "$@"
"""


@pytest.mark.slow
@needs_npm("claude")
def test_the_real_clients_commit_passes_though_the_report_of_the_tests_starts_late(template, tmp_path):
    repo, programs = copy_of(template, tmp_path), tmp_path / "programs"
    programs.mkdir()
    for name, text in {"git-lessons-hook": LATE_HOOK, "pytest": "#!/bin/sh\necho 1 passed\n"}.items():
        (programs / name).write_text(text)
        (programs / name).chmod(0o755)

    steps = [shell("pytest"), shell("git add a && git commit -m Tested")]
    run("claude", repo.path, "Go on.", steps, [programs, BIN], repo.home)

    assert repo.git("log", "-1", "--format=%s").out == "Tested\n"


def test_patience_runs_out_while_the_model_thinks(client):
    client.before("pytest")
    client.batch("pytest", "Permission to use Bash has been denied.")
    client.waited = thinking = 5
    client.before("./script.sh")
    assert client.waited == thinking


def test_a_call_that_the_host_denied_by_itself_holds_the_next_up_only_briefly(client):
    client.before("./script.sh")
    client.asking("./script.sh")
    client.batch("./script.sh", "This command requires approval")
    client.before("./other.sh")
    assert 0 < client.waited <= 0.25


@pytest.mark.parametrize(
    ("between", "verdict"), [("ls", ""), ("pytest", ""), ("git commit -am Try", ""), ("echo 2 > a", "block")]
)
def test_a_missed_report_counts_unless_files_may_have_changed_since(client, between, verdict):
    client.before("pytest")
    client.before(between, call="between")
    client.after("pytest")
    assert client.before("git commit -am Fix").verdict == verdict


def test_nobody_waits_for_a_call_that_may_still_be_running(client):
    client.before("pytest", agent_id="one")
    client.before("./script.sh", agent_id="two")
    client.before("pytest -x")
    client.send("UserPromptSubmit", prompt="And then?")
    client.send("Interrupt", reason="stop")
    client.before("./script.sh", prompt_id="next")
    assert not client.waited


def test_a_report_that_has_begun_is_waited_for_by_all_but_not_for_ever(client):
    client.before("pytest", agent_id="one")
    event = CLAUDE.read_event({"hook_event_name": "PostToolUse", "session_id": "s", "tool_use_id": "pytest"})
    with reports.hearing(event, list(enclosing(str(client.repo.path)))):
        client.before("ls")
        assert not client.waited
        client.before("./script.sh")
        waited = client.waited
        client.before("./script.sh")
    assert reports.PATIENCE < waited == client.waited < 20


def test_a_run_in_another_repository_is_waited_for_there(client, template, tmp_path):
    started_in = copy_of(template, tmp_path / "other").path
    outside, inside = {"cwd": str(started_in)}, client.repo.path
    run = f"(cd {inside} && pytest)"
    client.before(run, **outside)
    client.while_waiting.append(lambda: client.after(run, **outside))
    assert not client.before(f"git -C {inside} commit -am Fix", **outside).verdict
    assert 0 < client.waited < reports.PATIENCE


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda client: None,
        lambda client: client.before("ls"),
        lambda client: client.send("SubagentStart", agent_id="one"),
        lambda client: client.send("UserPromptSubmit", prompt="And be quick."),
    ],
    ids=["nothing", "a read", "a subagent", "a prompt in mid-turn"],
)
def test_a_yes_in_the_dialog_still_covers_the_end_of_the_turn(client, meanwhile):
    command = "echo mine > vendor/lib.js"
    assert client.before(command).verdict == "ask"
    client.repo.write({"vendor/lib.js": "mine\n"})
    meanwhile(client)
    client.while_waiting.append(lambda: client.after(command))
    assert not client.send("Stop").verdict


def test_what_the_person_saves_before_declining_is_not_the_sessions_and_their_words_are_heard(client):
    client.before("./script.sh")
    client.asking("./script.sh")
    client.repo.write({"vendor/lib.js": "the person's\n"})
    client.while_waiting.append(lambda: client.batch("./script.sh", f"{REJECTED}never use yarn"))
    client.before("./other.sh")
    client.after("./other.sh")
    assert not client.send("Stop").verdict
    assert any("yarn" in row["rule"] for row in client.repo.listed().values())


def test_a_declined_edit_never_ran(client):
    client.before("echo 2 > a")
    client.asking("echo 2 > a")
    client.batch("echo 2 > a", f"{REJECTED}no")
    (call,) = client.calls()
    assert call.start == call.end


def test_a_remark_names_the_run_that_it_is_about(client):
    client.before("pytest | tail")
    assert client.after("pytest | tail", tool_response={"stdout": "..."}).context.endswith("call: Bash pytest | tail")


@pytest.mark.parametrize(
    "order", [("returned", "batch_ended"), ("batch_ended", "returned"), ("turn_began", "returned")]
)
def test_an_asked_call_ran_for_as_long_as_its_report_says_in_any_order(client, monkeypatch, order):
    client.before("./script.sh")
    client.asking("./script.sh")
    (call,) = client.calls()
    end = call.start + 600 * write_calls.SECOND
    monkeypatch.setattr(write_calls, "now", lambda _: end)
    details = {"returned": (call.id, 60), "batch_ended": ([call.id],), "turn_began": ()}
    for line in order:
        write_calls.note(next(enclosing(str(client.repo.path))), "s", line, *details[line])
    (call,) = client.calls()
    assert [call.was_running(end - ago * write_calls.SECOND) for ago in (100, 50, 0)] == [False, True, False]


@pytest.mark.parametrize("is_turn_over", [False, True])
def test_a_command_that_was_moved_to_the_background_goes_on_though_its_batch_ended_first(client, is_turn_over):
    client.before("./script.sh")
    client.batch("./script.sh")
    if is_turn_over:
        client.send("Stop")
    client.after("./script.sh", tool_response={"backgroundTaskId": "b1"})
    (call,) = client.calls()
    assert (call.end is not None) == is_turn_over


def test_a_batch_that_is_heard_of_after_the_turn_does_not_claim_the_persons_edit(client):
    client.before("echo 2 > a")
    client.after("echo 2 > a")
    client.send("Stop")
    (before,) = client.calls()
    client.batch("echo 2 > a")
    assert [call.end for call in client.calls()] == [before.end]
