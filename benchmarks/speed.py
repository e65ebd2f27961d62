"""`make bench`: whole processes, each run straight after its yardstick. A figure is the median of those ratios."""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.repositories import build
from tests.support.sandbox import AGENT, PAYLOADS
from tests.support.tools import NPM_BIN, NPM_PATH

BARE = [sys.executable, "-c", "pass"]
PROMPT = "Add a test for the refund total in src/part1/file100.js, then run the suite."
EVERYDAY = itertools.cycle(
    [
        "npm install left-pad #",
        'pytest -q tests/test_totals.py -k "refund or tax" 2>&1 | tail -n',
        "git status --short && git diff --stat #",
        "grep -rn 'export const' src/part1 | head -n",
        "sed -n '1,40p' src/part0/file1.js #",
        'git add -A && git commit -m "Round the total" #',
        "python3 -m ruff check src #",
        "ls -la src/* #",
        "cat > notes.txt <<'END'\nTo do\nEND\n#",
        'for f in src/part0/file1*.js; do wc -l "$f"; done #',
    ]
)
_numbers = itertools.count()


class Run(NamedTuple):
    seconds: float
    output: str


def timed(repo, argv, stdin="", env=None):
    started = time.perf_counter()
    done = subprocess.run(argv, cwd=repo.path, env=repo.env | (env or {}), input=stdin, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    assert done.returncode == 0 and "could not" not in done.stdout, done.stdout + done.stderr
    return Run(seconds, done.stdout)


def hook_program(repo):
    return shutil.which("git-lessons-hook", path=repo.env["PATH"])


def payload(repo, captured, **fields):
    ours = {"cwd": str(repo.path), "session_id": "bench", "prompt_id": "turn", "tool_use_id": str(next(_numbers))}
    return json.dumps(json.loads((PAYLOADS / f"{captured}.json").read_text()) | ours | fields)


def hook(repo, captured, expected="", **fields):
    run = timed(repo, [hook_program(repo), "claude"], payload(repo, captured, **fields), AGENT)
    assert ('"deny"' in run.output) == (expected == "deny"), run.output
    return run


def shell(repo, command, expected=""):
    """No two calls are the same."""
    return hook(repo, "PreToolUse-bash", expected, tool_input={"command": f"{command} {next(_numbers)}"})


def push(repo):
    return shell(repo, "git push origin release-2 #", "deny")


def edit(repo):
    change = {"old_string": "value", "new_string": f"total{next(_numbers)}"}
    return hook(repo, "PreToolUse-edit", tool_input={"file_path": str(repo.path / "src/part0/file1.js"), **change})


def prompt(repo):
    return hook(repo, "UserPromptSubmit-typed", prompt=PROMPT, prompt_id=str(next(_numbers)))


def change(repo, files):
    repo.write({f"src/part0/file{n}.js": f"export const value = {next(_numbers)}\n" for n in range(files)})


def turn_end(repo):
    repo.git("checkout", "-q", "--", "src/part0")
    prompt(repo)
    call = {"tool_input": {"command": "./generate.sh"}, "tool_use_id": str(next(_numbers))}
    hook(repo, "PreToolUse-bash", **call)
    change(repo, 3)
    hook(repo, "PostToolUse-bash", **call)
    return hook(repo, "Stop-plain")


def after_commit(repo):
    change(repo, 1)
    repo.git("commit", "-qam", "Work", "--no-verify")
    time.sleep(0.05)  # an agent takes far longer to make its next call
    return shell(repo, "ls src")


def pre_commit(repo):
    change(repo, 20)
    repo.git("add", "src/part0")
    return timed(repo, [hook_program(repo), "git", "pre-commit"])


def compare(name, repo, measure, runs, yardstick=BARE):
    for _ in range(2):
        measure(repo)
    pairs = [(timed(repo, yardstick).seconds, measure(repo).seconds) for _ in range(runs)]
    base, ours = (statistics.median(column) * 1000 for column in zip(*pairs, strict=True))
    ratio = statistics.median(ours / base for base, ours in pairs)
    print(f"{name:<62}{ratio:6.2f}x {ours:8.1f} ms against {base:.1f}", flush=True)


def megabytes(repo, command):
    """A child of this large process would be counted from our size."""
    code = "import os, sys; print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
    text = payload(repo, "PreToolUse-bash", tool_input={"command": command})
    return (
        int(
            timed(repo, [sys.executable, "-S", "-c", code, hook_program(repo), "claude"], text, AGENT).output.split(
                "}"
            )[-1]
        )
        / 1024
    )


def pre_tool(repo, label, runs):
    repo.lessons("list")  # a hook would not wait for the first reading of many thousands
    hook(repo, "SessionStart-startup")
    prompt(repo)
    compare(f"pre-tool, {label}: a command that passes", repo, lambda r: shell(r, "cd src && git log -n"), runs)
    compare(f"pre-tool, {label}: a command that may write anywhere", repo, lambda r: shell(r, "make test"), runs)
    compare(f"pre-tool, {label}: a command that is refused", repo, lambda r: shell(r, "ls && tool0", "deny"), runs)
    compare(f"pre-tool, {label}: a push that is refused", repo, push, runs)
    compare(f"pre-tool, {label}: ten everyday commands in turn", repo, lambda r: shell(r, next(EVERYDAY)), runs)
    compare(f"pre-tool, {label}: an edit", repo, edit, runs)
    print(f"{f'pre-tool, {label}: peak memory':<62}{megabytes(repo, 'ls && tool0'):6.1f} MB")


def everyday(folder, runs):
    repo = build(folder, 100)
    compare("python -c 'import json, re'", repo, lambda r: timed(r, [*BARE[:2], "import json, re"]), runs)
    if (NPM_BIN / "cc-safety-net").exists():
        text = payload(repo, "PreToolUse-bash", tool_input={"command": "git log"})
        path = {"PATH": os.pathsep.join(map(str, NPM_PATH))}
        compare("cc-safety-net", repo, lambda r: timed(r, ["cc-safety-net", "hook", "--claude-code"], text, path), runs)
    pre_tool(repo, "100 lessons", runs)
    compare("first hook call after a commit", repo, after_commit, runs)
    compare("prompt hook", repo, prompt, runs)
    compare("turn-end hook", repo, turn_end, runs)
    compare("pre-commit, 20 files", repo, pre_commit, runs)
    compare("git lessons list", repo, lambda r: timed(r, ["git", "lessons", "list"]), runs)
    _age(repo)
    compare("pre-tool, after a year of events: refused", repo, lambda r: shell(r, "ls && tool0", "deny"), runs)
    compare("prompt hook, after a year of events", repo, prompt, runs)


def _age(repo):
    """A year in which every lesson catches something each week, with as many turns and signals as are kept."""
    code = """if 1:
        import time
        from gitlessons.learning import given, signals, statistics
        from gitlessons.repo.git import open_clone
        from gitlessons.state import counts
        clone, now, ids = open_clone(), time.time(), [f"k{n:07}" for n in range(100)]
        for day in range(365):
            time.time = lambda: now - (365 - day) * 86400
            counts.note(clone, "caught", ids[day % 7 :: 7])
            for turn in range(8):
                given.record(clone, {"number": statistics.count_turn(clone, [])}, "brief", ids, [])
                signals.record(clone, "correction", f"{day}-{turn}")
    """
    repo.run(sys.executable, "-c", code)


def many_lessons(folder, runs, scale):
    repo, label = build(folder, 1000 * scale), f"{1000 * scale:,} lessons"
    pre_tool(repo, label, runs)
    print(f"{f'verify, {label}':<62}{timed(repo, ['git', 'lessons', 'verify']).seconds:6.1f} s")


def code_lessons(folder, runs, scale):
    """Every rule needs the tree, and the file already holds what a quarter of them ban."""
    repo = build(folder, 20, kinds="code")
    body = "def total{0}(cart):\n    price = cart.price * {0}\n    legacy{1}(price)\n    return round(price, 2)\n\n"
    names = " ".join(f"legacy{n}" for n in range(20))
    text = f"# {names}\n" + "".join(body.format(n, n % 5) for n in range(200 * scale))
    repo.commit({"src/totals.py": text}, "--no-verify")
    prompt(repo)

    def edit_of(new, expected=""):
        change = {"old_string": "price * 7\n", "new_string": new.format(next(_numbers))}
        call = {"file_path": str(repo.path / "src/totals.py"), **change}
        return hook(repo, "PreToolUse-edit", expected, tool_input=call)

    label = f"20 code lessons, {1000 * scale:,} lines"
    compare(f"pre-tool, {label}: an edit", repo, lambda _: edit_of("price * {}\n"), runs)
    compare(f"pre-tool, {label}: one that is refused", repo, lambda _: edit_of("price * legacy8({})\n", "deny"), runs)
    compare("pre-tool, 20 code lessons: an edit in another language", repo, edit, runs)


def many_files(folder, runs, scale):
    repo = build(folder, 100, files=100_000 * scale)
    repo.git("status")
    label = f"{100_000 * scale:,} files, against git status"
    prompt(repo)
    compare(f"pre-tool, a script, {label}", repo, lambda r: shell(r, "make test"), runs // 3, ["git", "status"])
    compare(f"turn end, {100_000 * scale:,} files, against git status", repo, turn_end, runs // 3, ["git", "status"])


def long_history(folder, runs, scale):
    source = build(folder, 1000 * scale, commits=100_000 * scale)
    source.git("clone", "-q", source.remote, "../fresh")
    fresh = source.at(source.path.parent / "fresh")
    seconds = timed(fresh, ["git", "lessons", "list"]).seconds
    print(f"{f'first use, {100_000 * scale:,} commits and {1000 * scale:,} lessons':<62}{seconds:6.1f} s")
    replay = timed(fresh, ["git", "lessons", "replay", "k0000005", "--commits", "1000"])
    print(f"{'replay of one text check on 1,000 commits there':<62}{replay.seconds:6.1f} s")


def main():
    parts = {"lessons": many_lessons, "code": code_lessons, "files": many_files, "history": long_history}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"everyday, {', '.join(parts)}; without any, all")
    parser.add_argument("--runs", type=int, default=31)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the large sizes")
    options = parser.parse_args()
    for name in options.parts or ["everyday", *parts]:
        with tempfile.TemporaryDirectory(prefix="lessons-bench-") as folder:
            if name == "everyday":
                everyday(Path(folder).resolve(), options.runs)
            else:
                parts[name](Path(folder).resolve(), options.runs, options.scale)


if __name__ == "__main__":
    main()
