"""What the adapters make of our plugins' payloads, and what the plugins do without a working program."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from gitlessons.changes.real_world import RealWorld
from gitlessons.hosts.host import host_named
from gitlessons.install.plugin_file import entries_for
from gitlessons.model.actions import Read, Run, Tool, Write
from gitlessons.snapshot.load import Snapshots

NODE = shutil.which("node")
# Each makes one call as its client would, and prints the reason for a refusal.
CALLERS = {
    "opencode": """
        const hooks = await plugin.GitLessons({ client: { session: { get: async () => ({}) } }, directory: "." });
        const call = hooks["tool.execute.before"]?.({ tool: "write", sessionID: "s" }, { args: input });
        console.log(await call?.catch((error) => error.message));""",
    "pi": """
        const handlers = {};
        plugin.default({ on: (name, handler) => (handlers[name] = handler) });
        const ctx = { cwd: ".", sessionManager: { getSessionId: () => "s" } };
        console.log((await handlers.tool_call?.({ toolName: "write", input }, ctx))?.reason);""",
}
DENYING = """echo '{"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "No."}}'"""


def event_of(host, folder, tool, given, name="PreToolUse", **fields):
    payload = {"hook_event_name": name, "cwd": str(folder), "session_id": "s", "tool_name": tool, "tool_input": given}
    return host_named(host).read_event(payload | fields)


def actions_of(kind, host, folder, tool, given, **fields):
    actions = host_named(host).actions(event_of(host, folder, tool, given, **fields), RealWorld(Snapshots(1)))
    return [action for action in actions if isinstance(action, kind)]


@pytest.mark.parametrize(
    ("tool", "name"),
    [
        ("git_hub_create_issue", "mcp__git_hub__create_issue"),
        ("git_status", "mcp__git__status"),
        ("my_docs_search", "mcp__my_docs__search"),
        ("apply_patch", "apply_patch"),
        ("gitter", "gitter"),
        ("task", "Agent"),
    ],
)
def test_opencodes_tools_are_told_from_its_servers(tool, name, tmp_path):
    first, *_ = actions_of(Tool, "opencode", tmp_path, tool, {}, servers=["git", "git_hub", "my.docs", "apply"])
    assert first.name == name


def test_opencode_runs_a_command_in_its_workdir(tmp_path):
    (run,) = actions_of(Run, "opencode", tmp_path, "bash", {"command": "npm ci", "workdir": "web"})
    assert run.path == str(tmp_path / "web")


@pytest.mark.parametrize(
    ("host", "given", "after"),
    [
        ("opencode", {"filePath": "f", "oldString": "a", "newString": "c", "replaceAll": True}, "c b c"),
        ("pi", {"path": "@f", "edits": [{"oldText": "b", "newText": "c"}]}, "a c a"),
        ("pi", {"path": "f", "edits": [{"oldText": "a ", "newText": "b "}, {"oldText": "b", "newText": "c"}]}, "b c a"),
        (
            "pi",
            {"path": "f", "edits": [{"oldText": "\u2019", "newText": "x"}, {"oldText": "b", "newText": "y"}]},
            "x\ny",
        ),
    ],
)
def test_an_edit_is_judged_by_the_text_that_it_leaves(host, given, after, tmp_path):
    (tmp_path / "f").write_text("a b a")
    (write,) = actions_of(Write, host, tmp_path, "edit", given)
    assert (write.path, write.after) == (str(tmp_path / "f"), after)


def test_pi_reads_a_path_in_the_home(tmp_path):
    (read,) = actions_of(Read, "pi", tmp_path, "read", {"path": "@~/key"})
    assert read.path == str(Path.home() / "key")


@pytest.mark.parametrize(("status", "result"), [(0, "passed"), (1, "failed"), (None, "failed")])
def test_a_command_passes_only_with_status_zero(status, result, tmp_path):
    fields = {"exit": status, "tool_response": {"output": "3 passed"}}
    event = event_of("opencode", tmp_path, "bash", {"command": "pytest"}, "PostToolUse", **fields)
    assert (event.result, event.output) == (result, "3 passed")


@pytest.mark.parametrize(
    ("entries", "switch"),
    [
        (["-extensions/gitlessons.js"], "-extensions/gitlessons.js"),
        (["!*.js"], "!*.js"),
        (["!*.js", "+extensions/gitlessons.js"], ""),
        (["extensions/gitlessons.js", "!other.js", ""], ""),
    ],
)
def test_pis_settings_can_leave_the_extension_out(entries, switch, tmp_path):
    (tmp_path / "extensions").mkdir()
    (tmp_path / "extensions/gitlessons.js").touch()
    assert host_named("pi").off_switch(str(tmp_path / "settings.json"), {"extensions": entries}) == switch


@pytest.mark.skipif(not NODE, reason="node is not installed")
@pytest.mark.parametrize("host", CALLERS)
@pytest.mark.parametrize(
    ("program", "platform", "printed"),
    [
        pytest.param(DENYING, "linux", "No.", id="working"),
        pytest.param(DENYING, "win32", "undefined", id="windows"),
        pytest.param(None, "linux", "undefined", id="absent"),
        pytest.param("echo usage >&2; exit 2", "linux", "undefined", id="too old"),
        pytest.param("echo Traceback; exit 1", "linux", "undefined", id="broken"),
        pytest.param(f"sleep 100; {DENYING}", "linux", "undefined", id="slow"),
    ],
)
def test_only_a_working_program_stops_a_call(host, program, platform, printed, tmp_path):
    source = entries_for(host_named(host)).put("")
    if "sleep" in str(program):
        source = source.replace("TIMEOUT_MS = 30000", "TIMEOUT_MS = 50")
    (tmp_path / "plugin.mjs").write_text(source)
    if program:
        (tmp_path / "git-lessons-hook").write_text(f"#!/bin/sh\n{program}\n")
        (tmp_path / "git-lessons-hook").chmod(0o755)
    script = f"""
        Object.defineProperty(process, "platform", {{ value: {json.dumps(platform)} }});
        const plugin = await import("./plugin.mjs");
        const input = {{ content: "more than a pipe holds".repeat(50_000) }};{CALLERS[host]}"""
    env = {"PATH": f"{tmp_path}:/usr/bin:/bin", "HOME": str(tmp_path)}

    done = subprocess.run(
        [NODE, "--input-type=module", "-e", script], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=25
    )

    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, printed, "")


# Each plays a call of `tool` as its client would, and gives what the model then reads.
PLAYERS = {
    "opencode": """
        const hooks = await plugin.GitLessons({ client: { session: { get: async () => ({}) } }, directory: "." });
        async function play(tool) {
          const [call, result] = [{ tool, sessionID: "s" }, { output: "" }];
          await hooks["tool.execute.before"](call, { args: {} });
          await hooks["tool.execute.after"](call, result);
          return result.output;
        }""",
    "pi": """
        const handlers = {};
        plugin.default({ on: (name, handler) => (handlers[name] = handler) });
        const ctx = { cwd: ".", sessionManager: { getSessionId: () => "s" } };
        async function play(toolName) {
          await handlers.tool_call({ toolName }, ctx);
          return (await handlers.tool_result({ toolName, content: [] }, ctx)).content[0].text;
        }""",
}
# The report of an edit ends only once the agent has gone on.
RECORDING = """#!/bin/sh
case $(cat) in
  *PreToolUse*) event=before ;;
  *PostToolUse*edit*) until [ -f went-on ]; do sleep 0.02; done; sleep 0.1; event=edited ;;
  *) event=after ;;
esac
echo $event >> heard
echo '{"hookSpecificOutput": {"additionalContext": "'$event'"}}'
"""


@pytest.mark.skipif(not NODE, reason="node is not installed")
@pytest.mark.parametrize("host", PLAYERS)
def test_the_agent_waits_only_for_reports_that_may_have_an_answer_and_all_stay_in_order(host, tmp_path):
    (tmp_path / "plugin.mjs").write_text(entries_for(host_named(host)).put(""))
    (tmp_path / "git-lessons-hook").write_text(RECORDING)
    (tmp_path / "git-lessons-hook").chmod(0o755)
    script = f"""
        const plugin = await import("./plugin.mjs");{PLAYERS[host]}
        const told = [await play("read"), await play("edit")];
        (await import("node:fs")).writeFileSync("went-on", "");
        console.log(JSON.stringify([...told, await play("bash")]));"""
    env = {"PATH": f"{tmp_path}:/usr/bin:/bin", "HOME": str(tmp_path)}

    told = subprocess.check_output([NODE, "--input-type=module", "-e", script], cwd=tmp_path, env=env, timeout=25)

    assert json.loads(told) == ["before", "before", "before\n\nafter"]
    assert (tmp_path / "heard").read_text().split() == ["before", "before", "edited", "before", "after"]
