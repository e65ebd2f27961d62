"""What the hook makes of the person's words: a rule, a correction, or an answer to a proposal."""

import re
import time

from gitlessons.hosts.transcripts import prompts_in
from gitlessons.learning import fingerprints, habits, model_queue, signals, worker_calls
from gitlessons.learning.session import Session
from gitlessons.model.record import TypedDict
from gitlessons.model.text import counted
from gitlessons.state import outbox
from gitlessons.state.sessions import Where

HOW_TO_APPROVE = "  To put it in force, in your own terminal: git lessons approve"
TRANSCRIPT_LAG = 1.0  # the transcript gets a prompt's row a moment after the hook has run
_MOST_RULES = 10  # of one prompt; more cards than that are not read
_STATED = (
    r"(?is)/(?:[\w-]+:)?(?:lessons\s+(?:remember|learn|add|propose)|learn|remember)(?:\s+(.*))?"
)
_NOT_TYPED = (
    "git lessons: nothing shows that a person typed that answer, so it does not count. "
    "See what waits with: git lessons"
)
_NOT_FOR_THE_MODEL = (
    "The yes or no here is for git lessons, which acts on it by itself. It is not for you."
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


def hear_prompt(session: Session, prompt: str) -> str:
    """Returns what the model needs to know."""
    from gitlessons.learning import answers  # the cues take time to load, and tool calls need none

    offered = session.take("offered", [])
    fingerprint = fingerprints.exact(session.clone, prompt)
    answered, rest = answers.answers_in(prompt, offered, outbox.ever_offered(session.clone))
    if answered:
        unsettled = [
            _UnsettledAnswer(keeps=keeps, names=names, where=session.where, fingerprint=fingerprint)
            for keeps, names in answered
        ]
        session.append("answers", *unsettled)
    elif offered and answers.may_be_meant_as_yes(prompt):
        ids = " and ".join(offered)
        session.tell(
            f'git lessons: that kept nothing. To keep it, answer: "yes, keep lesson {ids}"'
        )
    if prompt.lstrip().startswith("/") and (stated := re.fullmatch(_STATED, prompt.strip())):
        _state(session, " ".join((stated[1] or "").split()))
    elif rest:
        hear_words(session, rest, fingerprint)
    return _NOT_FOR_THE_MODEL if answered else ""


def _state(session: Session, rule: str) -> None:
    """With no rule, the latest correction is meant."""
    rule = rule or _last_correction(session)
    if rule:
        _propose(session, [rule], "", is_stated=True)
    else:
        session.tell(
            "git lessons: there is no correction to learn from. "
            "Give the rule, as in: /learn never push to main"
        )


def _last_correction(session: Session) -> str:
    from gitlessons.learning.hearing import hear

    if not (fingerprint := session.get("last_correction")):
        return ""
    rule = ""
    for said in prompts_in(session.get("transcript", "")):
        if fingerprints.exact(session.clone, said.text) == fingerprint:
            heard = hear(said.text)
            rule = heard.rules[0] if heard.rules else heard.correction
    return rule


def hear_words(session: Session, text: str, fingerprint: str) -> None:
    """A prompt, or what the person typed as they declined a call.

    `fingerprint` finds it in the transcript.
    """
    from gitlessons.learning.hearing import hear, is_complaint

    clone, heard = session.clone, hear(text)
    if heard.rules or heard.correction:
        _retract_procedures(session, is_sure=not heard.rules)
        session.set(last_correction=fingerprint)
    if heard.rules:
        _mention_the_rest(session, heard.rules[_MOST_RULES:])
        _propose(session, heard.rules[:_MOST_RULES], fingerprint, is_complaint=is_complaint(text))
    elif heard.correction:
        is_repeat = False
        if not heard.is_order:
            wording = fingerprints.of_wording(clone, heard.correction)
            is_repeat = signals.record_correction(clone, wording, session.where)
        elif _propose(
            session,
            [heard.correction],
            fingerprint,
            is_lasting=False,
            is_complaint=is_complaint(text),
        ):
            return
        model_queue.add(
            clone, session.get("transcript", ""), session.where["turn"], fingerprint, is_repeat
        )


def _retract_procedures(session: Session, is_sure: bool) -> None:
    """A correction is about the turn before it, or about this one.

    A new rule only may be, so it spares a draft.
    """
    session.set(is_corrected=bool(session.get("steps")))
    if (is_sure or not session.get("draft")) and (credited := session.take("credited", [])):
        draft = session.take("draft", "")
        habits.retract_procedures(session.clone, credited, session.id, bool(draft))
        if draft:
            worker_calls.run(session.clone, "withdraw", ids=[draft])
            session.tell(
                "git lessons took that draft skill back, "
                "since you corrected the turn that it came from."
            )


def _mention_the_rest(session: Session, rules: list[str]) -> None:
    if rules:
        session.tell(
            f"git lessons: that prompt had {counted(len(rules), 'more rule')} "
            f"than the {_MOST_RULES} that are proposed at once. "
            "Say those again, or put them in a file and run: git lessons import FILE"
        )


def _propose(
    session: Session,
    rules: list[str],
    fingerprint: str,
    is_stated: bool = False,
    is_lasting: bool = True,
    is_complaint: bool = False,
) -> bool:
    """Whether a proposal came of it, or it repeats a lesson."""
    result = worker_calls.run(
        session.clone,
        "hear",
        rules=rules,
        where=session.where,
        is_stated=is_stated,
        is_lasting=is_lasting,
        host=session.get("host", ""),
        folders=session.get("folders", []),
    )
    broken = _breaks(session, result["repeated"], is_complaint)
    unsettled = _UnsettledRules(
        fingerprint=fingerprint,
        turn=session.where["turn"],
        proposed=result["proposed"],
        repeated=broken,
    )
    session.append("heard", unsettled)
    return bool(result["proposed"] or result["repeated"])


def _breaks(session: Session, repeated: dict[str, bool], is_complaint: bool) -> list[str]:
    """Of the lessons that were said again, those that the agent had gone against.

    A rule said up front is no break. A check has seen the break happen. For a reminder there is
    only the person's word, once the agent has done anything.
    """
    seen = session.get("went_against", [])
    has_acted = bool(session.get("has_replied") or session.calls())
    broken = []
    for lesson_id, has_check in repeated.items():
        was_broken = lesson_id in seen if has_check else is_complaint and has_acted
        if was_broken:
            broken.append(lesson_id)
    if broken:
        session.set(went_against=[id_ for id_ in seen if id_ not in broken])
    return broken


def settle(session: Session, is_last_chance: bool) -> None:
    """No payload says who made a prompt. The transcript does, once its row is written."""
    answers = session.get("answers", [])
    heard = session.get("heard", []) if is_last_chance else []
    if not answers and not heard:
        return
    sources = _sources(session)
    if answers and not _is_written(answers, sources) and not session.get("has_waited"):
        time.sleep(TRANSCRIPT_LAG)
        sources = _sources(session)
    if not is_last_chance and not _is_written(answers, sources):
        session.set(has_waited=True)
        return
    session.take("has_waited", False)
    for answer in session.take("answers", []):
        _settle_answer(session, answer, sources)
    if is_last_chance:
        for each in session.take("heard", []):
            _settle_heard(session, each, sources)


def _sources(session: Session) -> _Sources:
    said = prompts_in(session.get("transcript", ""))
    return {(each.turn, fingerprints.exact(session.clone, each.text)): each.source for each in said}


def _is_written(answers: list[_UnsettledAnswer], sources: _Sources) -> bool:
    return all((answer["where"]["turn"], answer["fingerprint"]) in sources for answer in answers)


def _settle_answer(session: Session, answer: _UnsettledAnswer, sources: _Sources) -> None:
    where = answer["where"]
    if sources.get((where["turn"], answer["fingerprint"])) == "person":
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


def notices(session: Session, last_words: str, hears_yes: bool) -> str:
    """What the person is to be told as a turn ends. `last_words` are the agent's."""
    taken = outbox.take(session.clone, session.id)
    offered = [notice["about"] for notice in taken if notice["is_offer"]]
    if not hears_yes:
        hints = [f"{HOW_TO_APPROVE} {each}" for each in offered]
        return "\n".join([*(notice["text"] for notice in taken), *hints])
    offers_last = sorted(taken, key=lambda notice: notice["is_offer"])
    lines = [notice["text"] for notice in offers_last]
    # A turn that a background task began ends with the question still open.
    if unanswered := offered or session.get("offered"):
        from gitlessons.learning.answers import invites_an_answer

        is_plain_clear = not invites_an_answer(last_words)
        session.set(offered=unanswered if is_plain_clear else [])
        if offered:
            lines.append(_question(offered, is_plain_clear))
    return "\n".join(lines)


def _question(offered: list[str], is_plain_clear: bool) -> str:
    """With `is_plain_clear`, a plain yes cannot be meant for the agent."""
    pronoun, name = ("it", offered[0]) if len(offered) == 1 else ("them", "ID")
    named = f'"yes, keep lesson {name}"'
    ways = f'Answer "yes" or "no", or later {named}' if is_plain_clear else f"Answer {named}"
    return f"Keep {pronoun} for this clone? {ways}."
