"""Exceptions that a person made: one action allowed, or a lesson suspended for a while.

One action meets up to four gates: an edit is seen before the tool, at turn end, at commit and at push. A pass is
good once at each, and a later gate closes the earlier ones, except that a turn may end after its commit.
It belongs to the session that was refused.
"""

import time
from collections.abc import Iterable

from gitlessons.model.actor import Actor
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import Document
from gitlessons.model.record import Record
from gitlessons.model.secrets import redacted, redacted_apart
from gitlessons.state import refusals, store
from gitlessons.state.clone import Clone

GATES = ("tool", "turn", "commit", "push")
PASS_SECONDS = 3600
_CHANGE_SECONDS = 30 * 86400  # an allowed change may wait long for its commit and its push
_ANY = ""
_FILE = "passes.json"


class Attempt(Record):
    """An action at a gate."""

    gate: str
    occasion: str | None  # tells a retry of one action from a new one
    actor: Actor


def suspensions(clone: Clone) -> dict[str, float]:
    """Lesson ids, each with the time at which it binds again."""
    return _suspended(store.read(clone, _FILE))


def _suspended(data: Document) -> dict[str, float]:
    return {id_: until for id_, until in data.get("suspended", {}).items() if until > time.time()}


def suspend(clone: Clone, lesson_id: str, seconds: float) -> None:
    with store.editing(clone, _FILE) as data:
        data.setdefault("suspended", {})[lesson_id] = time.time() + seconds


def allow_once(clone: Clone, lesson_id: str, subjects: Iterable[str], session: str) -> None:
    """With no subjects, whichever action breaks the lesson next. With no session, whoever takes it."""
    subjects = list(subjects) or [_ANY]
    # A retry replaces what its last try left unused. An earlier change still needs its own pass, for its commit.
    retried = {(lesson_id, subject, session) for subject in subjects if not _is_change(subject)}
    with store.editing(clone, _FILE) as data:
        earlier = data.get("passes", [])
        others = [each for each in earlier if (each["lesson"], each["subject"], each.get("session", "")) not in retried]
        data["passes"] = others + [_new(lesson_id, subject, {}, session) for subject in subjects]


def forget(clone: Clone, lesson_id: str) -> None:
    with store.editing(clone, _FILE) as data:
        data["passes"] = [entry for entry in data.get("passes", []) if entry["lesson"] != lesson_id]
    refusals.forget_all(clone, lesson_id)


def uncovered(clone: Clone, findings: list[Finding], attempt: Attempt) -> list[Finding]:
    """The findings that no exception covers."""
    data = store.read(clone, _FILE)
    suspended = _suspended(data)
    return [each for each in findings if each.lesson.id not in suspended and not _pass_for(data, each, attempt)]


def spend(clone: Clone, findings: list[Finding], attempt: Attempt) -> None:
    """Call this only when the action goes ahead, so that another lesson's refusal wastes no pass."""
    closed = {earlier: None for earlier in GATES[: GATES.index(attempt.gate)] if earlier != "turn"}
    with store.editing(clone, _FILE) as data:
        used = [(found, finding) for finding in findings if (found := _pass_for(data, finding, attempt))]
        kept = [entry for entry in data.get("passes", []) if entry["until"] > time.time()]
        data["passes"] = [entry for entry in kept if not any(entry is found for found, _ in used)]
        for found, finding in used:
            gates = found["used"] | closed | {attempt.gate: attempt.occasion}
            spent = _new(finding.lesson.id, _subject(finding), gates, found.get("session") or attempt.actor.session)
            data["passes"].append(spent | {key: found[key] for key in ("asked",) if key in found})


def note_question(clone: Clone, subjects: list[tuple[str, str]], session: str, call: str) -> None:
    """A tool call goes to the host, which may ask the person. If a git hook runs inside that call, it went ahead.

    Each subject comes with its lesson's id.
    """
    if not subjects:
        return
    with store.editing(clone, _FILE) as data:
        for lesson_id, subject in subjects:
            entry = _new(lesson_id, redacted_apart(subject), {"tool": None}, session)
            data.setdefault("passes", []).append(entry | {"asked": [session, call]})


def settle_questions(clone: Clone, session: str, ran: str | None = None) -> None:
    """Keep the passes of the call that ran. Without one the session has moved on, so the rest were declined."""
    if not any(entry.get("asked", [None])[0] == session for entry in store.read(clone, _FILE).get("passes", [])):
        return
    with store.editing(clone, _FILE) as data:
        for entry in list(data["passes"]):
            if entry.get("asked") == [session, ran] and _is_change(entry["subject"]):
                del entry["asked"]
            elif entry.get("asked") == [session, ran] or (ran is None and entry.get("asked", [None])[0] == session):
                data["passes"].remove(entry)


def _subject(finding: Finding) -> str:
    """It may hold a line of a file or of a message, and what is kept holds no secret."""
    return redacted_apart(finding.match.subject)


def _new(lesson_id: str, subject: str, used: Document, session: str) -> Document:
    seconds = _CHANGE_SECONDS if used and _is_change(subject) else PASS_SECONDS
    return {"lesson": lesson_id, "subject": subject, "used": used, "until": time.time() + seconds, "session": session}


def _is_change(subject: str) -> bool:
    return subject.startswith(("write:", "delete:", "text:", "message:", "track:", "together:", "branch:"))


def _covering(finding: Finding) -> list[str]:
    """A push with --force that turns out to need none is an ordinary one to git's hook."""
    subject = _subject(finding)
    forced = [subject.replace("push:", "force:", 1)] if subject.startswith("push:") else []
    return [_ANY, finding.match.subject, redacted(finding.match.subject), subject, *forced]


def _pass_for(data: Document, finding: Finding, attempt: Attempt) -> Document | None:
    entries: list[Document] = data.get("passes", [])
    for entry in entries:
        names_it = entry["lesson"] == finding.lesson.id and entry["subject"] in _covering(finding)
        if names_it and _is_open(entry, attempt) and _is_for(entry, attempt):
            return entry
    return None


def _is_open(entry: Document, attempt: Attempt) -> bool:
    used = entry["used"]
    is_retry = attempt.occasion is not None and used.get(attempt.gate) == attempt.occasion
    return (attempt.gate not in used or is_retry) and entry["until"] > time.time()


def _is_for(entry: Document, attempt: Attempt) -> bool:
    session, is_git_hook = attempt.actor.session, attempt.gate in ("commit", "push")
    if "asked" in entry:  # an unanswered question counts only in a git hook that the asking session started
        return is_git_hook and entry["asked"][0] == session
    if entry.get("session", "") in ("", session):
        return True
    # The person may do themselves what they allowed, and anyone may commit and push an allowed change once it is made.
    is_made = bool(entry["used"]) and _is_change(entry["subject"])
    return is_git_hook and (not session or is_made)
