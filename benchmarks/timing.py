"""Timing whole processes, each straight after its yardstick."""

import statistics
import subprocess
import time
from typing import NamedTuple

WARM_UPS = 2


class Run(NamedTuple):
    seconds: float
    output: str


def timed(repo, argv, stdin="", env=None):
    started = time.perf_counter()
    done = subprocess.run(argv, cwd=repo.path, env=repo.env | (env or {}), input=stdin, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    assert done.returncode == 0 and "could not" not in done.stdout, done.stdout + done.stderr
    return Run(seconds, done.stdout)


def bare_start(repo):
    """Of the Python that the program is installed in, which comes first on the PATH."""
    return timed(repo, ["python", "-c", "pass"]).seconds


def command(*args):
    return lambda repo: timed(repo, ["git", "lessons", *args]).seconds


def ratio(repo, measure, runs, yardstick=bare_start):
    """The median. `measure` and `yardstick` take the repository, and give seconds."""
    for _ in range(WARM_UPS):
        measure(repo)
    pairs = [(yardstick(repo), measure(repo)) for _ in range(runs)]
    return statistics.median(ours / theirs for theirs, ours in pairs)
