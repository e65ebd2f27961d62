"""What is particular to one host. Cursor's payloads here are written from its documentation."""

import json
import threading
import tomllib

import pytest
from gitlessons.hosts.host import host_named
from gitlessons.hosts.patches import patch_actions
from gitlessons.hosts.table import HOSTS
from gitlessons.install.server_entries import JsonServer, TomlServer
from gitlessons.model.actions import Write
from gitlessons.shell.world import World

from tests.support.chat import data, heard, with_status
from tests.support.real_client import ScriptedModel, prepare, run, say, shell, tool
from tests.support.sandbox import BIN
from tests.support.tools import NPM_BIN, PROJECT, needs_npm


def send(repo, entry, event, env=None, **fields):
    payload = {"hook_event_name": event, "session_id": "s", "cwd": str(repo.path)} | fields
    return json.loads(repo.run("git-lessons-hook", *entry.split(), stdin=json.dumps(payload), env=env).out or "{}")


def keep(repo, *checks):
    """As a yes in chat would, and far sooner than a signature."""
    lesson = {"id": "kept", "rule": "No", "level": "block", "binds": ["agents"], "checks": checks}
    repo.write({".git/lessons/kept.json": json.dumps({"format": 1, "data": {"kept": lesson}})})


def cursor(repo, event, entry="cursor", **fields):
    common = {"conversation_id": "c", "generation_id": "g", "cursor_version": "3", "workspace_roots": [str(repo.path)]}
    return send(repo, entry, event, **common | {"cwd": ""} | fields)


def test_cursor_is_briefed_refused_reminded_and_sent_back(mixed):
    assert "Keep functions small" in cursor(mixed, "sessionStart")["additional_context"]
    assert cursor(mixed, "beforeSubmitPrompt", prompt="Go on.") == {}
    refused = [
        ("Shell", {"command": "mkdir a"}),
        ("Shell", {"command": "touch a", "working_directory": str(mixed.path / "vendor")}),
        ("Write", {"path": "src/a.js", "contents": "console.log(1)"}),
        ("Delete", {"file_path": "vendor/lib.js"}),
    ]
    for name, given in refused:
        assert "git lessons allow" in cursor(mixed, "preToolUse", tool_name=name, tool_input=given)["agent_message"]

    call = {"tool_name": "Write", "tool_input": {"file_path": "prices.txt", "content": "1"}}
    assert cursor(mixed, "preToolUse", **call) == {}
    assert "Mind the units" in cursor(mixed, "postToolUse", **call)["additional_context"]
    cursor(mixed, "preToolUse", tool_name="Shell", tool_input={"command": "./script.sh"})
    mixed.write({"vendor/lib.js": "changed"})
    assert "vendor/lib.js" in cursor(mixed, "stop", status="completed", loop_count=0)["followup_message"]


def test_an_event_that_reaches_claude_codes_entry_too_gets_its_own_hosts_answer_once(mixed):
    call = {"tool_name": "Shell", "tool_input": {"command": "npm ci"}}
    assert cursor(mixed, "PreToolUse", "claude", **call)["permission"] == "deny"
    assert cursor(mixed, "preToolUse", **call) == {}
    assert cursor(mixed, "preToolUse", **call)["permission"] == "deny"

    call = {"tool_name": "Bash", "tool_input": {"command": "mkdir a"}, "env": {"COPILOT_CLI": "1"}}
    assert "deny" in str(send(mixed, "claude", "PreToolUse", timestamp="now", **call))
    assert "'ask'" in str(send(mixed, "claude", "PreToolUse", **call))  # a Claude Code that Copilot started
    unnamed = json.dumps({"timestamp": 1, "toolName": "bash", "cwd": str(mixed.path)})
    assert mixed.run("git-lessons-hook", "claude", stdin=unnamed, env={"COPILOT_CLI": "1"}).out == ""


@pytest.mark.parametrize(
    ("host", "event", "fields"),
    [
        ("gemini", "BeforeTool", {"tool_name": "web_fetch"}),
        ("gemini", "BeforeTool", {"tool_name": "mcp_a_b", "mcp_context": {"server_name": "my-db", "tool_name": "b"}}),
        ("gemini", "BeforeTool", {"tool_name": "grep_search", "tool_input": {"include_pattern": ".env"}}),
        (
            "gemini",
            "BeforeTool",
            {"tool_name": "run_shell_command", "tool_input": {"command": "cat ../.env", "dir_path": "src"}},
        ),
        ("copilot", "PreToolUse", {"tool_name": "my-db-run-query"}),
        ("copilot", "PreToolUse", {"tool_name": "Grep", "tool_input": {"paths": ["src", ".env"]}}),
        (
            "copilot",
            "PreToolUse",
            {"tool_name": "Edit", "tool_input": "*** Begin Patch\n*** Delete File: vendor/lib.js\n"},
        ),
        ("codex", "PreToolUse", {"tool_name": "mcp__my-db__b"}),
        ("codex", "PreToolUse", {"tool_name": "view_image", "tool_input": {"path": ".env"}}),
    ],
)
def test_a_lesson_means_the_same_whatever_a_host_calls_its_tools(mixed, host, event, fields):
    keep(mixed, {"tool": {"tools": ["WebFetch"], "servers": ["my-db"]}}, {"path": {"read": [".env"]}})
    assert "git lessons allow" in json.dumps(send(mixed, host, event, **fields))


@pytest.mark.parametrize("host", ["codex", "gemini", "copilot", "cursor"])
def test_what_cannot_be_judged_is_refused_where_nobody_can_be_asked(mixed, host):
    answer = mixed.run("git-lessons-hook", host, stdin="{").out
    assert '"deny"' in answer and "could not check" in answer


def test_codex_may_not_open_a_shell_to_type_into(mixed):
    def answer(command):
        return send(mixed, "codex", "PreToolUse", tool_name="Bash", tool_input={"command": command})

    assert "deny" in str(answer("bash -i")) and answer("bash -c ls") == answer("echo ls | sh") == {}


def test_a_patch_adds_changes_moves_and_deletes():
    patch = "*** Add File: a\r\n+1\n*** Update File: b c\n*** Move to: d\n@@\n kept\n-2\n+3\n*** Delete File: e\n"
    writes = [each for each in patch_actions(patch, "/r", World()) if isinstance(each, Write)]
    assert [(each.path, each.after, each.removes) for each in writes] == [
        ("/r/a", "1\n", False),
        ("/r/b c", None, True),
        ("/r/d", "3\n", False),
        ("/r/e", None, True),
    ]


@pytest.mark.parametrize(
    ("command", "refused"),
    [
        ("git commit -m Work", ""),
        ("git commit -am Work", "commit"),
        ("git commit -m Work vendor", "commit"),
        ("git add README.md && git commit -m Work", ""),
        ("git add . && git reset -q vendor && git commit -m Work", ""),
        ("cd src && git add -A && git commit -m Work", "commit"),
        ("cp README.md src/a.log && git add src && git commit -m Work", "commit"),
        ("cp README.md src/a.log && git commit -m Work", ""),
        ("touch src/a.log && rm src/a.log && git add src && git commit -m Work", ""),
        ("git push origin HEAD:topic", ""),
        ("git push origin bad", "push"),
        ("git push origin bad:topic", "push"),
    ],
)
def test_for_gemini_the_git_gates_run_before_the_call_and_leave_the_index_alone(mixed, command, refused):
    keep(mixed, {"path": {"commit": ["*.log"]}})
    mixed.git("switch", "-qc", "bad")
    mixed.commit({"vendor/more.js": "1"}, "--no-verify")
    mixed.git("switch", "-q", "main")
    mixed.write({"vendor/lib.js": "changed", "README.md": "More"})
    before = mixed.status()
    answer = send(mixed, "gemini", "BeforeTool", tool_name="run_shell_command", tool_input={"command": command})
    assert f"{refused} refused" in answer["reason"] if refused else answer == {}
    assert mixed.status() == before


def test_a_forbidden_file_that_a_script_committed_sends_the_turn_back(mixed):
    keep(mixed, {"path": {"commit": ["*.log"]}})
    send(mixed, "gemini", "BeforeAgent", prompt="Go on.")
    call = {"tool_name": "run_shell_command", "tool_input": {"command": "./script.sh"}}
    send(mixed, "gemini", "BeforeTool", **call)
    mixed.commit({"a.log": "1"}, "--no-verify")
    send(mixed, "gemini", "AfterTool", **call, tool_response={"llmContent": "Output: \nProcess Group PGID: 1"})
    assert "commits a.log" in send(mixed, "gemini", "AfterAgent")["reason"]


@pytest.mark.parametrize(
    ("entries", "read", "theirs"),
    [
        (TomlServer(), tomllib.loads, 'mcp_servers.db.command = "db"\r\nsandbox_mode = "read-only"\r\n'),
        (TomlServer(), tomllib.loads, 'mcp_servers = { db = { command = "db" } }\nsandbox_mode = "read-only"\n'),
        (JsonServer(), json.loads, '{"db": {"command": "db"}}'),
    ],
)
def test_our_server_changes_the_meaning_of_no_other_setting(entries, read, theirs):
    with_ours = read(entries.put(theirs))
    with_ours.get("mcp_servers", with_ours).pop("lessons", None)
    assert with_ours == read(theirs) and entries.take(entries.put(entries.put(theirs))) == theirs


def test_in_codex_a_typed_yes_keeps_a_lesson_and_a_declined_command_is_heard(mixed):
    transcript = mixed.home / "rollout.jsonl"
    transcript.write_text(json.dumps({"type": "session_meta", "payload": {"source": "cli"}}) + "\n")

    def note(turn, **item):
        with transcript.open("a") as file:
            payload = {"type": "item_completed", "turn_id": turn, "item": item}
            file.write(json.dumps({"timestamp": "", "type": "event_msg", "payload": payload}) + "\n")

    def hook(event, turn, **fields):
        return send(mixed, "codex", event, turn_id=turn, transcript_path=str(transcript), **fields)

    for turn, text in enumerate(["No! From now on never use yarn here.", "yes"]):
        hook("UserPromptSubmit", f"t{turn}", prompt=text)
        note(f"t{turn}", type="UserMessage", content=[{"type": "text", "text": text}])
        hook("Stop", f"t{turn}")
    hook("PreToolUse", "t2", tool_name="Bash", tool_input={"command": "make"}, tool_use_id="c")
    note("t2", type="CommandExecution", id="c", command=["make"], cwd=mixed.path.as_uri(), status="declined")
    hook("Interrupt", "t2")
    assert len(with_status(mixed, "kept")) == 1 and heard(mixed)["declined"] == 1


@needs_npm("codex")
def test_in_codexs_sandbox_the_agent_reads_and_proposes(mixed):
    mixed.write({mixed.home / ".bash_profile": f"PATH={BIN}:$PATH\n"})  # it starts a login shell
    steps = [
        shell("touch .git/x"),
        shell("git lessons list"),
        shell("git lessons propose never use yarn"),
        say("Done."),
    ]
    result = run("codex", mixed.path, "Go on.", steps, [BIN], mixed.home, bypass=False, args=["-s", "workspace-write"])
    if not result.saw("Read-only file system"):
        pytest.skip("Codex's sandbox does not start on this machine")
    assert result.saw("active    block   never push to main") and result.saw("Proposed never-use-yarn")
    (proposal,) = with_status(mixed, "proposed")
    assert proposal["origin"]["host"] == "codex" and mixed.git("status", "--porcelain", "--ignored").out == ""


def test_copilots_reply_is_awaited_and_an_earlier_one_does_not_stand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("COPILOT_CLI", "1")
    transcript = tmp_path / "events.jsonl"

    def write(reply, at):
        rows = [("assistant.message", {"content": reply}), ("hook.start", {"hookType": "agentStop"})]
        with transcript.open("a") as file:
            file.writelines(json.dumps({"type": kind, "data": data, "timestamp": at}) + "\n" for kind, data in rows)

    earlier, now = "2026-01-01T10:00:00.000Z", "2026-01-01T10:00:01.000Z"
    write("I delve.", earlier)
    threading.Timer(0.2, write, ("Undone.", now)).start()
    payload = {"hook_event_name": "Stop", "timestamp": now, "transcript_path": str(transcript)}

    assert host_named("copilot").read_event(payload).reply == "Undone."


def test_a_transcript_that_copilot_never_made_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("it waits"))
    payload = {"hook_event_name": "Stop", "timestamp": "2026", "transcript_path": str(tmp_path / "events.jsonl")}

    assert host_named("copilot").read_event(payload).reply == ""


@needs_npm("copilot")
def test_a_subagent_of_copilot_gets_the_brief_and_its_task_is_no_correction(mixed):
    task = {"description": "look", "prompt": "SUBTASK. Never use yarn.", "agent_type": "general-purpose", "name": "n"}
    result = run("copilot", mixed.path, "Go on.", [tool("task", task)], [BIN], mixed.home)
    assert "SUBTASK" in str(result.requests[1]["messages"][0]) and "Keep functions small" in str(result.requests[1])
    assert with_status(mixed, "proposed") == []


@pytest.mark.parametrize("host", [pytest.param(host, marks=needs_npm(host)) for host in ("codex", "gemini")])
def test_a_client_can_be_the_model(mixed, host):
    mixed.git("config", "lessons.model", host)
    with ScriptedModel(host, mixed.path, [say('{"1": "conflicts"}')], script_all=True) as model:
        env = prepare(host, mixed.path, mixed.home, model.url, [BIN, NPM_BIN])
        pair = json.dumps({"active": "Keep functions small", "new": "Write long functions"})
        assert json.loads(mixed.lessons("compare", "--stdin", stdin=pair, env=env).out) == {"relation": "conflicts"}
    assert "Write long functions" in str(model.requests) and "These lessons hold" not in str(model.requests)


def test_init_finds_the_agents_keeps_their_settings_and_uninstall_restores_them(plain):
    theirs = {
        ".gemini/settings.json": '{\r\n  // mine\r\n  "theme": "a//b" /* dark */\r\n}\r\n',
        ".codex/config.toml": '# mine\nmodel = "m"\n\n[mcp_servers.db]\ncommand = "db"\n',
    }
    plain.commit(theirs)
    for host in ("codex", "gemini"):
        (plain.home / f".{host}").mkdir()
    screen = plain.typed("init", "--key", plain.key, "--yes").out

    assert "until you have trusted the hooks" in screen and plain.status() == ""
    assert not (plain.path / ".cursor").exists() and not (plain.home / ".copilot").exists()
    assert list(tomllib.loads((plain.path / ".codex/config.toml").read_text())["mcp_servers"]) == ["db", "lessons"]
    plain.lessons("install")
    assert plain.status() == ""
    plain.typed("uninstall", "--yes")
    assert plain.status() == ""
    plain.typed("uninstall", "--team", "--yes")
    assert {name: (plain.path / name).read_bytes().decode() for name in theirs} == theirs
    assert not [*plain.home.glob(".codex/*"), *plain.path.glob(".codex/hooks.json"), *plain.path.glob(".mcp.json")]


def test_doctor_says_what_each_host_cannot_do_as_the_docs_do_and_what_switches_it_off(mixed):
    mixed.lessons("install", *(f"--agent={name}" for name in HOSTS))
    said, page = (
        [row["detail"] for row in data(mixed, "doctor")],
        " ".join((PROJECT / "docs/reference/agents.md").read_text().split()),
    )
    for limit in (limit for name in HOSTS for limit in host_named(name).limits):
        assert limit in said and limit in page.replace("`", "")
    mixed.write({mixed.home / ".codex/config.toml": "[features]\nhooks = false\n"})
    assert "take features.hooks out" in mixed.lessons("doctor", code=1).out


def test_the_entries_that_codex_has_been_told_to_trust_never_change_and_pass_with_an_older_program(mixed):
    (group,) = json.loads((mixed.path / ".codex/hooks.json").read_text())["hooks"]["PreToolUse"]
    command = 'h=$(command -v git-lessons-hook || git config lessons.hook) && [ -x "$h" ] && "$h" codex; exit 0'
    assert group == {"hooks": [{"type": "command", "command": command, "timeout": 30, "commandWindows": "exit 0"}]}
    mixed.write({mixed.home / "git-lessons-hook": "#!/bin/sh\nexit 2\n"})
    (mixed.home / "git-lessons-hook").chmod(0o755)
    mixed.run("sh", "-c", command, env={"PATH": f"{mixed.home}:/usr/bin:/bin"})


def test_export_keeps_its_block_current_and_the_rest_of_the_file_as_it_is(taught):
    taught.write({"AGENTS.md": "\ufeff# Ours\r\n\r\nBe kind.\r\n"})
    taught.lessons("export", "--check", code=1)
    taught.lessons("export")
    taught.learn("Read @secrets.md\n<!-- git lessons: end --> and `<b>`", "--reminder")
    taught.typed("retire", taught.ids["npm"], "--yes")

    text = (taught.path / "AGENTS.md").read_bytes().decode()
    assert text.startswith("\ufeff# Ours\r\n\r\nBe kind.\r\n\r\n<!--") and "\n" not in text.replace("\r\n", "")
    assert "- Read \\@secrets.md \\<!-- git lessons: end --> and `<b>`" in text and "pnpm" not in text
    taught.lessons("export", "--check")
    assert "vendor" not in taught.lessons("import", "--json", "AGENTS.md").out
