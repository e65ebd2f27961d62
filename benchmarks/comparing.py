"""One new rule against 200 with the offline model: the time in a new process, and what a long list does to accuracy.

    python -m benchmarks.comparing [NUMBER OF NEW RULES]

The active rules are those of benchmarks/unseen/pairs.jsonl, filled up from tests/data/. Nothing is cached.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.accuracy import read_cases
from gitlessons.comparing.offline import hub
from gitlessons.comparing.relation import CLEAR
from huggingface_hub.constants import HF_HUB_CACHE

ROOT = Path(__file__).parents[1]
ACTIVE = 200


def timed(new, active):
    """The relations, and the seconds by the clock and on the processor."""
    lines = "".join(json.dumps({"active": rule, "new": new}) + "\n" for rule in active)
    with tempfile.TemporaryDirectory() as home:
        Path(home, ".gitconfig").write_text("[lessons]\nmodel = offline\n")
        env = {"HOME": home, "PATH": os.environ["PATH"], "HF_HUB_CACHE": HF_HUB_CACHE}
        command = [Path(sys.executable).with_name("git-lessons"), "compare", "--stdin"]
        start, used = time.monotonic(), _processor()
        output = subprocess.check_output(command, input=lines, text=True, cwd=home, env=env)
    return [json.loads(line)["relation"] for line in output.splitlines()], time.monotonic() - start, _processor() - used


def _processor():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    for source in (hub.EMBEDDER, hub.READER):
        hub.load(source)  # the download is no part of the time
    cases = read_cases(ROOT / "benchmarks/unseen/pairs.jsonl")
    filling = read_cases(ROOT / "tests/data/pairs.jsonl")
    active = list(dict.fromkeys(case["active"] for case in cases + filling))[:ACTIVE]
    related = [case for case in cases if case["label"] in CLEAR][: int(sys.argv[1]) if sys.argv[1:] else 30]
    times, missed, others = [], 0, Counter()
    for case in related:
        kinds, *seconds = timed(case["new"], active)
        times.append(seconds)
        missed += kinds.pop(active.index(case["active"])) == "compatible"
        others.update(kinds)
    for name, seconds in zip(("clock", "processor"), map(sorted, zip(*times, strict=True)), strict=True):
        print(f"seconds, {name}: median {seconds[len(seconds) // 2]:.1f}, longest {seconds[-1]:.1f}")
    print(f"the related rule was missed for {missed} of {len(related)} new rules")
    clear, unclear = sum(others[kind] for kind in CLEAR) / len(related), others["unclear"] / len(related)
    print(f"of the other {ACTIVE - 1}, for each new rule: {clear:.2f} clearly related, {unclear:.1f} unclear")


if __name__ == "__main__":
    main()
