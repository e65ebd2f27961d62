"""`python -m benchmarks.large`: the other hooks, old clones, and repositories far larger than most."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import installs, session
from benchmarks.repositories import build
from benchmarks.timing import command, ratio, timed

_A_YEAR = """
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


def after_commit(repo):
    session.commit(repo)
    return session.shell(repo, "ls src")


def pre_commit(repo):
    session.change(repo, 20)
    repo.git("add", "src/part0")
    return timed(repo, ["git-lessons-hook", "git", "pre-commit"]).seconds


MEASURES = {
    "A command that only reads": lambda repo: session.shell(repo, "cd src && git log -n 3"),
    "A command that may write anywhere": lambda repo: session.shell_after_edit(repo, "make test"),
    "A command that is refused": lambda repo: session.refused(repo, "ls && tool0"),
    "A push that is refused": lambda repo: session.refused(repo, "git push origin release-2"),
    "An edit": session.edit,
    "An ordinary prompt": session.prompt,
    "An ordinary turn end": session.turn_end,
    "The first call after a commit": after_commit,
    "pre-commit, 20 files": pre_commit,
    "`list`": command("list"),
}


def show(name, figure, unit="x"):
    print(f"{name:<70}{figure:8.2f}{unit}", flush=True)


def many_lessons(make, runs, scale):
    repo = make(1000 * scale)
    session.start(repo)
    for name, measure in MEASURES.items():
        show(f"{name}, {1000 * scale:,} lessons", ratio(repo, measure, runs))
    show(f"`verify`, {1000 * scale:,} lessons", command("verify")(repo), " s")


def old_clone(make, runs, scale):
    """A year in which every lesson catches something each week, with as many turns and signals as are kept."""
    repo = make(100)
    repo.run(sys.executable, "-c", _A_YEAR)
    session.start(repo)
    for name in ("A command that is refused", "An ordinary prompt", "`list`"):
        show(f"{name}, after a year of events", ratio(repo, MEASURES[name], runs))


def code_lessons(make, runs, scale):
    """Every rule needs the tree, and the file already holds what a quarter of them ban."""
    repo = make(20, kinds="code")
    body = "def total{0}(cart):\n    price = cart.price * {0}\n    legacy{1}(price)\n    return round(price, 2)\n\n"
    names = " ".join(f"legacy{n}" for n in range(20))
    text = f"# {names}\n" + "".join(body.format(n, n % 5) for n in range(200 * scale))
    repo.commit({"src/totals.py": text}, "--no-verify")
    session.start(repo)
    figure = ratio(
        repo, lambda repo: session.edit(repo, "src/totals.py", "price * 7\n", "price * 7\n    tax = {}\n"), runs
    )
    show(f"An edit of {1000 * scale:,} lines under 20 `code` lessons", figure)


def many_files(make, runs, scale):
    repo = make(100, files=100_000 * scale)
    session.start(repo)
    for name in ("A command that may write anywhere", "An ordinary turn end"):
        figure = ratio(repo, MEASURES[name], runs // 3, lambda repo: timed(repo, ["git", "status"]).seconds)
        show(f"{name}, {100_000 * scale:,} files, against `git status`", figure)


def long_history(make, runs, scale):
    source = make(1000 * scale, commits=100_000 * scale)
    source.git("clone", "-q", source.remote, "../fresh")
    fresh = source.at(source.path.parent / "fresh")
    show(f"First use, {100_000 * scale:,} commits and {1000 * scale:,} lessons", command("list")(fresh), " s")
    show("Replay of one text check on 1,000 of them", command("replay", "k0000005", "--commits", "1000")(fresh), " s")


PARTS = {"lessons": many_lessons, "year": old_clone, "code": code_lessons, "files": many_files, "history": long_history}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(PARTS)}; without any, all")
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the sizes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="lessons-bench-") as name:
        folder = Path(name).resolve()
        programs = installs.install(folder / "program")

        def make(lessons, **sizes):
            return installs.use(build(folder, lessons, **sizes), programs)

        for part in options.parts or PARTS:
            PARTS[part](make, max(options.runs, 3), options.scale)


if __name__ == "__main__":
    main()
