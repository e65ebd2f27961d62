"""Exceptions that a person made: one action allowed, or a lesson suspended for a while.

One action meets up to four gates: an edit is seen before the tool, at turn end, at commit and at push. A pass is
good once at each, and a later gate closes the earlier ones, except that a turn may end after its commit.
"""

import time
from collections.abc import Iterable

from gitlessons.hosts.presence import running_session
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import Document
from gitlessons.model.secrets import redacted
from gitlessons.state import refusals, store
from gitlessons.state.clone import Clone

GATES = ("tool", "turn", "commit", "push")
PASS_SECONDS = 3600
_CHANGE_SECONDS = 30 * 86400  # an allowed change may wait long for its commit and its push
_ANY = ""
_FILE = "passes.json"


def suspensions(clone: Clone) -> dict[str, float]:
    """Lesson ids, each with the time at which it binds again."""
    return _suspended(store.read(clone, _FILE))


def _suspended(data: Document) -> dict[str, float]:
    return {id_: until for id_, until in data.get("suspended", {}).items() if until > time.time()}


def suspend(clone: Clone, lesson_id: str, seconds: float) -> None:
    with store.editing(clone, _FILE) as data:
        data.setdefault("suspended", {})[lesson_id] = time.time() + seconds


def allow_once(clone: Clone, lesson_id: str, subjects: Iterable[str]) -> None:
    """With no subjects, whichever action breaks the lesson next."""
    subjects = list(subjects) or [_ANY]
    # A retry replaces what its last try left unused. An earlier change still needs its own pass, for its commit.
    retried = {(lesson_id, subject) for subject in subjects if not _is_change(subject)}
    with store.editing(clone, _FILE) as data:
        others = [entry for entry in data.get("passes", []) if (entry["lesson"], entry["subject"]) not in retried]
        data["passes"] = others + [_new(lesson_id, subject, {}) for subject in subjects]
    refusals.forget(clone, lesson_id)


def forget(clone: Clone, lesson_id: str) -> None:
    with store.editing(clone, _FILE) as data:
        data["passes"] = [entry for entry in data.get("passes", []) if entry["lesson"] != lesson_id]
    refusals.forget(clone, lesson_id)


def uncovered(clone: Clone, findings: list[Finding], gate: str, occasion: str | None) -> list[Finding]:
    """The findings that no exception covers. `occasion` tells a retry of one action from a new one."""
    data = store.read(clone, _FILE)
    suspended = _suspended(data)
    return [
        finding
        for finding in findings
        if finding.lesson.id not in suspended and not _pass_for(data, finding, gate, occasion)
    ]


def spend(clone: Clone, findings: list[Finding], gate: str, occasion: str | None) -> None:
    """Call this only when the action goes ahead, so that another lesson's refusal wastes no pass."""
    with store.editing(clone, _FILE) as data:
        used = [(found, finding) for finding in findings if (found := _pass_for(data, finding, gate, occasion))]
        kept = [entry for entry in data.get("passes", []) if entry["until"] > time.time()]
        data["passes"] = [entry for entry in kept if not any(entry is found for found, _ in used)]
        for found, finding in used:
            closed = {earlier: None for earlier in GATES[: GATES.index(gate)] if earlier != "turn"}
            spent = _new(finding.lesson.id, _subject(finding), found["used"] | closed | {gate: occasion})
            data["passes"].append(spent | {key: found[key] for key in ("asked",) if key in found})


def note_question(clone: Clone, subjects: list[tuple[str, str]], session: str, call: str) -> None:
    """A tool call goes to the host, which may ask the person. If a git hook runs inside that call, it went ahead.

    Each subject comes with its lesson's id.
    """
    if not subjects:
        return
    with store.editing(clone, _FILE) as data:
        asked = [_new(id_, redacted(subject), {"tool": None}) | {"asked": [session, call]} for id_, subject in subjects]
        data.setdefault("passes", []).extend(asked)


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
    return redacted(finding.match.subject)


def _new(lesson_id: str, subject: str, used: Document) -> Document:
    seconds = _CHANGE_SECONDS if used and _is_change(subject) else PASS_SECONDS
    return {"lesson": lesson_id, "subject": subject, "used": used, "until": time.time() + seconds}


def _is_change(subject: str) -> bool:
    return subject.startswith(("write:", "text:", "message:", "track:", "together:", "branch:"))


def _covering(finding: Finding) -> list[str]:
    """A push with --force that turns out to need none is an ordinary one to git's hook."""
    subject = _subject(finding)
    forced = [subject.replace("push:", "force:", 1)] if subject.startswith("push:") else []
    return [_ANY, finding.match.subject, subject, *forced]


def _pass_for(data: Document, finding: Finding, gate: str, occasion: str | None) -> Document | None:
    entries: list[Document] = data.get("passes", [])
    for entry in entries:
        is_open = gate not in entry["used"] or (occasion is not None and entry["used"][gate] == occasion)
        names_it = entry["lesson"] == finding.lesson.id and entry["subject"] in _covering(finding)
        if names_it and is_open and entry["until"] > time.time() and _is_for_this_process(entry, gate):
            return entry
    return None


def _is_for_this_process(entry: Document, gate: str) -> bool:
    """An unanswered question counts only in a git hook that the asking session started."""
    if "asked" not in entry:
        return True
    return gate in ("commit", "push") and entry["asked"][0] == running_session()
