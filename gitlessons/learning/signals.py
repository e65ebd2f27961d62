"""Signs that the person corrected an agent."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gitlessons.hosts.presence import running_agent
from gitlessons.learning import fingerprints
from gitlessons.model.record import Any, TypedDict
from gitlessons.state import counts, store
from gitlessons.state.clone import Clone
from gitlessons.state.sessions import Where

KEEP_SECONDS = 90 * 86400
_MOST = 3000
_FILE = "signals.json"

CORRECTIONS = ("correction", "repeat")
MEANINGS = {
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


class Signal(Where, total=False):
    """It has its turn and a fingerprint, never what was said."""

    kind: str
    fingerprint: str
    at: float
    lesson: str  # this and the next tie a rule that was said to its lesson
    meaning: str
    is_lasting: bool  # for "correction": it was worded as a rule
    is_wholesale: bool  # for "reverted"
    file: str  # this and the next for "memory"
    lines: int


class Repeat(TypedDict, total=False):
    lesson: str
    fingerprint: str  # where there is no lesson
    times: int


class Summary(TypedDict):
    kinds: dict[str, int]
    memory_files: dict[str, int]  # the lines corrected in each
    repeats: list[Repeat]


def every(clone: Clone) -> list[Signal]:
    return _current(store.read(clone, _FILE).get("signals", []))


def _current(signals: list[Signal]) -> list[Signal]:
    oldest = time.time() - KEEP_SECONDS
    return [signal for signal in signals if signal["at"] > oldest]


def record(
    clone: Clone, kind: str, fingerprint: str, where: Where | None = None, **more: object
) -> list[Signal]:
    """Returns the signals of this kind and fingerprint, this one included."""
    with _editing(clone) as signals:
        signals.append(_signal(clone, kind, fingerprint, where, more))
        of_kind = (each for each in signals[-_MOST:] if each["kind"] == kind)
        return [each for each in of_kind if each["fingerprint"] == fingerprint]


def record_correction(
    clone: Clone, fingerprint: str, where: Where, is_known: bool = False, **more: object
) -> bool:
    """Whether it was said before. With `is_known` the caller knows that it was."""
    with _editing(clone) as signals:
        said = (each for each in signals if each["kind"] in (*CORRECTIONS, "stated"))
        is_repeat = is_known or any(each["fingerprint"] == fingerprint for each in said)
        kind = "repeat" if is_repeat else "correction"
        signals.append(_signal(clone, kind, fingerprint, where, more))
        return is_repeat


@contextmanager
def _editing(clone: Clone) -> Iterator[list[Signal]]:
    with store.editing(clone, _FILE) as data:
        signals = _current(data.get("signals", []))
        yield signals
        data["signals"] = signals[-_MOST:]


def _signal(
    clone: Clone, kind: str, fingerprint: str, where: Where | None, more: dict[str, object]
) -> Any:
    where = where or Where(session="", turn="", number=counts.read(clone).turns)
    return {"kind": kind, "fingerprint": fingerprint, "at": time.time(), **where, **more}


def with_fingerprint(clone: Clone, fingerprint: str) -> list[Signal]:
    """Most are new, and then thousands of signals need not be decoded."""
    if fingerprint.encode() not in store.read_from(clone, _FILE):
        return []
    return [signal for signal in every(clone) if signal["fingerprint"] == fingerprint]


def note_decision(clone: Clone, kind: str, rule: str) -> None:
    """For what a person does at their terminal. An agent's proposals and edits correct nobody."""
    if not running_agent():
        record(clone, kind, fingerprints.of_wording(clone, rule))


def forget(clone: Clone, matches: Callable[[Signal], bool]) -> None:
    if any(map(matches, store.read(clone, _FILE).get("signals", []))):
        with store.editing(clone, _FILE) as data:
            data["signals"] = [signal for signal in data["signals"] if not matches(signal)]


def expire(clone: Clone) -> None:
    forget(clone, lambda signal: signal["at"] <= time.time() - KEEP_SECONDS)


def summary(clone: Clone) -> Summary:
    signals = every(clone)
    kinds = Counter(signal["kind"] for signal in signals)
    files: Counter[str] = Counter()
    for signal in signals:
        if signal["kind"] == "memory":
            files[signal["file"]] += signal["lines"]
    return Summary(
        kinds={kind: kinds[kind] for kind in MEANINGS},
        memory_files=dict(files),
        repeats=_repeats(signals),
    )


def _repeats(signals: list[Signal]) -> list[Repeat]:
    """The most frequent first."""
    repeated = [signal for signal in signals if signal["kind"] == "repeat"]
    said = Counter(signal.get("lesson") or signal["fingerprint"] for signal in repeated)
    lessons = {signal.get("lesson") for signal in repeated}
    repeats = []
    for key, times in said.most_common():
        if key in lessons:
            repeats.append(Repeat(lesson=key, times=times))
        else:
            repeats.append(Repeat(fingerprint=key, times=times))
    return repeats
