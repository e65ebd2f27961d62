"""This checkout's hooks against another installation's, turn about in one run. Below 1, this checkout is the faster."""

import argparse
import os
import statistics
import tempfile
from pathlib import Path

from benchmarks import speed
from benchmarks.repositories import build
from tests.support.sandbox import copy_of

MEASURES = {
    "pre-tool: a command that passes": lambda repo: speed.shell(repo, "cd src && git log -n"),
    "pre-tool: a command that may write anywhere": lambda repo: speed.shell(repo, "make test"),
    "pre-tool: a command that is refused": lambda repo: speed.shell(repo, "ls && tool0", "deny"),
    "pre-tool: a push that is refused": speed.push,
    "pre-tool: an edit": speed.edit,
    "prompt hook": speed.prompt,
    "turn-end hook": speed.turn_end,
    "pre-commit, 20 files": speed.pre_commit,
    "git lessons list": lambda repo: speed.timed(repo, ["git", "lessons", "list"]),
}


def warm_up(repo):
    """The first calls compile the snapshot, and have the bundles made in the background."""
    speed.hook(repo, "SessionStart-startup")
    speed.prompt(repo)
    for measure in MEASURES.values():
        measure(repo)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the folder with the other git-lessons-hook, such as a venv's bin")
    parser.add_argument("--runs", type=int, default=31)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="lessons-bench-") as folder:
        ours = build(Path(folder, "ours").resolve(), 100)
        theirs = copy_of(ours, Path(folder, "theirs").resolve())
        theirs.env["PATH"] = os.pathsep.join([os.path.abspath(options.other), ours.env["PATH"]])
        for repo in (ours, theirs, ours, theirs):
            warm_up(repo)
        for name, measure in MEASURES.items():
            ratios = [measure(ours).seconds / measure(theirs).seconds for _ in range(options.runs)]
            print(f"{name:<50}{statistics.median(ratios):6.2f}x", flush=True)


if __name__ == "__main__":
    main()
