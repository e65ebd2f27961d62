"""Passwords that are plain words. Only their place in the sentence gives them away."""

import re
from collections.abc import Iterator

from gitlessons.model.secrets import REDACTED

_LABEL = (
    r"(?:pass(?:word|wd|phrase|code|wort)|pwd|secret|token"
    r"|pin|(?:api|access|secret|license)[ _-]?key"
    r"|contraseña|senha|mot de passe|kennwort)"
)
_OF_WHAT = r"(?:\s+(?:for|of|to|on|in)(?:\s+[^\s,;]+){1,3}?(?=\s+(?:is|was)\b|\s*:))?"
_LINK = (
    r"(?:\s*[:=]\s*|(?:,? (?:which|that))?\s+(?:is|was|to|as|es|est|ist|é)"
    r"(?:\s+(?:now|just|still))?:?\s+"
    r"|, (?=[^\s,]+,)|\s+)"
)
_QUOTED = r""""[^"\n]{1,99}"|'[^'\n]{1,99}'|`[^`\n]{1,99}`"""
_VALUE = rf"""(?P<quoted>{_QUOTED})|(?:\*\*|\((?=[^\s()]+\)))?(?P<word>[^\s"'`,;()]+)"""
_START = r"(?-i:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"  # of a word, or of the last part of dbPassword
_AFTER_LABEL = rf"(?i){_START}(?P<label>{_LABEL})(?={_OF_WHAT}(?P<link>{_LINK})(?:{_VALUE}))"
# These tokens and secrets open nothing.
_OTHER_SENSE = (
    r"(?i)\b(?:design|colou?r|css|theme|spacing|style|lexer"
    r"|parser|syntax|input|output|per|next|each)[ -]$"
)
_LABEL_IN_CJK = "密码|密碼|口令|令牌|パスワード|トークン"
_IN_CJK = rf"(?:{_LABEL_IN_CJK})[是为は:\uff1a\s]*([!-~]{{4,}})"
_POINTS_AT_ONE = (
    r"(?i)\b(?:with|using|use|enter|type|try|set|change|reset)(?: (?:the|my|our|this))?(?: \w+)? $"
)
# A flag, a variable, a path or a call.
_NO_VALUE = r"^(?:[-$<{\[~/]|\.\w|\*|https?:)|^[A-Z]+(?:_[A-Z]+)+$|/$|\(\)$"
_WORD_ENDINGS = ("tion", "tions", "sion", "ment", "ing", "ed", "ly", "able", "ible", "ity")
_SAYS_IS = r"(?i)\b(?:is|was|es|est|ist|é)\b"
_MARKS = ".!?:*"
_SHORTEST = 4
_SMALL_WORDS = set(
    """
    aber about above across after again against ahead alone along already also always among anymore
    anyone anything anywhere around auch avec back because been before behind being below between
    both cannot could dans depuis desde direkt does doesn't done down during each either else
    elsewhere entre ever every everywhere except first from goes have here inline inside instead
    into isn't itself jamais just later like mais might more much must myself need needs never next
    nicht niemals none nowhere nunca oder often ohne once only onto other outside over para pelo
    please pour rather same sans should shouldn't since sobre some somewhere still such than that
    their them then there these they this those through today together twice under unless until upon
    very were what when whenever where whether which while will with within without won't would your
    yourself
    """.split()
)
# What a password is said to be.
_STATES = set(
    """
    accepted added available cached changed checked committed compromised configured created defined
    deleted displayed echoed embedded encoded encrypted entered expired expiring exposed fetched
    generated handled hashed included injected invalidated issued leaked leaking loaded logged
    managed masked missing needed optional passed printed provided received redacted refreshed
    rejected removed required returned revoked rotated salted saved shared signed stored supplied
    updated validated verified visible working
    """.split()
)
# What such a word is usually followed by when it is only talked about.
_ORDINARY_WORDS = set(
    """
    access actions auth authentication bar bearer belongs blank bucket budget cache calculator
    change check client-side code column commit config contains contents cookie cost count create
    data delete dependencies deps details detector docker efficient empty endpoint entries entry
    environment error everything exact exchange expires expiry false field file flow folder form
    format good handler hardcoded hash hashes header hint history ids image input invalid issuer key
    leak length level lifetime limit list lives logic login logs manager material message model
    module name node null output package page pair parameter parser payload plain plaintext policies
    policy prefix private prompt provider public python recovery refresh remove renew renewal reset
    revoke rotate rule safe savings scanner scope screen secret secure sensitive server-side service
    size stay storage store stream strength string support system table test text token true type
    unset update usage used user using valid validator value variable vault version weak wrong
    """.split()
)


def passwords_in(text: str, only_sure: bool = False) -> Iterator[tuple[int, int]]:
    """Where each starts and ends.

    It is sure only of one that the sentence points at, as "with the password" does.
    """
    for found in re.finditer(_AFTER_LABEL, text):
        if re.search(_OTHER_SENSE, _words_before(found)):
            continue
        if only_sure and not _is_pointed_at(found):
            continue
        if found["quoted"] and not re.search(_NO_VALUE, found["quoted"][1:-1]):
            yield found.start("quoted") + 1, found.end("quoted") - 1
        elif found["word"] and _is_value(found):
            yield found.start("word"), _end_of_value(found)
    if not only_sure:
        yield from (found.span(1) for found in re.finditer(_IN_CJK, text))


def without_passwords(text: str, only_sure: bool = False) -> str:
    for start, end in sorted(passwords_in(text, only_sure), reverse=True):
        text = f"{text[:start]}{REDACTED}{text[end:]}"
    return text


def _words_before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 40, 0) : found.start()]


def _is_pointed_at(found: re.Match[str]) -> bool:
    return bool(re.search(_POINTS_AT_ONE, _words_before(found)))


def _is_value(found: re.Match[str]) -> bool:
    word = found["word"].rstrip(_MARKS)
    if (
        len(word) < _SHORTEST
        or re.search(_NO_VALUE, word)
        or _is_ordinary(word.lower())
        or _is_subcommand(found)
    ):
        return False
    label, link = found["label"].lower(), found["link"].strip().lower()
    if label == "pin":  # it is also a verb
        return word.isdecimal()
    if link in ("to", "as", ","):  # "set the password to", but not "send the token to"
        is_named = link == "," and _words_before(found).endswith("the ") and label != "token"
        return _is_pointed_at(found) or is_named
    if (
        re.search(_SAYS_IS, link)
        and label.startswith("pass")
        and re.match(r"\**(?:[.,;!]|$)", _rest(found, word))
    ):
        return True
    return _is_pointed_at(found) or link in (":", "=") or not word.endswith(_WORD_ENDINGS)


def _rest(found: re.Match[str], word: str) -> str:
    return found.string[found.start("word") + len(word) :]


def _is_ordinary(word: str) -> bool:
    return (
        word in _SMALL_WORDS
        or word in _STATES
        or word in _ORDINARY_WORDS
        or word.removesuffix("s") in _ORDINARY_WORDS
    )


def _is_subcommand(found: re.Match[str]) -> bool:
    """As in `vault token capabilities`."""
    is_code = found.string.count("`", 0, found.start()) % 2 == 1
    return (
        is_code
        and found["link"].isspace()
        and bool(re.search(r"`[\w-]+(?: [\w-]+)? $", _words_before(found)))
    )


def _end_of_value(found: re.Match[str]) -> int:
    """A passphrase goes on for as long as its words could be part of one."""
    end = found.start("word") + len(found["word"].rstrip(_MARKS))
    if found["label"].lower() != "passphrase":
        return end
    while more := re.match(r" ([\w-]+)", found.string[end:]):
        if len(more[1]) < _SHORTEST or more[1].lower() in _SMALL_WORDS:
            break
        end += more.end()
    return end
