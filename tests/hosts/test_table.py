"""Every agent in the table is fully wired, and named almost nowhere else."""

import ast
import json
import re

import pytest
from gitlessons.hosts import presence
from gitlessons.hosts.events import Answer
from gitlessons.hosts.host import NO_ASKING, NO_NOTICES, NO_YES, PROGRAM, Host, host_named, sender_of
from gitlessons.hosts.table import HOSTS
from gitlessons.hosts.transcripts import writer_of
from gitlessons.install import agent_files
from gitlessons.install.plugin_file import entries_for
from gitlessons.llm import one_shot
from gitlessons.model.actions import Run
from gitlessons.shell.world import World

from tests.support import real_client
from tests.support.tools import PROJECT

MOST_FILES = 3
# These name an agent in help, in a hint or as a word of English, or have yet to ask the table.
NOT_COUNTED = (
    "wording/grammar/",  # an English word
    "cli/commands/import_.py",  # examples in a message
    "kinds/shared/ai_names.py",  # a vocabulary, of any agent that signs commits
    "wording/frequent/messages.py",  # the same
    "hosts/vscode",  # it runs the entries of two other agents
    "hosts/droid.py",  # it sets one of Claude Code's variables
    "cli/commands/cloud.py",  # the vendors' services, which are no rows
)


@pytest.fixture(params=HOSTS)
def host(request):
    return host_named(request.param)


def overrides(host, method):
    return getattr(type(host), method) is not getattr(Host, method)


def test_an_agent_hears_every_moment_that_enforcing_needs_and_can_refuse(host, tmp_path):
    assert {"session", "prompt", "before-tool", "after-tool", "turn-end"} <= set(host.moments.values())
    assert set(host.only_heard) <= set(host.moments)
    call = {"tool_name": "Bash", "tool_input": {"command": "npm ci"}, "cwd": str(tmp_path)}

    event = host.read_event({"hook_event_name": host.tool_event, **call})

    assert HOSTS[event.host] is host.row and host_named(event.host) is host
    actions = host.actions(event, World(str(tmp_path)))
    assert [action.program for action in actions if isinstance(action, Run)] == ["npm"]
    for moment in ("before-tool", "turn-end"):
        assert "the reason" in json.dumps(host.render(event._replace(moment=moment), Answer("block", "the reason")))


def test_an_agent_has_the_code_for_what_it_claims_and_owns_up_to_what_it_lacks(host):
    assert host.row.can_be_model == overrides(host, "model_call")
    assert host.reports_results_late == overrides(host, "late_results")
    assert host.has_past_sessions == overrides(host, "transcripts_under") <= overrides(host, "calls_in")
    assert host.can_ask == overrides(host, "why_not_ask") == (NO_ASKING not in host.limits)
    assert host.shows_notices == (NO_NOTICES not in host.limits)
    assert host.shows_who_typed == (NO_YES not in host.limits)
    has_transcripts = host.is_default or bool(host.row.transcript_start[0])
    assert has_transcripts == overrides(host, "read_prompt") == bool(host.prompt_lines)
    assert has_transcripts or not host.shows_who_typed
    assert host.tested_against == real_client.PACKAGES.get(host.name, ("", ""))[1]


def test_an_agents_settings_take_our_entries_and_give_them_up(host, tmp_path):
    edits = agent_files.of_project(str(tmp_path), [host])

    agent_files.write(agent_files.edited(edits, wanted=True))

    hooks = (tmp_path / host.row.project_hooks).read_text()
    assert PROGRAM in hooks and not entries_for(host).missing(hooks)
    assert not host.row.servers or "mcp" in (tmp_path / host.row.servers).read_text()
    agent_files.write(agent_files.edited(edits, wanted=False))
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_an_agent_is_known_by_its_shell_its_payload_and_its_transcript(host, monkeypatch, tmp_path):
    row = host.row
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr("os.environ", presence.marked_as(host.name))
    assert presence.running_agent() == host.name
    assert sender_of({row.payload_field: "x"}, row.runs_hooks_of or host.name) is host
    key, value = row.transcript_start
    (tmp_path / "transcript").write_text(json.dumps({key: value}))
    assert not key or writer_of(str(tmp_path / "transcript")) is host


def test_no_two_agents_have_the_same_precedence():
    assert len({row.precedence for row in HOSTS.values()}) == len(HOSTS)


def test_an_agent_that_can_be_the_model_is_handed_the_text(tmp_path):
    for name in one_shot.CLIENTS:
        call = one_shot.call(name, "the instructions", "the text", str(tmp_path))
        assert call.command[0] == HOSTS[name].program
        assert "the text" in call.input and "the instructions" in [*call.command, *call.input.split("\n")]


def code_of(path):
    """Its source without comments and docstrings."""
    tree = ast.parse(path.read_text())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree).lower()


def test_an_agent_is_named_in_few_files():
    package = PROJECT / "gitlessons"
    paths = {str(path.relative_to(package)): path for path in package.rglob("*.py")}
    sources = {name: code_of(path) for name, path in paths.items() if not name.startswith(NOT_COUNTED)}
    for agent in HOSTS:
        word = rf"(?<![a-z]){agent}(?![a-z])"
        naming = [name for name, code in sources.items() if re.search(word, f"{name} {code}")]
        besides_helpers = [name for name in naming if not name.startswith(f"hosts/{agent}_")]
        assert len(besides_helpers) <= MOST_FILES, (agent, naming)
