"""What a heading or a lead-in does to the lines below it.

Under "Never", "push to main" means the opposite. Under "Frontend", a ban is about the frontend. No
list could hold every such part of a project, so a heading limits unless it is known not to.
"""

import re

from gitlessons.wording.frequent.unread import NEVER
from gitlessons.wording.instruction_words import (
    GENERAL,
    KINDS_OF_TEXT,
    LANGUAGES,
    OCCASIONS,
    PARTS,
    RECOMMENDING,
)
from gitlessons.wording.orders import CODE, bare, starts_with_condition, words_in
from gitlessons.wording.passages import ITEM, TITLE, Context

_NO = (
    r"never|do not|don'?ts?|not to|must not|should not|may not|cannot|avoid(?:ed)?|forbidden|"
    r"prohibited|banned|disallowed|not allowed|off.limits|anti.?patterns?|nunca|jamais|niemals|"
    r"verboten|prohibido|proibido|interdit"
)
_BAN = rf"\b(?:{_NO})\b|^\W*(?:bad|wrong|incorrect|no)\W*$|禁止|不要"
_BOTH = r"\b(?:do'?s?|always|patterns)\s*(?:and|&|/|or|vs\.?)\s*(?:don|do not|never|anti)"
_PERMISSION = r"\bask (?:first|before)\b|\b(?:requires?|needs?) (?:\w+ )?(?:approval|permission)"
# After a ban, only these leave its object to the list. "Never mock the database" has its own.
_OPEN_ENDED = GENERAL | set(
    "any at commit do done edit ever list manually modify run touch actions be is are what "
    "mistakes allowed edited hand-edit".split()
)
_SIDES = {"backend", "frontend"}
_TESTS = {"test", "tests", "testing"}
# These name everyday work, and no occasion.
_EVERYDAY = (
    r"(?i)(?:test|lint|cod|format|formatt|committ|push|branch|contribut|tool|typ|nam|logg|operat|"
    r"engineer)ing\b"
)
_ROUTINE = _TESTS | set(
    "checks ci commit commits committing formatting git lint linting pr pull quality validation "
    "verification".split()
)
_SUSPENDING = set(
    "bad during example examples except exception exceptions freeze mode modes optional phase role "
    "unless until while wrong".split()
)
_A_PRODUCT = r"^Project\b|\bSDK\b"
_ALL_WORK = (
    r"(?i)when (?:(?:writing|editing|changing|modifying) code|making (?:code )?changes)(?! \w)"
)
# Under "Commits and releases", a rule is not only for releases.
_AMONG_OTHERS = r"(?: and| &| ?/) ?releases?$"
_FOR_AGENTS = r" for (?:AI |coding )*(?:agents|assistants)$"
_EDITING_THESE = (
    r"(?i)(?:do not|don't|never) (?:manually |hand.)?(?:edit|modify) these\b|"
    r"files (?:that (?:should|must) not be edited|not to edit)$|"
    r"generated files \((?:do not|don't|never) (?:hand.)?edit\)$"
)
_COMMITTING = (
    r"(?i)(?:when |before )?(?:contributing|committing(?: changes| code)?|doing `git commit`|"
    r"(?:creating|making|writing) (?:a )?(?:git )?commits?(?: messages?)?)|git commit messages?"
)
_LONGEST_TOPIC = 7  # words
_STEM = 4


def title_of(context: str) -> str:
    """Without its number, its emoji and its colon."""
    context = context.replace("\u274c", "" if re.search(r"[^\W\d_]", context) else "Never")
    start = re.search(r"[^\W\d_]|`", context)
    return context[start.start() :].replace("**", "").rstrip(" :\uff1a*_.") if start else ""


def forbids(context: Context) -> bool:
    """Whether the lines below say what not to do."""
    title = bare(title_of(context.text)).lower()
    if re.search(_BOTH, title) or re.search(r"\b(?:forget|skip)\b", title):
        return False
    if re.search(r"\bnot (?:be )?(?:required|needed)\b", title):
        return False
    if re.search(_PERMISSION, title):
        return True
    return bool(re.search(_BAN, title)) and _leaves_object_open(title)


def _leaves_object_open(title: str) -> bool:
    after_ban = words_in(re.split(_BAN, title)[-1])
    points_on = not {"these", "following"}.isdisjoint(after_ban)
    return points_on or all(word in _OPEN_ENDED for word in after_ban)


def recommends(context: Context) -> bool:
    words = words_in(context.text)
    return not RECOMMENDING.isdisjoint(words) or "\u2705" in context.text or "forget" in words


def limits(context: Context, line: str, about: str) -> bool:
    """Whether the line would say more without it. `about` is where its file holds."""
    title = re.sub(_ALL_WORK, "", title_of(context.text))
    own = _own_words(title, f"{bare(line) if is_occasion(title) else line} {about}")
    if context.kind == TITLE:
        is_part = not PARTS.isdisjoint(own) and len(own) <= 2 and not re.search(_A_PRODUCT, title)
        return is_part or starts_with_condition(title)
    return bool(own) or _is_time(title, line)


def is_occasion(title: str) -> bool:
    """As "Releasing" is, which a `--release` in the line does not name."""
    is_activity = re.match(r"(?i)\w+ing\b", title) and not re.match(_EVERYDAY, title)
    return starts_with_condition(title) or bool(is_activity)


def is_topic(context: Context) -> bool:
    """It says what the lines below are about, and not when they hold."""
    title = title_of(context.text)
    words = words_in(re.sub(rf"(?i)^how to |{_AMONG_OTHERS}|{_FOR_AGENTS}", "", title))
    is_name = len(words) <= _LONGEST_TOPIC and CODE not in words and context.kind != ITEM
    return is_name and not is_occasion(title) and OCCASIONS.isdisjoint(words)


def sets_a_condition(context: Context) -> bool:
    return not OCCASIONS.isdisjoint(words_in(context.text))


def may_suspend(context: Context) -> bool:
    """What stands under it may hold only for a while, or not at all."""
    return not _SUSPENDING.isdisjoint(words_in(context.text))


def names_a_part(context: Context) -> bool:
    title = re.sub(_AMONG_OTHERS, "", context.text, flags=re.IGNORECASE)
    return not (PARTS - _TESTS - {"ci"}).isdisjoint(words_in(title))


def language_of(context: Context) -> str:
    """The language that is all that it is about, as in "Backend (Go)" and "Rust style"."""
    own = [word for word in words_in(context.text) if not _is_general(word) and word not in _SIDES]
    return own[0] if len(own) == 1 and own[0] in LANGUAGES else ""


def is_about_routine(context: Context) -> bool:
    """Under "Migrations", a command to run before committing is for migrations."""
    return not _ROUTINE.isdisjoint(words_in(context.text))


def is_about_committing(context: Context) -> bool:
    return bool(re.fullmatch(_COMMITTING, title_of(context.text)))


def is_about_titles(context: Context) -> bool:
    """Of pull requests, and not of commits too."""
    names_titles = re.search(r"(?i)\b(?:pr|pull request) titles?\b", context.text)
    return bool(names_titles) and "commit" not in context.text.lower()


def is_about_testing(context: Context) -> bool:
    """Such a heading also collects rules for all code, such as one against `# noqa`."""
    return "testing" in words_in(context.text)


def sets_a_duty(context: Context) -> bool:
    return bool(re.search(r"(?i)\b(?:before|after)\b", context.text))


def is_bare_ban(context: Context) -> bool:
    said = " ".join(words_in(context.text))
    return bool(re.fullmatch(NEVER, said)) and not said.endswith("avoid")


def banned_verb(context: Context) -> str:
    """What a heading such as "Forbidden git operations" says not to do with the names below."""
    if re.match(_EDITING_THESE, bare(title_of(context.text))) and not re.search(
        r"(?i)\b(?:unless|without|except|when|if)\b", context.text
    ):
        return "edit"
    words = set(words_in(context.text))
    is_plain = words <= _OPEN_ENDED | {"prohibited", "don't"}
    return "run" if is_plain and words & {"commands", "operations"} else ""


def gist(context: Context) -> str:
    """What the grammar is given. Of "Python style guide" it needs, and knows, only "Python"."""
    title = title_of(context.text)
    own = [word for word in re.findall(r"[^\s&:,/()-]+", title) if not _is_general(word.lower())]
    is_kind = all(word.lower() in KINDS_OF_TEXT for word in own)
    is_plain = not forbids(context) and not starts_with_condition(title)
    return " ".join(own) if is_kind and is_plain else title


def _is_time(title: str, line: str) -> bool:
    """The words of "Before building" are general, and it limits all the same."""
    first = words_in(title)[:1]
    is_time = first in (["before"], ["after"], ["when"], ["in"], ["if"])
    return is_time and first[0] not in words_in(line) and words_in(title) != ["in", "particular"]


def _own_words(title: str, said: str) -> set[str]:
    """Those that are not general, and that the line does not say itself."""
    stems = {word[:_STEM] for word in re.findall(r"[^\W\d_]+", said.lower())}
    names = [name for name in re.findall(r"`([^`]+)`", title) if name not in said]
    words = re.findall(r"[^\W\d_][\w']*", bare(title).lower().replace(CODE, ""))
    specific = (word for word in words if not _is_general(word) and word != "in")
    return {*names, *(word for word in specific if word[:_STEM] not in stems)}


def _is_general(word: str) -> bool:
    return word in GENERAL or word.removesuffix("s") in GENERAL


def without_ban(context: Context) -> Context:
    words = words_in(re.sub(f"{_BAN}|{_PERMISSION}", "", title_of(context.text).lower()))
    return context._replace(text=" ".join(word for word in words if word not in _OPEN_ENDED))
