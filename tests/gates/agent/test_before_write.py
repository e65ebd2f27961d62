"""Git looks at the work tree while a call is judged, and what it saw may be out of date by the end."""

import json
import sys

import pytest

from tests.support.sandbox import AGENT, PAYLOADS

LOG = "console.log(1)\n"
# The person saves a file once git has answered, and before the hook goes on.
SAVING_MEANWHILE = """
import os, time
from gitlessons.gates.agent import before_write, dispatch
from gitlessons.gates.main import main
from gitlessons.changes.looks import Look
from gitlessons.state import turns

def judge(event, actions, grouped, snapshots):
    os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)
    with open("src/app.js", "w") as file:
        file.write({saved!r})
    (clone,) = grouped
    {then}
    return dispatch.Answer()

dispatch.before_tool = judge
before_write._FRESH_SECONDS = {fresh}
main()
"""
ANOTHER_LOOK = """with turns.editing(clone, event.session) as turn:
        time.sleep(0.02), Look(turn, snapshots).at_everything(), os.utime("src/app.js")"""


@pytest.mark.parametrize(
    ("then", "fresh"), [("time.sleep(0.3)", 0.2), (ANOTHER_LOOK, 600)], ids=["judging is slow", "a parallel call looks"]
)
def test_what_the_person_saved_meanwhile_stays_theirs(taught, then, fresh):
    for _ in range(2):
        taught.hook("UserPromptSubmit-typed")
    call = {"tool_input": {"command": "./format.sh"}, "tool_use_id": "call"}
    payload = json.loads((PAYLOADS / "PreToolUse-bash.json").read_text()) | call
    payload |= {"cwd": str(taught.path), "session_id": AGENT["CLAUDE_CODE_SESSION_ID"], "prompt_id": "turn-1"}
    code = SAVING_MEANWHILE.format(saved=LOG, then=then, fresh=fresh)
    assert taught.run(sys.executable, "-c", code, "claude", stdin=json.dumps(payload), env=AGENT).out == ""

    taught.write({"src/app.js": f"{LOG}export const formatted = 1\n"})
    taught.hook("PostToolUse-bash", **call)

    assert taught.hook("Stop-plain") == {}
