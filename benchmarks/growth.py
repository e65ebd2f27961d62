"""The commands that make lessons, each on some number of rules."""

import json
import time

from benchmarks.repositories import build
from benchmarks.timing import timed

WORDINGS = [
    "Never run `tool{0}`",
    "Never push to release-{0}",
    "Don't edit files in vendor{0}/",
    "Never use `legacy{0}(` in src/",
    "Keep the functions of service{0} small, and name them for what they return",
]


def rules(number):
    return [WORDINGS[n % len(WORDINGS)].format(n) for n in range(number)]


def seconds_for(folder, number, use):
    """By command, with this many rules imported, waiting and then approved. `use` picks the install."""
    repo = use(build(folder, 0))
    repo.commit({"AGENTS.md": "# Rules\n\n" + "".join(f"- {rule}.\n" for rule in rules(number))})
    seconds = {"import": timed(repo, ["git", "lessons", "import", "--pick", "all"]).seconds}
    waiting = [row["id"] for row in json.loads(repo.lessons("list", "--json").out)]
    assert len(waiting) == number
    seconds["propose"] = timed(repo, ["git", "lessons", "propose", "Never use npm here, use pnpm"]).seconds
    started = time.perf_counter()
    repo.typed("approve", *waiting, "--yes", "--keep-all")
    seconds["approve"] = time.perf_counter() - started
    assert len(repo.levels()) == number
    return seconds
