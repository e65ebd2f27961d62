"""Corrections that no pattern fits, waiting for a model. A job says where the words are, and does not hold them."""

import time

from gitlessons.model.lesson import Document
from gitlessons.state import store
from gitlessons.state.clone import Clone

A_DAY = 5
_KEEP_SECONDS = 14 * 86400
_MOST = 200
_FILE = "jobs.json"


def waiting(clone: Clone) -> list[Document]:
    """What was said again comes first, and then the newest."""
    return sorted(
        _current(store.read(clone, _FILE)),
        key=lambda job: (job["is_repeat"], job["at"]),
        reverse=True,
    )


def _current(data: Document) -> list[Document]:
    return [job for job in data.get("jobs", []) if job["at"] > time.time() - _KEEP_SECONDS]


def add(clone: Clone, transcript: str, turn: str, fingerprint: str, is_repeat: bool) -> None:
    job = {
        "transcript": transcript,
        "turn": turn,
        "fingerprint": fingerprint,
        "is_repeat": is_repeat,
        "at": time.time(),
    }
    with store.editing(clone, _FILE) as data:
        data["jobs"] = [
            *(each for each in _current(data) if each["fingerprint"] != fingerprint),
            job,
        ][-_MOST:]


def remove(clone: Clone, fingerprint: str) -> None:
    with store.editing(clone, _FILE) as data:
        data["jobs"] = [job for job in _current(data) if job["fingerprint"] != fingerprint]


def left_today(clone: Clone) -> int:
    return A_DAY - sum(at > time.time() - 86400 for at in store.read(clone, _FILE).get("runs", []))


def note_run(clone: Clone, problem: str) -> None:
    with store.editing(clone, _FILE) as data:
        data |= {"runs": [*data.get("runs", []), time.time()][-A_DAY:], "problem": problem}


def last_problem(clone: Clone) -> str:
    return str(store.read(clone, _FILE).get("problem", ""))


def is_time_to_mention(clone: Clone) -> bool:
    """That jobs wait for want of a model is said once a week."""
    if store.read(clone, _FILE).get("mentioned", 0) > time.time() - 7 * 86400:
        return False
    with store.editing(clone, _FILE) as data:
        data["mentioned"] = time.time()
    return True
