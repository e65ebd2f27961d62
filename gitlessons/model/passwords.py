"""Passwords that are plain words. Only their place in the sentence gives them away."""

import re
from collections.abc import Iterator

from gitlessons.model.secrets import REDACTED

_LABEL = (
    r"(?:pass(?:word|wd|phrase|code|wort)|pwd|secret|token|pin|(?:api|access|secret|license)[ _-]?key"
    r"|contraseña|senha|mot de passe|kennwort)"
)
_OF_WHAT = r"(?:\s+(?:for|of|to|on|in)(?:\s+[^\s,;]+){1,3}?(?=\s+(?:is|was)\b|\s*:))?"
_LINK = r"(?:\s*[:=]\s*|\s+(?:is|was|to|as|es|est|ist|é)(?:\s+(?:now|just|still))?:?\s+|\s+)"
_VALUE = r"""(?P<quoted>"[^"\n]{1,99}"|'[^'\n]{1,99}'|`[^`\n]{1,99}`)|(?P<word>[^\s"'`,;()]+)"""
_AFTER_LABEL = rf"(?i)(?<![a-z])(?P<label>{_LABEL})(?={_OF_WHAT}(?P<link>{_LINK})(?:{_VALUE}))"
_LABEL_IN_CJK = "密码|密碼|口令|令牌|パスワード|トークン"
_IN_CJK = rf"(?:{_LABEL_IN_CJK})[是为は:\uff1a\s]*([!-~]{{4,}})"
_POINTS_AT_ONE = r"(?i)\b(?:with|using|use|enter|type|try|set|change|reset)(?: (?:the|my|our|this))?(?: \w+)? $"
_NO_VALUE = r"^(?:[-$<{\[~/]|\.\w|\*|https?:)|^[A-Z]+(?:_[A-Z]+)+$|/$|\(\)$"  # a flag, a variable, a path or a call
_WORD_ENDINGS = ("tion", "tions", "sion", "ment", "ing", "ed", "ly", "able", "ible", "ity")
_SHORTEST = 4
_SMALL_WORDS = set(
    """
    aber about above across after again against ahead alone along already also always among anymore anyone anything
    anywhere around auch avec back because been before behind being below between both cannot could dans depuis desde
    direkt does doesn't done down during each either else elsewhere entre ever every everywhere except first from goes
    have here inline inside instead into isn't itself jamais just later like mais might more much must myself need
    needs never next nicht niemals none nowhere nunca oder often ohne once only onto other outside over para pelo
    please pour rather same sans should shouldn't since sobre some somewhere still such than that their them then
    there these they this those through today together twice under unless until upon very were what when whenever
    where whether which while will with within without won't would your yourself
    """.split()
)
# What such a word is usually followed by when it is only talked about.
_ORDINARY_WORDS = set(
    """
    access actions auth authentication bar bearer belongs blank bucket budget budgets cache calculator change changes
    check checks client-side code codes column columns commit config contains contents cookie cost costs count counts
    data dependencies deps details detector docker efficient empty endpoint endpoints entry environment error errors
    everything exact exchange expires expiry false field fields file files flow folder form format good handler
    hardcoded hash hashes header headers history ids images input inputs invalid issuer key keys leak leaks length
    level lifetime limit limits list lives logic login logs manager managers material message messages model module
    name names node null output package packages page pair parameter parser payload plain plaintext policy prefix
    private prompt prompts provider public python recovery refresh renewal reset resets rules safe savings scanner
    scope scopes screen secret secrets secure sensitive server-side service size stay stays storage store stream
    strength string strings support system table tests text token tokens true type types unset update updates usage
    used user users valid validator value values variable variables vault version versions weak wrong
    """.split()
)


def passwords_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends."""
    for found in re.finditer(_AFTER_LABEL, text):
        if found["quoted"] and not re.search(_NO_VALUE, found["quoted"][1:-1]):
            yield found.start("quoted") + 1, found.end("quoted") - 1
        elif found["word"] and _is_value(found):
            yield found.start("word"), _end_of_value(found)
    yield from (found.span(1) for found in re.finditer(_IN_CJK, text))


def without_passwords(text: str) -> str:
    for start, end in sorted(passwords_in(text), reverse=True):
        text = f"{text[:start]}{REDACTED}{text[end:]}"
    return text


def _is_value(found: re.Match[str]) -> bool:
    word = found["word"].rstrip(".!?:")
    if len(word) < _SHORTEST or re.search(_NO_VALUE, word) or word.lower() in _SMALL_WORDS | _ORDINARY_WORDS:
        return False
    label, link = found["label"].lower(), found["link"].strip().lower()
    is_pointed_at = bool(re.search(_POINTS_AT_ONE, found.string[max(found.start() - 40, 0) : found.start()]))
    if label == "pin":  # it is also a verb
        return word.isdecimal()
    if link in ("to", "as"):  # "set the password to", but not "send the token to"
        return is_pointed_at
    return is_pointed_at or link in (":", "=") or not word.endswith(_WORD_ENDINGS)


def _end_of_value(found: re.Match[str]) -> int:
    """A passphrase goes on for as long as its words could be part of one."""
    end = found.start("word") + len(found["word"].rstrip(".!?:"))
    while found["label"].lower() == "passphrase" and (more := re.match(r" ([\w-]+)", found.string[end:])):
        if len(more[1]) < _SHORTEST or more[1].lower() in _SMALL_WORDS:
            break
        end += more.end()
    return end
