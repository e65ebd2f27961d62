"""How little the start and the end of a turn read, and that what they skip changes nothing."""

import json
import sys

from tests.support.sandbox import AGENT, PAYLOADS

LOG = "console.log(1)\n"
WATCHING = """
import sys
from gitlessons.gates.agent import hook
from gitlessons.state import snapshot

def note_read(event, args):
    if event == "open" and str(args[0]).endswith(".js"):
        print("read", args[0].rpartition("/")[2], file=sys.stderr)

def noting_lesson(*fields, made=snapshot.Lesson):
    print("decoded", fields[0], file=sys.stderr)
    return made(*fields)

sys.addaudithook(note_read)
snapshot.Lesson = noting_lesson
hook.main("claude", "claude")
"""


def work_at(repo, captured, turn, what):
    payload = json.loads((PAYLOADS / f"{captured}.json").read_text())
    payload |= {"cwd": str(repo.path), "session_id": AGENT["CLAUDE_CODE_SESSION_ID"], "prompt_id": turn}
    done = repo.run(sys.executable, "-c", WATCHING, stdin=json.dumps(payload), env=AGENT)
    assert done.out == ""
    return sorted(line.split()[1] for line in done.err.splitlines() if line.startswith(what))


def test_a_changed_file_is_read_once_by_the_turns_end_and_not_by_the_next_prompt(taught):
    taught.write({"src/mine.js": LOG})
    taught.hook("UserPromptSubmit-typed")
    taught.script_writes({"src/app.js": "fine()\n", "src/new.js": "fine()\n"})

    assert work_at(taught, "Stop-plain", "turn-1", "read") == ["app.js", "new.js"]
    taught.write({"src/new.js": LOG})
    assert work_at(taught, "UserPromptSubmit-typed", "turn-2", "read") == ["new.js"]

    taught.script_writes({"src/mine.js": f"fine()\n{LOG}", "src/new.js": f"fine()\n{LOG}"}, prompt_id="turn-2")
    assert taught.hook("Stop-plain", prompt_id="turn-2") == {}


def test_what_was_noted_under_other_lessons_is_not_relied_on(taught):
    taught.write({"src/mine.js": "debugger\n"})
    taught.hook("UserPromptSubmit-typed")
    taught.learn("No debugger", "--text", "debugger")
    taught.hook("UserPromptSubmit-typed", prompt_id="turn-2")

    taught.script_writes({"src/mine.js": "fine()\ndebugger\n", "src/new.js": "\n\ndebugger;;;\n"}, prompt_id="turn-2")

    reason = taught.hook("Stop-plain", prompt_id="turn-2").reason
    assert "src/new.js:3" in reason and "mine.js" not in reason


def test_a_turn_decodes_only_the_lessons_about_its_files(taught):
    taught.hook("UserPromptSubmit-typed")
    assert work_at(taught, "UserPromptSubmit-typed", "turn-2", "decoded") == []
    assert work_at(taught, "Stop-plain", "turn-2", "decoded") == []
    taught.hook("UserPromptSubmit-typed", prompt_id="turn-3")
    taught.script_writes({"src/app.js": "fine()\n"}, prompt_id="turn-3")
    assert work_at(taught, "Stop-plain", "turn-3", "decoded") == [taught.ids["log"]]
