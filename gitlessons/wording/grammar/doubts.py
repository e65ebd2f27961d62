"""A last look at a check beside its whole rule.

The readers take small words such as "first", "like" and "directly" for idle, and mostly they are.
Beside one kind of check, each of these says that the rule means less than the check would stop.
"""

import re
from collections.abc import Callable

from gitlessons.model.content import CheckEntry
from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.paths import of_tests
from gitlessons.wording.lexicon import known

_OPEN_LIST = r"\b(?:etc|and so on|or similar|and the like)\b"
_SAMPLES = r"\b(?:like|such as|e\.g\.?|for example)\W"
_SOME_WORK = r"\b(?:bugfix|chore|docs?|documentation|feature|fix|hotfix|release) (?:branch|commit)"
_SOME_TESTS = (
    r"\bin (?:the |any )?(?:unit|e2e|end-to-end|integration|system|smoke) (?:test|spec)s?\b"
)
# What follows the ban says how to use the very thing.
_HOW_TO_USE_IT = (
    r"[.;,\u2014-] *(?:always )?(?:pass|specify|give it|filter|run (?:only|just|a single)) (?!#)|"
    r"\bone at a time\b|\bwith no arg"
)
# It holds until the shell ends or the packages change, and a duty would fall due after each edit.
_SETTING_UP = r"source |nvm use|npm ci$|\w+ (?:install|sync)$"
_BARE = r"\b(?:bare|plain|naked) #"
_DESCRIBING = r"^the \w+ never \w+s\b"
_NEEDED_SOMEWHERE = r"\b(?:needs?|requires?|uses?) it,? though\b"
_MANY_JOBS = ("biome", "eslint", "rubocop", "ruff")
_ONE_JOB = r"\bfor (?:formatting|linting|sorting)\b"
# A trial run comes first, and then the real one without the flag.
_TRIAL_FIRST = r"\bwith(?:out)? # first\b"
# No command line shows whether one is active.
_OUTSIDE_A_VENV = r"\boutside (?:of )?(?:the|a) (?:venv|virtual)"
# Only some of the files that the pattern finds are meant.
_SOME_FILES = (
    r"\b(?:generated|compiled) # files|# (?:credentials|secrets|keys)\b|\bsnapshot tests\b|"
    r"\b(?:old|older|past|existing) (?:entries|sections|lines) (?:in|of)\b|\badd new tests\b|"
    r"\bthe (?:root|top-level) #"
)


def is_in_doubt(checks: list[CheckEntry], rule: str) -> bool:
    said = re.sub(r"`[^`]*`", "#", rule).replace("**", "").lower()
    has_a_shebang = "`#!" in rule  # which the readers take for a command
    if has_a_shebang or re.search(_NEEDED_SOMEWHERE, said):
        return True
    return _need_two_starts(checks) or any(
        _DOUBTS[kind](fields, said)
        for check in checks
        for kind, fields in check.items()
        if kind in _DOUBTS
    )


def _need_two_starts(checks: list[CheckEntry]) -> bool:
    """No subject starts both with a type and with a ticket's number."""
    forms = filter(None, (each.get("message", {}).get("subject_requires") for each in checks))
    return len({r"\d" in form for form in forms}) > 1


def _command(fields: Document, said: str) -> bool:
    program, is_narrowed = fields.get("program"), fields.keys() & {"without", "exact", "flags"}
    if is_narrowed:
        return bool(re.search(f"{_TRIAL_FIRST}|{_OUTSIDE_A_VENV}", said))
    if "args" not in fields and re.search(_ONE_JOB, said) and program in _MANY_JOBS:
        return True
    if program == "python" and said.startswith("run tests with"):
        return True
    if fields.get("args") == ["push"] and re.search(r"\b(?:upstream|fork)\b", said):
        return True  # no check knows one remote from another
    if program == "sudo" and re.search(r"(?:sudo|#) (?:to|for) (?!anything)", said):
        return True
    is_alone = said.count("#") == 1
    may_be_code = "args" not in fields and re.search(r"\bcall #", said)
    if is_alone and (may_be_code or re.search(_BARE, said)):
        return True
    return bool(re.search(_HOW_TO_USE_IT, said)) or (program != "git" and _is_for_one_site(said))


def _is_for_one_site(said: str) -> bool:
    return bool(re.search(r"\bfor git(?:hub|lab)\b", said))


def _text(fields: Document, said: str) -> bool:
    if "characters" in fields or fields.get("contains") == ["\u2014"]:
        return _is_only_in_comments(said)
    if fields.get("in") == of_tests() and re.search(_SOME_TESTS, said):
        return True
    is_about_a_use = "contains" in fields and re.search(f"{_HOW_TO_USE_IT}|{_DESCRIBING}", said)
    # The bare form is found in every longer one too.
    is_bare = "contains" in fields and said.count("#") == 1 and re.search(_BARE, said)
    return bool(is_about_a_use or is_bare)


def _is_only_in_comments(said: str) -> bool:
    return bool(re.search(r"\bin (?:the |code )?comments\W*$", said))


def _message(fields: Document, said: str) -> bool:
    if "contains" in fields:
        return bool(re.search(r"\bas (?:a|the|your) (?:whole )?commit (?:message|subject)", said))
    if "max_subject" in fields:
        return bool(re.search(r"\b(?:about|around|roughly|hard (?:limit|cap|max))\b|~", said))
    form = fields.get("subject_requires", "")
    names_types = any(re.search(rf"[(|]{name}\(", form) for name in known("commit_types"))
    return names_types and bool(re.search(f"{_OPEN_LIST}|{_SAMPLES}|{_SOME_WORK}", said))


def _branch(fields: Document, said: str) -> bool:
    if "names" not in fields:
        return False
    is_one_form = len(fields["names"]) == 1 and not re.search(r"\ba prefix\b", said)
    are_samples = not is_one_form and re.search(_SAMPLES, said)
    return bool(are_samples or re.search(f"{_OPEN_LIST}|{_SOME_WORK}", said))


def _path(fields: Document, said: str) -> bool:
    if re.search(_SOME_FILES, said):
        return True
    # A search counts as a read, and so does a look at a file's head.
    offers_a_part = re.search(
        r"\b(?:grep|search) (?:it|them)\b|\b(?:huge|large|big)\b.* use #", said
    )
    return "read" in fields and bool(offers_a_part)


def _dependencies(_fields: Document, said: str) -> bool:
    """It does not tell one section of a manifest from another."""
    return bool(re.search(r"\binstall \w+ directly\b|\b(?:dev|peer) ?dependencies", said))


def _run(fields: Document, said: str) -> bool:
    if "after" not in fields and re.match(_SETTING_UP, fields["command"][0]):
        return True
    return bool(re.search(rf"{_OPEN_LIST}|\byour first\b|\bpushing (?:a |the )?tags?\b", said))


def _together(_fields: Document, said: str) -> bool:
    """It cannot tell a new file from a changed one."""
    adds = re.search(r"\b(?:when\w*|after|if) (?:you )?(?:add|remov|creat|delet|renam)", said)
    return bool(adds) and not re.search(r"\b(?:chang|edit|modif|touch)\w+ #", said)


_DOUBTS: dict[str, Callable[[Document, str], bool]] = {
    "branch": _branch,
    "command": _command,
    "dependencies": _dependencies,
    "message": _message,
    "path": _path,
    "reply": lambda _, said: bool(re.search(r"\bwith (?:just|only) ", said)),
    "run": _run,
    "text": _text,
    "together": _together,
    "tool": lambda _, said: _is_for_one_site(said),
}
