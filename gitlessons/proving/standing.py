"""What a lesson's figures say of it, and the command that mends it."""

from typing import NamedTuple

from gitlessons.learning.statistics import ENOUGH_TURNS, Figures
from gitlessons.model.lesson import Lesson
from gitlessons.model.text import counted, listing
from gitlessons.proving.rates import History, Rate
from gitlessons.state.counts import ANSWERS

NOT_WORKING, NOISY, DEAD = "not working", "noisy", "dead"
WORKING, QUIET, MEASURING = "working", "quiet", "still measuring"
STANDINGS = (NOT_WORKING, NOISY, DEAD, WORKING, QUIET, MEASURING)  # worst first

_PATTERN = 3  # fewer violations, breaks or allows than this may be chance
_FEWEST_COMMITS = 5
_FEWEST_EXPECTED = 2  # violations at the old rate; short of that, a clean run shows nothing
_QUIET_COMMITS = 20
_ENOUGH_OF_A_PART = 50  # commits on each side, of a history that is not all read
_MANY_EXCEPTIONS = 5
_EXCEPTIONS_PER_COMMIT = 0.05


class Evidence(NamedTuple):
    lesson: Lesson
    figures: Figures
    history: History | None = None
    exceptions: int = 0
    # Since the last decision on the lesson, so that mending it clears the complaint.
    caught_lately: int = 0
    allowed_lately: int = 0
    yeses_in_a_row: int = 0
    lost_paths: tuple[str, ...] = ()  # what it is about, if all of that has gone
    is_failing: bool = False  # its case


class Standing(NamedTuple):
    word: str
    reason: str
    mend: str = ""  # what follows "git lessons"


def standing_of(evidence: Evidence) -> Standing:
    effect = effect_of(evidence)
    if effect and effect.word == NOT_WORKING:
        return effect
    return _noise(evidence) or _death(evidence) or effect or _silence(evidence)


def effect_of(evidence: Evidence) -> Standing | None:
    """Working or not, by the best evidence that says either. Bad news comes first."""
    sources = (_by_case, _by_corrections, _by_history, _by_catches)
    found = [standing for source in sources if (standing := source(evidence))]
    return min(found, key=lambda each: STANDINGS.index(each.word), default=None)


def _by_case(evidence: Evidence) -> Standing | None:
    if not evidence.is_failing:
        return None
    return Standing(NOT_WORKING, "its case fails", f"test {evidence.lesson.name}")


def _by_corrections(evidence: Evidence) -> Standing | None:
    figures = evidence.figures
    if figures["verdict"] == MEASURING:
        return None
    reason = (
        f"per 100 turns, {figures['corrections_before']:.1f} corrections before it "
        f"and {figures['escapes_since']:.1f} breaks since"
    )
    if figures["verdict"] == WORKING:
        return Standing(WORKING, reason)
    return Standing(NOT_WORKING, reason, _firmer(evidence.lesson, "show"))


def _by_history(evidence: Evidence) -> Standing | None:
    history, lesson = evidence.history, evidence.lesson
    if not (history and _is_read_enough(history)) or history["after"]["commits"] < _FEWEST_COMMITS:
        return None
    before, after = history["before"], history["after"]
    expected = (before["per_100"] or 0) * after["commits"] / 100
    reason = f"{_share(after)} since broke it"
    if before["commits"]:
        reason += f", against {_share(before)} before"
    if after["violations"] <= expected / 2:
        is_clear = min(expected, before["violations"]) >= _FEWEST_EXPECTED
        return Standing(WORKING, reason) if is_clear else None
    # A commit does not show that a person made it, or that they said yes.
    may_be_rightful = lesson.level == "ask" or not lesson.binds_on(None)
    if after["violations"] < _PATTERN or may_be_rightful:
        return None
    return Standing(NOT_WORKING, reason, _firmer(lesson, "replay"))


def _by_catches(evidence: Evidence) -> Standing | None:
    caught, broken = evidence.figures["caught"], evidence.figures["broken"]
    has_baseline = evidence.figures["corrections_before"] is not None
    if broken >= _PATTERN and broken > caught and not has_baseline:
        reason = f"broken in {counted(broken, 'turn')}"
        return Standing(NOT_WORKING, reason, _firmer(evidence.lesson, "show"))
    if caught > max(broken, evidence.allowed_lately):
        return Standing(WORKING, f"caught {counted(caught, 'time')}")
    return None


def _firmer(lesson: Lesson, to_look_into: str) -> str:
    """What blocks already can only be looked into."""
    if not lesson.checks:
        return f"enforce {lesson.name}"
    if lesson.level != "block":
        return f"level {lesson.name} block"
    return f"{to_look_into} {lesson.name}"


def _noise(evidence: Evidence) -> Standing | None:
    lesson, allowed = evidence.lesson, evidence.allowed_lately
    if lesson.level == "ask" and evidence.yeses_in_a_row >= ANSWERS:
        reason = f"the answer was yes {evidence.yeses_in_a_row} times in a row"
        return Standing(NOISY, reason, f"level {lesson.name} remind")
    if lesson.level == "remind":
        return None
    # Where a gate cannot ask, to allow is how a person says yes.
    fewest, share = (ANSWERS, 1.0) if lesson.level == "ask" else (_PATTERN, 0.5)
    softer = f"level {lesson.name} {'remind' if lesson.level == 'ask' else 'ask'}"
    if allowed >= max(fewest, share * evidence.caught_lately):
        reason = f"allowed {allowed} times, and caught {counted(evidence.caught_lately, 'time')}"
        return Standing(NOISY, reason, softer)
    if lesson.level == "block" and evidence.exceptions >= _too_many_exceptions(evidence):
        return Standing(NOISY, f"it has needed {evidence.exceptions} exceptions", softer)
    return None


def _too_many_exceptions(evidence: Evidence) -> float:
    commits = evidence.history["after"]["commits"] if evidence.history else 0
    return max(_MANY_EXCEPTIONS, evidence.figures["caught"] / 2, commits * _EXCEPTIONS_PER_COMMIT)


def _death(evidence: Evidence) -> Standing | None:
    """Silence alone kills no lesson that blocks: it may guard against a rare disaster."""
    lesson, figures = evidence.lesson, evidence.figures
    if evidence.lost_paths:
        reason = f"no file matches {listing(evidence.lost_paths)} any more"
        return Standing(DEAD, reason, f"retire {lesson.name}")
    was_needed = figures["caught"] or figures["broken"] or figures["corrections_before"]
    history = evidence.history
    is_unseen = bool(history and history["is_complete"]) and not _violations(history)
    if figures["dormant"] and lesson.level == "remind" and not was_needed and is_unseen:
        reason = "it only reminds, and no turn or commit has needed that"
        return Standing(DEAD, reason, f"retire {lesson.name}")
    return None


def _silence(evidence: Evidence) -> Standing:
    history, figures = evidence.history, evidence.figures
    if history and not _is_read_enough(history):
        return Standing(MEASURING, "its history is not all read yet")
    commits = history["after"]["commits"] if history else 0
    if history and commits >= _QUIET_COMMITS:
        return Standing(QUIET, f"{_share(history['after'])} since went against it")
    if figures["turns"] >= ENOUGH_TURNS:
        turns = counted(figures["turns"], "turn")
        return Standing(QUIET, f"broken in {figures['broken']} of {turns}")
    if history and history["before"]["commits"]:
        reason = f"{_share(history['before'])} before it went against it; too few since to tell"
        return Standing(MEASURING, reason)
    if history:
        return Standing(MEASURING, "no commit before it is in sight, and too few since")
    return Standing(MEASURING, f"no verdict after {counted(figures['turns'], 'turn')}")


def _is_read_enough(history: History) -> bool:
    fewest = min(history["before"]["commits"], history["after"]["commits"])
    return history["is_complete"] or fewest >= _ENOUGH_OF_A_PART


def _violations(history: History | None) -> int:
    return history["before"]["violations"] + history["after"]["violations"] if history else 0


def _share(rate: Rate) -> str:
    return f"{rate['violations']} of {counted(rate['commits'], 'commit')}"
