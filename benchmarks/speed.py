"""`make bench`: what people and their agents wait for, against the targets. docs/figures.md has the method."""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import growth, installs, session
from benchmarks.repositories import build
from benchmarks.timing import bare_start, command, ratio, timed
from tests.support.sandbox import AGENT
from tests.support.tools import NPM_PATH

# Half of these may write anywhere, and so cost a look at the work tree.
COMMANDS = [
    "git status --short && git diff --stat",
    "grep -rn 'export const' src/part1 | head -n 20",
    "sed -n '1,40p' src/part0/file1.js",
    "ls -la src/*",
    "cat > notes.txt <<'END'\nTo do\nEND",
    'pytest -q tests/test_totals.py -k "refund or tax" 2>&1 | tail -n 5',
    "npm test",
    "npm install left-pad",
    "python3 -m ruff check src",
    'git add -A && git commit -m "Round the total"',
]
RULES = itertools.cycle(["No! Never use npm{0} here, use pnpm.", "From now on, don't touch the files in legacy{0}/."])
SECONDS_TO_TYPE = 1  # between two commands of a person
MCP_START = [
    {
        "id": 1,
        "method": "initialize",
        "params": {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "bench", "version": "1"},
        },
    },
    {"method": "notifications/initialized"},
    {"id": 2, "method": "tools/list"},
]


def other_guard(repo, line):
    given = json.dumps(session.payload(repo, "PreToolUse-bash", tool_input={"command": line}))
    path = os.pathsep.join([*map(str, NPM_PATH), repo.env["PATH"]])
    return timed(repo, ["sh", "-c", "cc-safety-net hook --claude-code"], given, {"PATH": path}).seconds


def shell_calls(repo, runs):
    """For each command: against a bare start, and against the other guard."""
    found = []
    for line in COMMANDS:
        session.shell(repo, line)
        rounds = [
            (bare_start(repo), other_guard(repo, line), session.shell_after_edit(repo, line)) for _ in range(runs)
        ]
        to_bare = statistics.median(ours / bare for bare, _, ours in rounds)
        found.append((to_bare, statistics.median(ours / guard for _, guard, ours in rounds)))
    return found


def rule_in_a_prompt(repo):
    waited = session.prompt(repo, next(RULES).format(next(session.numbers)))
    session.event(repo, "Stop-plain")  # it waits for the worker that reads the rule
    return waited


def wait_for_replay(repo):
    """The first `status` leaves most of it to a worker."""
    while not json.loads(repo.lessons("status", "--json").out)["replay_complete"]:
        time.sleep(1)


def after(change, measure):
    def measure_anew(repo):
        change(repo)
        return measure(repo)

    return measure_anew


def refusal_and_push(repo):
    session.refused(repo, "tool0")
    session.commit(repo)
    repo.git("push", "-q", "--no-verify")


def proposal(repo):
    lesson = repo.propose(f"never edit third{next(session.numbers)}/")
    time.sleep(SECONDS_TO_TYPE)
    return lesson


def approval(repo):
    repo.typed("approve", proposal(repo), "--yes", "--keep-all")
    time.sleep(SECONDS_TO_TYPE)


def proposal_by_hand(repo):
    """Nothing of ours runs between this and the listing, as after a pull that brings a lesson."""
    number = next(session.numbers)
    repo.write({f".lessons/proposed/{number}.yaml": f"rule: Think {number} times\nchecks: []\n"})


def first_ever(repo):
    """In a new clone, once its hooks are installed. The worker that this starts is still busy."""
    repo.git("clone", "-q", repo.remote, "../fresh")
    fresh = repo.at(repo.path.parent / "fresh")
    fresh.lessons("install", "--yes")
    figure = command("status")(fresh) / bare_start(fresh)
    wait_for_replay(fresh)
    return figure


def listings(repo, runs):
    yield "`status`, the first ever", first_ever(repo), 10, "x"
    wait_for_replay(repo)
    changes = {"a commit": session.commit, "a refusal and a push": refusal_and_push, "an approval": approval}
    for words, change in changes.items():
        for args in (["list"], ["status"], ["show", "k0000005"]):
            yield f"`{args[0]}`, first after {words}", ratio(repo, after(change, command(*args)), runs // 3), 10, "x"
    for words, change in {"`propose`": proposal, "a file was written by hand": proposal_by_hand}.items():
        yield f"`list`, first after {words}", ratio(repo, after(change, command("list")), runs // 3), 10, "x"


def server_ready(repo):
    """Until it has listed its tools."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    started = time.perf_counter()
    with subprocess.Popen(["git", "lessons", "mcp"], cwd=repo.path, env=repo.env, **pipes) as server:
        for message in MCP_START:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            answer = server.stdout.readline() if "id" in message else ""
        assert "lesson_propose" in answer
        return time.perf_counter() - started


def megabytes(repo, captured, **fields):
    """A child of this large process would be counted from our size, so a small one starts it."""
    code = "import os, sys; print(os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
    given = json.dumps(session.payload(repo, captured, **fields))
    output = timed(repo, ["python", "-S", "-c", code, "git-lessons-hook", "claude"], given, AGENT).output
    return int(output.rpartition("}")[2]) / 1024


def calls(repo, runs):
    session.start(repo)
    to_bare, to_guard = zip(*shell_calls(repo, runs // 3), strict=True)
    kinds = {
        "a read": ratio(repo, session.read, runs),
        "a search": ratio(repo, session.search, runs),
        "a shell command": statistics.mean(to_bare),
        "an edit": ratio(repo, session.edit, runs),
    }
    yield "One tool call, all events", statistics.mean(kinds.values()), 2.4, "x"
    for kind, figure in kinds.items():
        yield f"of which {kind}", figure, None, "x"
    yield "A shell call, against cc-safety-net", statistics.mean(to_guard), 0.5, "x"
    yield "of which the slowest of ten commands", max(to_guard), None, "x"
    refused = {"command": "npm test && tool0"}
    yield "The hook's peak memory", megabytes(repo, "PreToolUse-bash", tool_input=refused), 25, " MB"
    yield "A prompt that states a rule", ratio(repo, rule_in_a_prompt, runs // 3), 10, "x"


def commands(repo, runs):
    for args in (["verify"], ["web", "--no-open"]):
        yield f"`{args[0]}`", ratio(repo, command(*args), runs // 3), 40, "x"
    yield from listings(repo, runs)
    yield "`-h`", ratio(repo, command("-h"), runs), 10, "x"
    yield "MCP server ready", ratio(repo, server_ready, runs), 30, "x"


def many_changes(repo, runs):
    session.start(repo)
    figure = ratio(repo, lambda repo: session.turn_end(repo, files=5000), runs // 3)
    yield "Turn end, 5,000 changed files under 300 lessons", figure, 60, "x"
    session.turn(repo, files=5000)
    yield "and its peak memory", megabytes(repo, "Stop-plain"), 25, " MB"


def making_lessons(folder, use):
    few, many = (growth.seconds_for(folder / str(number), number, use) for number in (100, 1000))
    for name in ("approve", "propose", "import"):
        yield f"`{name}`, 1,000 rules against 100", many[name] / few[name], 10, "x"
    yield "1,000 approvals", many["approve"], 20, " s"


def rows(folder, programs, parts, runs):
    def use(repo):
        return installs.use(repo, programs)

    if {"calls", "commands"} & parts:
        repo = use(build(folder, 1000))
    if "calls" in parts:
        yield from calls(repo, runs)
    if "commands" in parts:
        yield from commands(repo, runs)
    if "changes" in parts:
        yield from many_changes(use(build(folder, 300, files=5000)), runs)
    if "growth" in parts:
        yield from making_lessons(folder, use)


def print_table(normal, read_only):
    print("| With 1,000 lessons | Normal install | Read-only install | Target |\n|---|---|---|---|")
    for (name, first, target, unit), (_, second, *_) in zip(normal, read_only, strict=True):
        cells = [f"{figure:.{2 if figure < 3 else 1}f}{unit}" for figure in (first, second)]
        verdict = ", missed" if target and max(first, second) > target else ""
        print("|", " | ".join([name, *cells, f"{target}{unit}{verdict}" if target else ""]), "|", flush=True)


def main():
    every_part = ["calls", "commands", "changes", "growth"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(every_part)}; without any, all")
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(every_part):
        parser.error(f"there is no part {unknown.pop()}")
    parts, runs = set(options.parts or every_part), max(options.runs, 3)
    installs.give_up_roots_right_to_write("benchmarks.speed")
    print("Installing, and building the repositories.", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="lessons-bench-") as name:
        folder = Path(name).resolve()
        normal, read_only = installs.install(folder / "normal"), installs.install(folder / "read-only")
        installs.make_read_only(read_only)
        print_table(rows(folder / "one", normal, parts, runs), rows(folder / "two", read_only, parts, runs))


if __name__ == "__main__":
    main()
