"""Giving a part of a line to each reader in turn."""

import re

from gitlessons.wording.frequent import (
    code,
    duties,
    files,
    git_work,
    messages,
    packages,
    programs,
    secrets,
)

_READERS = (secrets, messages, git_work, packages, files, duties, code, programs)
_ASKING = " unless asked"
_PERMISSION = (
    r",? (?:(?:unless|until) (?:(?:the )?user |you are |you're |i )?(?:\w+ly (?:and \w+ly )?)?"
    r"(?:ask|request|instruct|told|tell|approve|direct|authoriz)\w*(?: you)?"
    r"(?: to(?: do so)?| for it| it| so)?(?: by the user)?"
    r"|without (?:(?:an?|explicit|prior|the|user|user's|first|human|being|explicitly) )*"
    r"(?:approval|permission|confirmation|consent|discussion|request|instruction|asking|asked)"
    r"(?: first| from the user)?"
    r"|unless (?:absolutely|truly|strictly) \w+(?: \([^()]*\))?"
    r"|without (?:an? )?(?:explicit |strong |good |clear )?(?:justification|reason)"
    r"|(?:where|when|whenever) (?:possible|appropriate)"
    r"|unless (?:required|necessary|unavoidable|you have a (?:good|specific) reason))$"
)
# Words that take nothing from a rule.
_EMPTY = [
    r"^(?:(?:also|and|so|please|important|critical|mandatory|note|warning)\b[,:!]? )+",
    r" in (?:tests or production code|(?:this|the) (?:repo|repository|project|codebase))$",
    r",? (?:under any circumstances|ever|in that moment|in any form|or (?:any )?equivalents?)$",
]


def reworded(part: str) -> str:
    """Only trimmed, if no reader knows it."""
    part = trimmed(part)
    order = part.removesuffix(_ASKING)
    plain = next(filter(None, (reader.read(order) for reader in _READERS)), "")
    is_soft = part.endswith(_ASKING) or re.search(r"(?i)(?<!to )\bavoid\b", part)
    if plain and is_soft:
        return ". ".join(each.removesuffix(_ASKING) + _ASKING for each in plain.split(". "))
    return plain or part


def trimmed(part: str) -> str:
    """Without empty words, and with one wording for every kind of permission."""
    for empty in _EMPTY:
        part = re.sub(empty, "", part, flags=re.IGNORECASE)
    part = re.sub(r"`(?=(?:commit|push|reset) --[a-z-]+`)", "`git ", part)
    return re.sub(_PERMISSION, _ASKING, part, flags=re.IGNORECASE)


def about_first_name(parts: list[str]) -> str:
    """For a line that opens with a file or a command, and later says what to do about it."""
    return files.about_subject(parts) or duties.about_subject(parts)
