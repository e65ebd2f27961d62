"""A fuzz target for the shell reader and the checks behind it. Run it with `make fuzz`. Nothing in it is executed."""

import json
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["gitlessons"]):
    from gitlessons.judge.examples import findings
    from gitlessons.judge.tampering import Guarded, tampering
    from gitlessons.kinds.shared.examples import ROOT
    from gitlessons.shell.actions import shell_actions
    from gitlessons.shell.world import World

CHECKS = [
    {"command": {"program": "git", "args": ["commit"], "without": ["-s"]}},
    {"command": {"flags": ["--force"]}},
    {"push": {"to": ["main"]}},
    {"branch": {"commit": ["main"], "names": ["fix/*"]}},
    {"path": {"write": ["generated/"], "read": [".env"], "commit": ["dist/"]}},
    {"text": {"contains": ["TODO"], "characters": ["emoji"], "imports": ["os"]}},
    {"message": {"max_subject": 50, "requires": ["#[0-9]+"]}},
    {"run": {"command": ["make test"], "before": ["commit", "push"]}},
]


def judge_one(data):
    script = data.decode(errors="replace")
    list(findings(CHECKS, {"shell": script}))
    list(tampering(shell_actions(script, ROOT, World()), Guarded({f"{ROOT}/.git": "git"}, [], [], False), []))


def seed(folder):
    folder.mkdir(exist_ok=True)
    for path in (Path(__file__).parent / "data").glob("shell*.jsonl"):
        for case in map(json.loads, path.read_text().splitlines()):
            (folder / case["id"]).write_text(case["command"])


if __name__ == "__main__":
    seed(Path(sys.argv[1]))
    atheris.Setup(sys.argv, judge_one)
    atheris.Fuzz()
