"""Waiting for the transcript to show who made a prompt, before its words count."""

import time
from collections.abc import Iterable

from gitlessons.learning import fingerprints, signals, worker_calls
from gitlessons.learning.session import Session
from gitlessons.model.record import TypedDict
from gitlessons.state import errands, sessions
from gitlessons.state.sessions import Where

TRANSCRIPT_LAG = 1.0  # the transcript gets a prompt's row a moment after the hook has run
_NOT_TYPED = (
    "git lessons: nothing shows that a person typed that answer, so it does not count. "
    "See what waits with: git lessons"
)

_Sources = dict[tuple[str, str], str]  # by turn and fingerprint, who made each prompt


class _UnsettledAnswer(TypedDict):
    """A yes or a no, until the transcript shows who made its prompt."""

    keeps: bool
    names: list[str]
    where: Where
    fingerprint: str


class _UnsettledRules(TypedDict):
    """What came of a prompt's rules, until the transcript shows who made it."""

    fingerprint: str
    turn: str
    proposed: list[str]
    repeated: list[str]


def await_answers(
    session: Session, answers: Iterable[tuple[bool, list[str]]], fingerprint: str
) -> None:
    unsettled = [
        _UnsettledAnswer(keeps=keeps, names=names, where=session.where, fingerprint=fingerprint)
        for keeps, names in answers
    ]
    session.append("answers", *unsettled)
    errands.add(session.clone, session.id, errands.ANSWER)


def typed_answers(session: Session) -> list[_UnsettledAnswer]:
    """For the worker. It waits for their rows, so that no hook has to."""
    answers = session.get("answers", [])
    sources = _awaited_sources(session, answers)
    if not _is_written(answers, sources):
        session.set(has_waited=True)
        return []
    return [answer for answer in answers if _is_typed(answer, sources)]


def forget_answer(session: Session, answer: _UnsettledAnswer) -> None:
    with sessions.editing(session.clone, session.id) as record:
        record["answers"] = [each for each in record.get("answers", []) if each != answer]


def await_rules(
    session: Session, turn: str, fingerprint: str, proposed: list[str], broken: list[str]
) -> None:
    unsettled = _UnsettledRules(
        fingerprint=fingerprint, turn=turn, proposed=proposed, repeated=broken
    )
    session.append("heard", unsettled)


def settle(session: Session, is_last_chance: bool) -> None:
    """No payload says who made a prompt. The transcript does, once its row is written."""
    if session.get("answers"):
        errands.finish(session.clone, session.id, errands.ANSWER)
        session = Session(session.clone, session.id)  # as the worker has left it
    answers = session.get("answers", [])
    heard = session.get("heard", []) if is_last_chance else []
    if not answers and not heard:
        return
    sources = _awaited_sources(session, answers)
    if not is_last_chance and not _is_written(answers, sources):
        session.set(has_waited=True)
        return
    session.take("has_waited", False)
    for answer in session.take("answers", []):
        _settle_answer(session, answer, sources)
    if is_last_chance:
        for each in session.take("heard", []):
            _settle_heard(session, each, sources)


def source_of(session: Session, transcript: str, turn: str, fingerprint: str) -> str:
    """Who made a prompt, or "" if the transcript has no row for it. That is waited for once."""
    source = _sources(session, transcript).get((turn, fingerprint), "")
    if not source and session.add_new("waited_for", [f"{turn} {fingerprint}"]):
        time.sleep(TRANSCRIPT_LAG)
        source = _sources(session, transcript).get((turn, fingerprint), "")
    return source


def _awaited_sources(session: Session, answers: list[_UnsettledAnswer]) -> _Sources:
    sources = _sources(session, session.get("transcript", ""))
    if not _is_written(answers, sources) and not session.get("has_waited"):
        time.sleep(TRANSCRIPT_LAG)
        sources = _sources(session, session.get("transcript", ""))
    return sources


def _sources(session: Session, transcript: str) -> _Sources:
    from gitlessons.hosts.transcripts import prompts_in  # most prompts leave nothing to settle

    said = prompts_in(transcript)
    return {(each.turn, fingerprints.exact(session.clone, each.text)): each.source for each in said}


def _is_written(answers: list[_UnsettledAnswer], sources: _Sources) -> bool:
    return all((answer["where"]["turn"], answer["fingerprint"]) in sources for answer in answers)


def _is_typed(answer: _UnsettledAnswer, sources: _Sources) -> bool:
    return sources.get((answer["where"]["turn"], answer["fingerprint"])) == "person"


def _settle_answer(session: Session, answer: _UnsettledAnswer, sources: _Sources) -> None:
    where = answer["where"]
    if _is_typed(answer, sources):
        worker_calls.run(
            session.clone, "answer", keeps=answer["keeps"], names=answer["names"], where=where
        )
    else:
        session.tell(_NOT_TYPED)


def _settle_heard(session: Session, heard: _UnsettledRules, sources: _Sources) -> None:
    fingerprint = heard["fingerprint"]
    source = sources.get((heard["turn"], fingerprint)) or sources.get(("", fingerprint))
    if source != "machine":
        session.note_broken(heard["repeated"])
        return
    signals.forget(
        session.clone,
        lambda each: each["turn"] == heard["turn"] and each["kind"] in signals.CORRECTIONS,
    )
    if heard["proposed"]:
        worker_calls.run(session.clone, "withdraw", ids=heard["proposed"])
