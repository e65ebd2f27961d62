"""Which package manager to use, and whether packages may be added."""

import re

from gitlessons.wording.frequent.unread import NEVER, Unread, words

_MANAGER = r"(?<![\w-])(pnpm|bun|yarn|npm|npx|uv|poetry|pipenv|pip)(?:@[\d.]+| v?\d[\d.]*\+?)?"
_RATHER_THAN = rf"(?i)\b(?:{NEVER}|not|instead of|rather than)\b"
_ANY_OTHER = r"any other (?:package |dependency )?managers?"
_INSISTING = r"\b(?:only|exclusively|required|always|must)\b|^(?:we )?use\b"
_SAMPLES = r"\((?:e\.g\.,? )?(?:`[^`]+`(?:, )?)+(?:etc\.)?\)| and run .*"
_OF_MANAGING = words("""
    all and are as commands corepack corepack-enabled dependencies dependency directly ensure execution for in
    installing installs is management manager managing operations or our package packages project
    repo repository running script scripts the this use used uses using we
""")
_PACKAGES = r"dependenc(?:y|ies)|deps"
_OF_ADDING = words("a any external new or third-party the to project this")


def read(part: str) -> str:
    return _manager(part) or _additions(part)


def _manager(part: str) -> str:
    wanted, *rest = re.split(_RATHER_THAN, re.sub(_SAMPLES, "", part), maxsplit=1)
    chosen, others = Unread(wanted.replace("`", "")), Unread("".join(rest).replace("`", ""))
    managers = {name.lower() for name in chosen.take(_MANAGER)}
    rivals = [name.lower() for name in others.take(_MANAGER)]
    is_insisted_on = chosen.take(_INSISTING) + others.take(_ANY_OTHER)
    if not (chosen.is_only(_OF_MANAGING) and others.is_only(_OF_MANAGING)) or len(managers) > 1:
        return ""
    if rivals and (managers or len(rivals) > 1):
        banned = " or ".join(rivals)
        return f"use {managers.pop()}, not {banned}" if managers else f"never use {banned}"
    return f"always use {managers.pop()}" if managers and is_insisted_on else ""


def _additions(part: str) -> str:
    unread = Unread(part)
    is_a_ban = unread.take(rf"^{NEVER}")
    is_a_question = unread.take(r"^(?:always )?ask (?:first |the user )?before")
    is_adding = unread.take(r"add(?:ing)?|introduc(?:e|ing)") and unread.take(_PACKAGES)
    is_soft = unread.take(r"unnecessar(?:y|ily)") or is_a_question
    if not ((is_a_ban or is_a_question) and is_adding and unread.is_only(_OF_ADDING)):
        return ""
    return "never add dependencies" + (" unless asked" if is_soft else "")
