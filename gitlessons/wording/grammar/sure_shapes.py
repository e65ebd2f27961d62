"""The few shapes of order from which `import` makes a check on code, a program or a file.

Such a name can mean anything, so the sentence around it must leave no doubt. What the vocabulary
knows by name, such as a force push or `any`, may be banned in any words that the grammar reads.
"""

import re

from gitlessons.model.content import CheckEntry
from gitlessons.wording.frequent.unread import AND, BY_HAND, NEVER
from gitlessons.wording.grammar.reach import banned_texts, is_about_one_use
from gitlessons.wording.grammar.things import is_bad_anywhere
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.parts import is_not_english

_NEVER = rf"{NEVER}:?"
_NAME = r"(?:`[^`]+`|[\w.*/@-]+(?:\(\))?)"
_NAMES = rf"{_NAME}(?:{AND}{_NAME})*"
_WORDS = r"[^`(),;]+"
_END = rf"(?: {BY_HAND})?(?: (?:in|outside|except) [^(),;]+)?(?: unless [^,;]+)?"
_INSTEAD = rf"(?:, (?:\w+ )?(?:use|run) .*)?{_END}"
_CONTRAST = (
    r"(?:always |only )?use (?:(?!for |with ).)+?,? (?:instead of|rather than|not|never) (?:bare )?"
    rf"{_NAMES}{_END}"
)

_OUTRIGHT = (
    rf"{_NEVER} (?:use|using|call|import) (?:the )?{_NAMES}(?: function| comments)?{_INSTEAD}"
)
_OF_QUALIFIED_CODE = rf"{_CONTRAST}|(?:no|{_NEVER}) {_NAMES}{_END}"
_OF_MODULES = rf"{_OUTRIGHT}|{_OF_QUALIFIED_CODE}|{_NEVER} (?:add|import from) {_NAMES}{_END}"
_OF_A_PROGRAM = (
    rf"{_NEVER} (?:run|use|invoke|execute):? (?:the |raw )?(?:{_NAMES}|{_WORDS})"
    rf"(?:(?: CLI)? commands?| automatically)?{_INSTEAD}|{_NEVER} {_NAMES}|{_CONTRAST}|always .*"
)
_CHANGE = r"(?:add(?= or commit)|edit|modify|change|update|touch|create|delete|commit|read)\w*"
_FILES = r"(?:(?:the|an?|any|new|existing) |(?:files|anything) (?:in|under) )*"
_KINDS = r"(?:lock ?files|generated files|ci workflows|secrets)"
_OF_FILES = (
    rf"{_NEVER} (?:{BY_HAND} |hand.)?{_CHANGE}(?:{AND}{_CHANGE})*:? {_FILES}(?:{_KINDS}|{_NAMES})"
    rf"(?: files?| folders?| director(?:y|ies)|: [^`]*)?{_END}|"
    rf"{_NAMES} (?:is|are) (?:read.only|off.limits)"
)
_AFTER_CHANGES = (
    r"after (?:making |any |every |each )*(?:\w+ )?(?:code )?(?:changes?|edits?)(?:$|[,:]| to `)"
    rf"|after (?:editing|modifying|changing|updating) (?:`[^`]+`{AND}?)*"
    r"(?: ?(?:\w+ )?files)?(?:$|[,:])"
)


def has_sure_shape(check: CheckEntry, order: str) -> bool:
    """`order` says all of it, with the "never" of a heading in front."""
    if is_not_english(order):
        return True  # the grammar knows only the plainest shapes of other languages
    if "run" in check:
        return _is_of_known_time(order)
    if "path" in check:
        return _is(_OF_FILES, order)
    if "command" in check:
        return not is_about_one_use(check) or _is(_OF_A_PROGRAM, order)
    if "imports" in check.get("text", {}):
        return _is(_OF_MODULES, order)
    names = [name for name in banned_texts(check) if not _is_known(name)]
    if not names or _is(_OUTRIGHT, order):
        return True
    return all(map(_is_qualified, names)) and _is(_OF_QUALIFIED_CODE, order)


def _is(shape: str, order: str) -> bool:
    return bool(re.fullmatch(shape, order, re.IGNORECASE))


def _is_of_known_time(order: str) -> bool:
    """No check can tell manual changes from others, or see that "markers" were edited."""
    says_after = re.search(r"(?i)\bafter\b", order)
    is_plain = re.search(_AFTER_CHANGES, order, re.IGNORECASE) and "manual" not in order
    return not says_after or bool(is_plain)


def _is_known(name: str) -> bool:
    is_a_sign = len(name) == 1
    return (
        is_a_sign
        or name in ("as any", "@ts-expect-error")
        or is_bad_anywhere(Token(name.rstrip("("), "code"))
    )


def _is_qualified(name: str) -> bool:
    """A bare name may as well be a manifest's key, an agent's tool or a part of another name."""
    return not name.isidentifier()
