"""MCP calls through the real hook, and through a real client."""

import json
import re
import sys

import pytest
from gitlessons.hosts.host import every_host

from tests.support import small_server
from tests.support.real_client import run, say, tool
from tests.support.sandbox import BIN
from tests.support.tools import needs_npm


def call(repo, name, /, **fields):
    return repo.hook("PreToolUse-mcp", tool_name=f"mcp__{name}", tool_input=fields)


@pytest.mark.parametrize("host", every_host(), ids=lambda host: host.name)
def test_no_matcher_keeps_a_call_from_being_judged(host):
    assert "matcher" not in host.hook_group("before-tool", "hook")


def test_only_a_tool_that_may_be_a_shell_has_its_result_sent():
    (host,) = (host for host in every_host() if host.is_default)
    names = ["Bash", "mcp__serena__execute_shell_command", "TodoWrite", "mcp__linear__get_issue"]
    assert [name for name in names if re.search(host.changing_tools, name)] == names[:2]


def test_copilot_sends_the_result_of_all_but_the_tools_that_only_read():
    (host,) = (host for host in every_host() if host.name == "copilot")
    names = ["bash", "create", "apply_patch", "fs-view", "view_and_fix", "view", "Read", "grep"]
    assert [name for name in names if re.search(host.changing_tools, name)] == names[:5]


def test_the_hook_judges_a_servers_tools(taught):
    assert call(taught, "fs__write_file", path="vendor/lib.js", content="x").decision == "deny"
    assert call(taught, "fs__write_file", path=".lessons/policy.yaml", content="x").decision == "ask"
    assert call(taught, "github__push_files", owner="acme", repo="shop", branch="main").decision == "deny"
    taught.git("remote", "add", "forge", "https://example.com/acme/other.git")
    assert call(taught, "github__push_files", owner="acme", repo="shop", branch="main") == {}


def test_a_write_by_a_tool_whose_name_starts_like_a_search_is_the_sessions_own(taught):
    taught.hook("UserPromptSubmit-typed")
    assert call(taught, "fs__find_and_replace_regex", path="src/a.js", pattern="x") == {}
    taught.write({"src/a.js": "console.log(1)\n"})
    assert "src/a.js" in taught.hook("Stop-plain").reason


@pytest.mark.slow
@needs_npm("claude")
def test_a_real_clients_calls_are_judged_and_its_test_run_counts(taught):
    taught.git("switch", "-qc", "topic")
    taught.commit({"check.sh": "true\n"})
    taught.learn("run `sh check.sh` before committing")
    servers = {"mcpServers": {"small": {"command": sys.executable, "args": [small_server.__file__]}}}
    steps = [
        tool("mcp__small__write_file", {"path": "vendor/new.js", "content": "x"}),
        tool("mcp__small__write_file", {"path": "src/new.js", "content": "x"}),
        tool("mcp__small__run_command", {"command": "git add src && git commit -m Early"}),
        tool("mcp__small__run_command", {"command": "sh check.sh"}),
        tool("mcp__small__run_command", {"command": "git add src && git commit -m Checked"}),
        say("Done."),
    ]
    result = run("claude", taught.path, "Go on.", steps, [BIN], taught.home, args=["--mcp-config", json.dumps(servers)])

    assert result.saw("never edit files in vendor/") and not (taught.path / "vendor/new.js").exists()
    subjects = taught.git("log", "--format=%s").out.split("\n")
    assert subjects[0] == "Checked" and "Early" not in subjects
