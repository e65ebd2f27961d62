"""Which package manager to use, and whether packages may be added."""

import re

from gitlessons.wording.frequent.unread import NEVER, RATHER_THAN, Unread, words

_MANAGER = r"(?<![\w-])(pnpm|bun|yarn|npm|npx|uv|poetry|pipenv|pip)(?:@[\d.]+| v?\d[\d.]*\+?)?"
# As in "npm scripts" and "the poetry package", the name may only say what kind of thing is meant.
AS_A_KIND = rf"(?i){_MANAGER}`? (?:scripts?|packages?(?! manag))\b"
_ANY_OTHER = r"any other (?:package |dependency )?managers?"
_INSISTING = r"\b(?:only|exclusively|always|must)\b|\(required\)|^(?:we )?use\b"
_SAMPLES = r"\((?:e\.g\.,? )?(?:`[^`]+`(?:, )?)+(?:etc\.)?\)| and run .*"
_OF_MANAGING = words("""
    all and are as commands corepack corepack-enabled dependencies dependency directly ensure for in
    installing installs is management manager managing operations or our package packages project
    repo repository the this use used uses using we
""")
# A rule that names only these leaves it open what installs the packages.
_OF_SCRIPTS = words("execution running script scripts")
_PACKAGES = r"dependenc(?:y|ies)|deps"
_OF_ADDING = words("a any external new or third-party")


def read(part: str) -> str:
    return _manager(part) or _additions(part)


def _manager(part: str) -> str:
    first, *rest = re.split(RATHER_THAN, part, maxsplit=1)
    halves = (first, "".join(rest))
    chosen, others = (Unread(re.sub(_SAMPLES, "", half).replace("`", "")) for half in halves)
    managers = {name.lower() for name in re.findall(rf"(?i){_MANAGER}\b", first)}
    if len(managers) > 1 or re.search(AS_A_KIND, part):
        return ""
    chosen.take(_MANAGER)
    rivals = [name.lower() for name in others.take(_MANAGER)]
    is_insisted_on = chosen.take(_INSISTING) + others.take(_ANY_OTHER)
    idle = _OF_MANAGING | _OF_SCRIPTS if chosen.has("package|dependenc") else _OF_MANAGING
    if not (chosen.is_only(idle) and others.is_only(idle)):
        return ""
    banned = " or ".join(rivals)
    if not managers:
        return f"never use {banned}" if len(rivals) > 1 else ""
    if rivals:
        return f"use {managers.pop()}, not {banned}"
    return f"always use {managers.pop()}" if is_insisted_on else ""


def _additions(part: str) -> str:
    unread = Unread(part)
    is_a_ban = unread.take(rf"^{NEVER}")
    is_a_question = unread.take(r"^(?:always )?ask (?:first |the user )?before")
    is_adding = unread.take(r"add(?:ing)?|introduc(?:e|ing)") and unread.take(_PACKAGES)
    is_soft = unread.take(r"unnecessar(?:y|ily)") or is_a_question
    unread.take(r"to (?:the|this) project")
    if not ((is_a_ban or is_a_question) and is_adding and unread.is_only(_OF_ADDING)):
        return ""
    return "never add dependencies" + (" unless asked" if is_soft else "")
