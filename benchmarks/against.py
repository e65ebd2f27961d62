"""One installation's hooks against another's, turn about in one run. Below 1, the first is the faster."""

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
    repo.git("status")  # a copy has new file times
    speed.hook(repo, "SessionStart-startup")
    speed.prompt(repo)
    for measure in MEASURES.values():
        measure(repo)


def ratio(measure, ours, theirs):
    """Each goes first once, since the order alone moves a figure."""
    first, second, third, fourth = (measure(repo).seconds for repo in (ours, theirs, theirs, ours))
    return (first + fourth) / (second + third)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", help="the bin folder of one installation")
    parser.add_argument("theirs", help="that of another, made the same way: a venv's other packages slow its start")
    parser.add_argument("--runs", type=int, default=31)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="lessons-bench-") as folder:
        root = Path(folder).resolve()
        built = build(root / "built", 100)
        ours, theirs = copy_of(built, root / "one"), copy_of(built, root / "two")
        for repo, programs in ((ours, options.ours), (theirs, options.theirs)):
            repo.env["PATH"] = os.pathsep.join([os.path.abspath(programs), repo.env["PATH"]])
        for repo in (ours, theirs, ours, theirs):
            warm_up(repo)
        for name, measure in MEASURES.items():
            ratios = [ratio(measure, ours, theirs) for _ in range(options.runs)]
            print(f"{name:<50}{statistics.median(ratios):6.2f}x", flush=True)


if __name__ == "__main__":
    main()
