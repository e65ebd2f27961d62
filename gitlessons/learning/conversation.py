"""What the hook makes of the person's words: a rule, a correction, or an answer to a proposal."""

import re
from collections.abc import Callable

from gitlessons.learning import (
    fingerprints,
    habits,
    model_queue,
    settling,
    signals,
    worker_calls,
)
from gitlessons.learning.notices import how_to_keep
from gitlessons.learning.session import Session
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import TypedDict
from gitlessons.model.text import counted
from gitlessons.state import errands, outbox
from gitlessons.state.sessions import Where

_MOST_RULES = 10  # of one prompt; more cards than that are not read
_STATED = (
    r"(?is)/(?:[\w-]+:)?(?:lessons\s+(?:remember|learn|add|propose)|learn|remember)(?:\s+(.*))?"
)
_NOT_FOR_THE_MODEL = (
    "The yes or no here is for git lessons, which acts on it by itself. It is not for you."
)
# It names both ways, since no hook can tell whether the host has started our server.
_PLEASE_READ = (
    "git lessons: if the person's last words hold a rule that should outlast this task, first call "
    "lesson_propose with their exact words, and a check if one fits (without that tool, run: "
    "git lessons propose --guide). If they hold none, ignore this and do not mention it."
)
_AFTER_COMMAND = " This goes before the command's own text."

GetLessons = Callable[[], list[Lesson]]  # only a rule or an order needs them


class Said(TypedDict):
    """Rules for the worker to propose, and how things stood as they were said."""

    rules: list[str]
    fingerprint: str  # of the prompt
    is_stated: bool
    is_lasting: bool
    where: Where
    host: str
    folders: list[str]
    transcript: str
    went_against: list[str]
    blames_the_agent: bool


def hear_prompt(session: Session, prompt: str, lessons: GetLessons) -> str:
    """Returns what the model needs to know."""
    fingerprint = fingerprints.exact(session.clone, prompt)
    has_answered, rest = _hear_answers(session, prompt, fingerprint)
    lines = [_NOT_FOR_THE_MODEL] if has_answered else []
    if prompt.lstrip().startswith("/") and (stated := re.fullmatch(_STATED, prompt.strip())):
        lines.append(_state(session, " ".join((stated[1] or "").split()), lessons))
    elif rest:
        lines.append(hear_words(session, rest, fingerprint, lessons))
    return "\n".join(filter(None, lines))


def _hear_answers(session: Session, prompt: str, fingerprint: str) -> tuple[bool, str]:
    """Whether the prompt opens with any, and the rest of it."""
    from gitlessons.learning import answers  # the cues take time to load, and tool calls need none

    offered, needs_name = session.take("offered", []), session.take("needs_name", [])
    if needs_name and answers.plain_answer(prompt) == "yes":
        session.tell(f"git lessons: a plain yes is not enough here. {how_to_keep(needs_name)}")
        offered = [each for each in offered if each not in needs_name]
        if not offered:
            return True, ""
    answered, rest = answers.answers_in(prompt, offered, outbox.ever_offered(session.clone))
    if answered:
        settling.await_answers(session, answered, fingerprint)
    elif offered and answers.may_be_meant_as_yes(prompt):
        session.tell(f"git lessons: that kept nothing. {how_to_keep(offered)}")
    return bool(answered), rest


def _state(session: Session, rule: str, lessons: GetLessons) -> str:
    """With no rule, the latest correction is meant."""
    rule = rule or _last_correction(session)
    if not rule:
        session.tell(
            "git lessons: there is no correction to learn from. "
            "Give the rule, as in: /learn never push to main"
        )
        return ""
    _propose(session, [rule], "", is_stated=True)
    return "" if _needs_no_reader(rule, lessons) else _PLEASE_READ + _AFTER_COMMAND


def _last_correction(session: Session) -> str:
    from gitlessons.hosts.transcripts import prompts_in
    from gitlessons.learning.hearing import hear

    if not (fingerprint := session.get("last_correction")):
        return ""
    rule = ""
    for said in prompts_in(session.get("transcript", "")):
        if fingerprints.exact(session.clone, said.text) == fingerprint:
            heard = hear(said.text)
            rule = heard.rules[0] if heard.rules else heard.correction
    return rule


def hear_words(session: Session, text: str, fingerprint: str, lessons: GetLessons) -> str:
    """A prompt, or what the person typed as they declined a call. Returns a line for the model.

    `fingerprint` finds it in the transcript.
    """
    from gitlessons.learning.hearing import hear, is_complaint
    from gitlessons.learning.nominating import has_sign_of_a_rule

    heard = hear(text)
    if heard.rules or heard.correction:
        _retract_procedures(session, is_sure=not heard.rules)
        session.set(last_correction=fingerprint)
    if rules := heard.rules[:_MOST_RULES]:
        _mention_the_rest(session, heard.rules[_MOST_RULES:])
        new = [rule for rule in rules if _standing(session, rule) != "rule"]
        _propose(session, rules, fingerprint, is_complaint=is_complaint(text))
        return "" if all(_needs_no_reader(rule, lessons) for rule in new) else _PLEASE_READ
    if heard.is_order:
        order, standing = heard.correction, _standing(session, heard.correction)
        _propose(session, [order], fingerprint, is_lasting=False, is_complaint=is_complaint(text))
        if standing == "rule" or _is_in_force(order, lessons):
            return ""
        if standing == "correction":  # said again, it becomes a rule
            return "" if _needs_no_reader(order, lessons) else _PLEASE_READ
    elif heard.correction:
        _note_correction(session, heard.correction, fingerprint)
    return _PLEASE_READ if has_sign_of_a_rule(text) else ""


def _needs_no_reader(rule: str, lessons: GetLessons) -> bool:
    """Any other rule goes to the agent too: the grammar takes longer to load than the hook may.

    Where both find a check, there is still one card.
    """
    from gitlessons.learning.hearing import is_plain

    return is_plain(rule) or _is_in_force(rule, lessons)


def _is_in_force(rule: str, lessons: GetLessons) -> bool:
    from gitlessons.model.sameness import same_rules

    return any(same_rules(rule, (lesson.rule for lesson in lessons())))


def _standing(session: Session, words: str) -> str:
    """What these words were before: "", a passing "correction", or a "rule".

    A rule has been proposed, so it waits or was decided on.
    """
    earlier = signals.with_fingerprint(session.clone, fingerprints.of_wording(session.clone, words))
    if any(each["kind"] != "correction" or each.get("is_lasting") for each in earlier):
        return "rule"
    return "correction" if earlier else ""


def _note_correction(session: Session, correction: str, fingerprint: str) -> None:
    clone, where = session.clone, session.where
    is_repeat = signals.record_correction(clone, fingerprints.of_wording(clone, correction), where)
    model_queue.add(clone, session.get("transcript", ""), where["turn"], fingerprint, is_repeat)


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
) -> None:
    """The rules are stored until the worker has read them, but never with a secret."""
    from gitlessons.model.secrets import is_surely_clean

    said = Said(
        rules=rules,
        fingerprint=fingerprint,
        is_stated=is_stated,
        is_lasting=is_lasting,
        where=session.where,
        host=session.get("host", ""),
        folders=session.get("folders", []),
        transcript=session.get("transcript", ""),
        went_against=session.get("went_against", []),
        blames_the_agent=is_complaint and bool(session.get("has_replied") or session.calls()),
    )
    if not all(map(is_surely_clean, rules)):
        if errands.add_with_input(session.clone, session.id, "screen", said):
            return
        said["rules"] = worker_calls.run(session.clone, "clean", rules=rules)["rules"]
    errands.add(session.clone, session.id, "hear", said=said)
