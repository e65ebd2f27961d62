"""Signs that the person corrected an agent. A signal has its turn and a fingerprint, never what was said."""

import time
from collections import Counter
from collections.abc import Callable

from gitlessons.hosts.presence import running_agent
from gitlessons.learning import fingerprints
from gitlessons.model.lesson import Document
from gitlessons.state import counts, store
from gitlessons.state.clone import Clone

KEEP_SECONDS = 90 * 86400
_MOST = 3000
_FILE = "signals.json"

CORRECTIONS = ("correction", "repeat")
KINDS = {
    "correction": "corrections in prompts",
    "repeat": "corrections said again",
    "stated": "rules stated outright",
    "draft-edited": "proposals or edits that you changed",
    "draft-rejected": "proposals that you rejected",
    "declined": "tool calls that you declined",
    "reverted": "files that you put back after an agent changed them",
    "fixed": "commands that failed and were then fixed",
    "untested": "tests not run again after a fix",
    "memory": "lines that you corrected in an agent's instructions",
}


def every(clone: Clone) -> list[Document]:
    return _current(store.read(clone, _FILE))


def _current(data: Document) -> list[Document]:
    return [
        signal for signal in data.get("signals", []) if signal["at"] > time.time() - KEEP_SECONDS
    ]


def record(
    clone: Clone, kind: str, fingerprint: str, where: Document | None = None, **more: object
) -> list[Document]:
    """Returns the signals of this kind and fingerprint, this one included. `where` has its session and turn."""
    signal = {
        "kind": kind,
        "fingerprint": fingerprint,
        "at": time.time(),
        "session": "",
        "turn": "",
    }
    signal |= {"number": counts.read(clone).turns, **(where or {}), **more}
    with store.editing(clone, _FILE) as data:
        data["signals"] = [*_current(data), signal][-_MOST:]
        return [
            each
            for each in data["signals"]
            if (each["kind"], each["fingerprint"]) == (kind, fingerprint)
        ]


def record_correction(
    clone: Clone, fingerprint: str, where: Document, is_known: bool = False, **more: object
) -> bool:
    """Whether it was said before. With `is_known` the caller knows that it was."""
    said = (each for each in every(clone) if each["kind"] in (*CORRECTIONS, "stated"))
    is_repeat = is_known or any(each["fingerprint"] == fingerprint for each in said)
    record(clone, "repeat" if is_repeat else "correction", fingerprint, where, **more)
    return is_repeat


def note_decision(clone: Clone, kind: str, rule: str) -> None:
    """For what a person does at their terminal. An agent's own proposals and edits correct nobody."""
    if not running_agent():
        record(clone, kind, fingerprints.of_wording(clone, rule))


def forget(clone: Clone, matches: Callable[[Document], bool]) -> None:
    if any(map(matches, store.read(clone, _FILE).get("signals", []))):
        with store.editing(clone, _FILE) as data:
            data["signals"] = [signal for signal in data["signals"] if not matches(signal)]


def expire(clone: Clone) -> None:
    forget(clone, lambda signal: signal["at"] <= time.time() - KEEP_SECONDS)


def summary(clone: Clone) -> Document:
    signals = every(clone)
    kinds = Counter(signal["kind"] for signal in signals)
    files: Counter[str] = Counter()
    for signal in (signal for signal in signals if signal["kind"] == "memory"):
        files[signal["file"]] += signal["lines"]
    repeated = [signal for signal in signals if signal["kind"] == "repeat"]
    times = Counter(signal.get("lesson") or signal["fingerprint"] for signal in repeated)
    lessons = {signal.get("lesson") for signal in repeated}
    repeats = [
        {"lesson" if key in lessons else "fingerprint": key, "times": n}
        for key, n in times.most_common()
    ]
    return {
        "kinds": {kind: kinds[kind] for kind in KINDS},
        "memory_files": dict(files),
        "repeats": repeats,
    }
