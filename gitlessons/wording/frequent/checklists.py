"""The commands of a list such as "Before every commit"."""

import re

from gitlessons.wording import headings
from gitlessons.wording.frequent.duties import MOMENTS, commands_taken_from, says_no_more
from gitlessons.wording.frequent.unread import Unread, words
from gitlessons.wording.instruction_words import GENERAL, OCCASIONS
from gitlessons.wording.orders import words_in
from gitlessons.wording.passages import Context

_TITLES = {
    "committing": r"pre-commit checklist",
    "pushing": r"pre-push checklist",
    "opening a PR": r"(?:pre-)?(?:pr|pull request|submission) checklist",
    "finishing": (
        r"definition of done|after (?:making|every|each|any) (?:code )?changes?|"
        r"when (?:modifying code|making changes)(?=, always)"
    ),
}
# Beside the moment, these only insist.
_INSISTING = GENERAL | words(
    "cd ci clear complete confirm ensure exact formatted is it linted make order pass perform pr "
    "pre-commit pre-pr pre-submission run steps submission sure verify"
)
_OF_A_PR = words("commit commits pull request requests")
_CHOOSING = OCCASIONS - {"to", "without"} | words(
    "alternatively applicable appropriate can changed combined either failures may needed "
    "optionally or quick recommended relevant shortcut single specific targeted"
)
# Only in a label are these idle. Any other, such as "Rust:", may say for which changes it is.
_IN_A_LABEL = r"\b(?:again|final|integration|testing)\b(?=[^`]*: `)"
NOT_EACH_TIME = r"\b(?:automatically|don't run|never|not|skip)\b|(?<!\w )\b\w+ changes"
_WHAT_IT_DOES = rf"(?<=`) [-\u2013\u2014] (?!.*(?:{NOT_EACH_TIME}))[^`]*$"
_FOR_WHAT = (
    r"(?<=`) (?:for (?:(?:consistent )?formatting|linting|type.checking|static analysis)|"
    r"\((?:see [^()]*|runs (?:`[^`]+`|,| |then|and)+|must produce no changes)\))\.?$"
)
_AT_THE_ROOT = " from the repo root"
_WARNING = r"CI (?:will fail|fails) (?:if you skip|without) (?:these|this)(?: steps?)?"
_OF_CODE = r"(?i)\bcode changes\b|\bmodifying code\b"
_NOT_ALL_FOR_YOU = r"(?i)\b(?:skip|runs|\w+s run|(?:one|any) of) these"
_CHECKING = r"lint|test|fmt|format|check|build|valid|verif|clippy|spotless|static|\bvet\b"


def checklist_order(item: str, over: list[Context]) -> str:
    """Empty unless the list is for every change, and the item is a check that it always has."""
    moments = {_moment_of(context) for context in over} - {""}
    is_for_all = all(_moment_of(context) or _sets_no_limit(context) for context in over)
    item = re.sub(_FOR_WHAT, "", item.replace(_AT_THE_ROOT, ""))
    if len(moments) != 1 or not is_for_all or _leaves_a_choice(item):
        return ""
    unread = Unread(item)
    unread.take(_IN_A_LABEL)
    unread.take(_WARNING)
    unread.take(_WHAT_IT_DOES)
    commands = commands_taken_from(unread)
    are_checks = all(re.search(_CHECKING, each) for each in commands.split(" and "))
    is_read = are_checks and says_no_more(unread)
    if not is_read:
        return ""
    moment = moments.pop()
    is_of_code = moment == "finishing" and any(re.search(_OF_CODE, each.text) for each in over)
    return f"run {commands} " + ("after code changes" if is_of_code else f"before {moment}")


def _leaves_a_choice(item: str) -> bool:
    return not _CHOOSING.isdisjoint(words_in(re.sub(_WARNING, "", item)))


def _moment_of(context: Context) -> str:
    unread = Unread(re.sub(r"\(see .*\)", "", headings.title_of(context.text)))
    said = [moment for moment, wording in MOMENTS.items() if unread.take(wording)]
    said += [moment for moment, title in _TITLES.items() if unread.take(rf"(?<![\w-]){title}")]
    is_plain = unread.is_only(_INSISTING)
    return said[0] if is_plain and len(set(said)) == 1 else ""


def _sets_no_limit(context: Context) -> bool:
    said = set(words_in(re.sub(r"(?i)review checklist", "", context.text)))
    if said <= _INSISTING | _OF_A_PR:
        return True
    points = "these" in said and not re.search(_NOT_ALL_FOR_YOU, context.text)
    return points and _CHOOSING.isdisjoint(said)
