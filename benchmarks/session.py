"""A session of Claude Code as our hooks see it: each entry of the settings, run through its shell.

Functions return the seconds that the agent would wait. An entry that it does not wait for is run, but not counted.
"""

import itertools
import json
import re
import time

from benchmarks.timing import timed
from tests.support.sandbox import AGENT, PAYLOADS

PROMPT = "Add a test for the refund total in src/part1/file100.js, then run the suite."
FILE = "src/part0/file1.js"
numbers = itertools.count()


def payload(repo, captured, **fields):
    ours = {"cwd": str(repo.path), "session_id": "bench", "prompt_id": "turn", "tool_use_id": str(next(numbers))}
    return json.loads((PAYLOADS / f"{captured}.json").read_text()) | ours | fields


def _handlers(repo, given):
    """The client runs an entry once if the project's settings and the person's both have it."""
    found = {}
    for folder in (repo.path, repo.home):
        settings = json.loads((folder / ".claude/settings.json").read_text())
        for group in settings["hooks"].get(given["hook_event_name"], []):
            if re.search(group.get("matcher", ""), given.get("tool_name", "")):
                found |= {handler["command"]: handler for handler in group["hooks"]}
    return found.values()


def event(repo, captured, expected="", **fields):
    """`expected` is some of the answer. Only an answer that is expected to may refuse."""
    given = payload(repo, captured, **fields)
    env = AGENT | {"CLAUDE_PROJECT_DIR": str(repo.path)}
    waited, output = 0, ""
    for handler in _handlers(repo, given):
        run = timed(repo, ["sh", "-c", handler["command"]], json.dumps(given), env)
        waited += 0 if handler.get("async") else run.seconds
        output += run.output
    assert expected in output and (expected or not re.search('"(deny|block|ask)"', output)), output
    return waited


def call(repo, tool, given, meanwhile=lambda: None):
    """All the events of one call that is let through."""
    fields = {"tool_name": tool, "tool_input": given, "tool_use_id": str(next(numbers))}
    waited = event(repo, "PreToolUse-bash", **fields)
    meanwhile()
    waited += event(repo, "PostToolUse-bash" if tool == "Bash" else "PostToolUse-edit", **fields)
    return waited + event(repo, "PostToolBatch-bash", tool_calls=[fields | {"tool_response": ""}])


def read(repo):
    return call(repo, "Read", {"file_path": str(repo.path / FILE)})


def search(repo):
    return call(repo, "Grep", {"pattern": "value", "path": str(repo.path / "src")})


def edit(repo, path=FILE, old="value", new="value{}"):
    """`new` has `old` in it, so the file can be edited again."""
    file, new = repo.path / path, new.format(next(numbers))
    given = {"file_path": str(file), "old_string": old, "new_string": new}
    return call(repo, "Edit", given, lambda: file.write_text(file.read_text().replace(old, new, 1)))


def shell(repo, command, meanwhile=lambda: None):
    return call(repo, "Bash", {"command": command}, meanwhile)


def shell_after_edit(repo, command):
    """As in most turns. A command that may write anywhere then finds a file changed."""
    edit(repo)
    return shell(repo, command)


def refused(repo, command):
    return event(repo, "PreToolUse-bash", '"deny"', tool_input={"command": command})


def prompt(repo, text=PROMPT):
    return event(repo, "UserPromptSubmit-typed", prompt=text, prompt_id=str(next(numbers)))


def start(repo):
    repo.git("status")  # as a person's own would, it refreshes the index
    repo.lessons("list")  # a hook would not wait for the first reading of many thousands
    event(repo, "SessionStart-startup")
    prompt(repo)


def change(repo, files):
    lines = "".join(f"export const total{n} = price * {next(numbers)}\n" for n in range(20))
    repo.write({f"src/part{n // 100}/file{n}.js": lines for n in range(files)})


def commit(repo):
    change(repo, 1)
    repo.git("commit", "-qam", "Work", "--no-verify")
    time.sleep(0.05)  # an agent or a person takes far longer to do the next thing


def turn(repo, files):
    """One in which a script changes this many files, up to its end."""
    repo.git("checkout", "-q", "--", "src")
    prompt(repo)
    shell(repo, "./generate.sh", lambda: change(repo, files))


def turn_end(repo, files=3):
    turn(repo, files)
    return event(repo, "Stop-plain")
