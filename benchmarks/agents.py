"""`python -m benchmarks.agents`: every hook event of every agent, against a bare start.

Each real client plays one turn with a scripted model, and its calls of the hook are recorded. These are then made again
and timed, each through the entry that the client ran. Cursor has no client here, so it gets Claude Code's turn.
"""

import argparse
import json
import statistics
import sys
import tempfile
import uuid
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from benchmarks import installs, repositories, session
from benchmarks.timing import WARM_UPS, bare_start, timed
from gitlessons.hosts.host import PROGRAM, host_named
from gitlessons.hosts.plugins import PluginHost
from gitlessons.hosts.table import HOSTS
from gitlessons.install.plugin_file import entries_for
from tests.support import real_client
from tests.support.real_client import edit, read, say, shell

FILE, OLD, NEW = "src/total.js", "export const total = 1", "export const total = 2"
SCRIPT = "./failing-test.sh"
STEPS = [read(FILE), edit(FILE, OLD, NEW), shell("git status --short"), shell(SCRIPT), say("Done.")]
# By some text of a call's input.
SUBJECTS = {NEW: "an edit", "git status": "git status", SCRIPT: "a script", FILE: "a read"}
RECORDER = """#!{python}
import json, os, sys
payload = json.load(sys.stdin)
transcript = payload.get("transcript_path") or ""
size = os.path.getsize(transcript) if os.path.isfile(transcript) else 0
with open({log!r}, "a") as log:
    log.write(json.dumps([sys.argv[1:], payload, dict(os.environ), size]) + "\\n")
"""
CURSORS_NAMES = {"UserPromptSubmit": "beforeSubmitPrompt", "Bash": "Shell", "Edit": "StrReplace"}


class Call(NamedTuple):
    entry: list[str]  # the agent whose entry it is and, unless that is the project, its place
    payload: dict
    env: dict
    transcript: bytes = b""  # as far as it was written

    @property
    def event(self):
        return self.payload.get("hook_event_name", "a question")  # Copilot names none for this

    @property
    def subject(self):
        given = str(self.payload.get("tool_input") or self.payload.get("tool_calls"))
        return next((subject for text, subject in SUBJECTS.items() if text in given), "")

    def is_awaited(self, agent):
        host = host_named(agent)
        is_plugins_edit = isinstance(host, PluginHost) and self.subject == "an edit"
        moment = host.moments.get(self.event)
        return moment not in host.background_moments and not (is_plugins_edit and moment == "after-tool")


def reset(repo):
    """Not to what the last turn found, which would be heard as a correction."""
    repo.write({FILE: f"{OLD}\n// {next(session.numbers)}\n"})


def recorded(repo, agent):
    folder = Path(tempfile.mkdtemp(dir=repo.path.parent))
    (folder / PROGRAM).write_text(RECORDER.format(python=sys.executable, log=str(folder / "log")))
    (folder / PROGRAM).chmod(0o755)
    reset(repo)
    path = [folder, *repo.env["PATH"].split(":")]
    result = real_client.run(agent, repo.path, session.PROMPT, STEPS, path, repo.home)
    assert result.returncode == 0 and not result.unused_steps, result.stderr
    return [_call(agent, *json.loads(line)) for line in (folder / "log").read_text().splitlines()]


def _call(agent, entry, payload, env, size):
    call = Call(entry, payload, env)
    if not size:
        return call
    whole = Path(payload["transcript_path"]).read_bytes()
    is_last = host_named(agent).moments.get(call.event) == "turn-end"  # the hook may wait for the rest
    return call._replace(transcript=whole if is_last else whole[:size])


def as_cursors(repo, calls):
    for call in calls:
        event = CURSORS_NAMES.get(call.event, call.event[0].lower() + call.event[1:])
        fields = {"hook_event_name": event, "cursor_version": "3", "workspace_roots": [str(repo.path)]}
        if tool := call.payload.get("tool_name"):
            fields |= {"tool_name": CURSORS_NAMES.get(tool, tool), "tool_output": '{"output": "", "exitCode": 0}'}
        if event in host_named("cursor").moments:  # it runs Claude Code's entries too
            yield from (Call(entry, call.payload | fields, {}) for entry in (["cursor"], call.entry))


def with_rare_events(agent, calls):
    """Those that such a turn does not have, such as an interruption, are made from its last call."""
    host = host_named(agent)
    last = [call for call in calls if call.event == host.tool_event and call.entry[0] == agent][-1]
    yield from calls
    for event, moment in host.moments.items():
        if all(call.event != event for call in calls):
            without_call = {} if moment in ("asking", "declined", "after-tool") else {"tool_name": "", "tool_input": {}}
            yield last._replace(payload=last.payload | without_call | {"hook_event_name": event})


def seconds_for(repo, call, session_id):
    host = host_named(call.entry[0])
    command = entries_for(host, *call.entry[1:]).command(host.moments.get(call.event, "before-tool"))
    given = json.dumps(call.payload | {"session_id": session_id})
    if call.transcript:
        Path(call.payload["transcript_path"]).write_bytes(call.transcript)
    if host.row.appends_payload:
        command, given = f"{command} <<'END'\n{given}\nEND", ""
    return timed(repo, ["sh", "-c", command], given, call.env | repo.env).seconds


def play(repo, agent, calls):
    """For each event, its ratio to a bare start. That is of all its entries together."""
    reset(repo)
    session_id, bare, ratios = uuid.uuid4().hex, bare_start(repo), defaultdict(float)
    tool_event = host_named(agent).tool_event
    *_, last_before_edit = (call for call in calls if (call.event, call.subject) == (tool_event, "an edit"))
    for call in calls:
        name = ", ".join(filter(None, [call.event, call.subject, "" if call.is_awaited(agent) else "not waited for"]))
        ratios[name] += seconds_for(repo, call, session_id) / bare
        if call is last_before_edit:
            repo.write({FILE: f"{NEW}\n"})
    return ratios


def show(repo, agent, runs):
    calls = list(as_cursors(repo, recorded(repo, "claude"))) if agent == "cursor" else recorded(repo, agent)
    calls = list(with_rare_events(agent, calls))
    rounds = [play(repo, agent, calls) for _ in range(WARM_UPS + runs)][WARM_UPS:]
    for name in rounds[0]:
        figure = statistics.median(ratios[name] for ratios in rounds)
        print(f"{HOSTS[agent].title:<14}{name:<56}{figure:8.1f}x", flush=True)


def prepared(repo, programs):
    installs.use(repo, programs).lessons("install", "--yes", *(f"--agent={agent}" for agent in HOSTS))
    repo.write({FILE: f"{OLD}\n", SCRIPT: "exit 1\n"})
    (repo.path / SCRIPT).chmod(0o755)
    repo.commit({}, "--no-verify")
    session.start(repo)
    return repo


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="*", help=f"{', '.join(HOSTS)}; without any, all")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--lessons", type=int, default=1000)
    parser.add_argument("--repository", help="the path or URL of a real one, to work in a clone of")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="lessons-bench-") as name:
        folder = Path(name).resolve()
        repo = repositories.build(folder, options.lessons, source=options.repository)
        prepared(repo, installs.install(folder / "program"))
        for agent in options.agents or HOSTS:
            show(repo, agent, options.runs)


if __name__ == "__main__":
    main()
