"""Exceptions that a person made: one action allowed, or a lesson suspended for a while.

One action meets up to four gates: an edit is seen before the tool, at turn end, at commit and at
push. An allowance is good once at each, and a later gate closes the earlier ones, except that a
turn may end after its commit. It belongs to the session that was refused.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import filterfalse

from gitlessons.model.actor import Actor
from gitlessons.model.findings import Finding, Subject
from gitlessons.model.gates import COMMIT, PUSH, TOOL, TURN
from gitlessons.model.record import Record, TypedDict
from gitlessons.model.secrets import redacted, redacted_apart
from gitlessons.state import counts, refusals, store
from gitlessons.state.clone import Clone

GATES = (TOOL, TURN, COMMIT, PUSH)
_SECONDS = 3600
_CHANGE_SECONDS = 30 * 86400  # an allowed change may wait long for its commit and its push
_ANY = ""
_FILE = store.ALLOWANCES


class Attempt(Record):
    """An action at a gate."""

    gate: str
    occasion: str | None  # tells a retry of one action from a new one
    actor: Actor


class Allowance(TypedDict, total=False):
    lesson: str
    subject: str  # its key, with no secret in it
    is_change: bool
    used: dict[str, str | None]  # by gate, the occasion
    until: float
    session: str
    asked: list[str]  # the session and the call, while the host may be putting it to the person


def suspensions(clone: Clone) -> dict[str, float]:
    """Lesson ids, each with the time at which it binds again."""
    suspended = store.read(clone, _FILE).get("suspended", {})
    return {id_: until for id_, until in suspended.items() if until > time.time()}


def suspend(clone: Clone, lesson_id: str, seconds: float) -> None:
    with store.editing(clone, _FILE) as data:
        data.setdefault("suspended", {})[lesson_id] = time.time() + seconds
    if seconds:
        counts.note(clone, "allowed", [lesson_id])


def _every(clone: Clone) -> list[Allowance]:
    return list(store.read(clone, _FILE).get("passes", []))


@contextmanager
def _editing(clone: Clone) -> Iterator[list[Allowance]]:
    with store.editing(clone, _FILE) as data:
        yield data.setdefault("passes", [])


def allow_once(clone: Clone, lesson_id: str, subjects: Iterable[str], session: str) -> None:
    """With no subjects, whichever action breaks the lesson next. With no session, anyone's."""
    keys = list(subjects) or [_ANY]

    def is_retried(earlier: Allowance) -> bool:
        """A retry replaces what its last try left unused.

        An earlier change still needs its own, for its commit.
        """
        if earlier["lesson"] != lesson_id or earlier.get("session", "") != session:
            return False
        return earlier["subject"] in keys and not earlier.get("is_change")

    until = time.time() + _SECONDS
    with _editing(clone) as allowances:
        allowances[:] = filterfalse(is_retried, allowances)
        for key in keys:
            allowances.append(
                Allowance(lesson=lesson_id, subject=key, used={}, until=until, session=session)
            )
    counts.note(clone, "allowed", [lesson_id])


def unused(clone: Clone) -> set[str]:
    """The lessons for which one action has been allowed, and is yet to come."""
    given = (each for each in _every(clone) if "asked" not in each and each["until"] > time.time())
    return {each["lesson"] for each in given if not each["used"]}


def forget(clone: Clone, lesson_id: str) -> None:
    with _editing(clone) as allowances:
        allowances[:] = [each for each in allowances if each["lesson"] != lesson_id]
    refusals.forget_all(clone, lesson_id)


def uncovered(clone: Clone, findings: list[Finding], attempt: Attempt) -> list[Finding]:
    """The findings that no exception covers."""
    suspended, allowances = suspensions(clone), _every(clone)
    binding = (finding for finding in findings if finding.lesson.id not in suspended)
    return [finding for finding in binding if not _allowance_for(allowances, finding, attempt)]


def spend(clone: Clone, findings: list[Finding], attempt: Attempt) -> None:
    """Only once the action goes ahead, so that another lesson's refusal wastes no allowance."""
    with _editing(clone) as allowances:
        used = []
        for finding in findings:
            if allowance := _allowance_for(allowances, finding, attempt):
                used.append((allowance, finding))
        gone = {id(allowance) for allowance, _ in used}
        unused = [each for each in allowances if id(each) not in gone]
        allowances[:] = [each for each in unused if each["until"] > time.time()]
        allowances += [_spent(allowance, finding, attempt) for allowance, finding in used]


def _spent(allowance: Allowance, finding: Finding, attempt: Attempt) -> Allowance:
    closed = {earlier: None for earlier in GATES[: GATES.index(attempt.gate)] if earlier != TURN}
    used = {**allowance["used"], **closed, attempt.gate: attempt.occasion}
    session = allowance.get("session") or attempt.actor.session
    return allowance | _used(finding.lesson.id, finding.match.subject, used, session)


def _used(lesson_id: str, subject: Subject, used: dict[str, str | None], session: str) -> Allowance:
    """A subject may hold a line of a file or of a message, and what is kept holds no secret."""
    until = time.time() + (_CHANGE_SECONDS if subject.is_change else _SECONDS)
    key = redacted_apart(subject.key)
    return Allowance(
        lesson=lesson_id,
        subject=key,
        is_change=subject.is_change,
        used=used,
        until=until,
        session=session,
    )


def note_question(
    clone: Clone, subjects: list[tuple[str, Subject]], session: str, call: str
) -> None:
    """A tool call goes to the host, which may ask the person.

    If a git hook runs inside that call, it went ahead. Each subject comes with its lesson's id.
    """
    if not subjects:
        return
    with _editing(clone) as allowances:
        for lesson_id, subject in subjects:
            allowance = _used(lesson_id, subject, {TOOL: None}, session)
            allowance["asked"] = [session, call]
            allowances.append(allowance)


def settle_questions(clone: Clone, session: str, ran: str | None = None) -> None:
    """Keep what the call that ran has changed.

    Without one the session has moved on, so the rest were declined.
    """

    def is_settled(allowance: Allowance) -> bool:
        asker, call = allowance.get("asked", [None, None])
        return asker == session and ran in (None, call)

    if not any(map(is_settled, _every(clone))):
        return
    with _editing(clone) as allowances:
        for allowance in list(filter(is_settled, allowances)):
            if ran is not None and allowance.get("is_change"):
                del allowance["asked"]
            else:
                allowances.remove(allowance)


def _keys_covering(subject: Subject) -> list[str]:
    keys = [_ANY, subject.key, redacted(subject.key), redacted_apart(subject.key)]
    # A push with --force that turns out to need none is an ordinary one to git's hook.
    if subject.verb == "push":
        keys.append(redacted_apart(subject._replace(verb="force").key))
    return keys


def _allowance_for(
    allowances: list[Allowance], finding: Finding, attempt: Attempt
) -> Allowance | None:
    subject = finding.match.subject
    for allowance in allowances:
        if allowance["lesson"] != finding.lesson.id:
            continue
        names_it = allowance["subject"] in _keys_covering(subject)
        if names_it and _is_open(allowance, attempt) and _is_for(allowance, subject, attempt):
            return allowance
    return None


def _is_open(allowance: Allowance, attempt: Attempt) -> bool:
    used = allowance["used"]
    is_retry = attempt.occasion is not None and used.get(attempt.gate) == attempt.occasion
    return (attempt.gate not in used or is_retry) and allowance["until"] > time.time()


def _is_for(allowance: Allowance, subject: Subject, attempt: Attempt) -> bool:
    session, is_git_hook = attempt.actor.session, attempt.gate in (COMMIT, PUSH)
    # An unanswered question counts only in a git hook that the asking session started.
    if "asked" in allowance:
        return is_git_hook and allowance["asked"][0] == session
    if allowance.get("session", "") in ("", session):
        return True
    # The person may do themselves what they allowed, and anyone may commit and push an allowed
    # change once it is made.
    is_made = bool(allowance["used"]) and subject.is_change
    return is_git_hook and (not session or is_made)
