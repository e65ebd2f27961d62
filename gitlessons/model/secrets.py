"""Secrets that can be told by their shape, with no import heavy enough to slow a hook."""

from collections.abc import Iterable, Iterator

from gitlessons.model.digest import digest
from gitlessons.model.record import Record
from gitlessons.startup.on_use import re

REDACTED = "[redacted]"

_SHAPES = {
    "API key": (
        r"\b(?:sk-(?:ant-|proj-)?(?=[\w-]*\d)[\w-]{24,}"
        r"|AIza[\w-]{35}|[rs]k_(?:test|live)_\w{20,})"
    ),
    "AWS key": r"\bA[KS]IA[A-Z0-9]{16}",
    "access token": (
        r"\b(?:github_pat_\w{30,}|(?:hf|npm|gh[pousr])_[A-Za-z0-9]{30,}"
        r"|(?:xox[a-z]|glpat)-[\w-]{15,})"
    ),
    "bearer token": r"(?i:bearer)\s+(?=\S*\d)[\w.~+/-]{20,}",
    "password in an address": r"://[^\s:/@]{1,99}:(?![$<{\[])(?P<secret>[^\s@/]{1,200})@",
    "password or token": (
        r"(?i)(?:password|passwd|passphrase|secret|token|api[ _-]?key|access[ _-]?key)"
        r"(?:[\"']?\s*[:=]|\s+is)\s*[\"'`]?"
        r"(?=[^\s\"'`]*\d)(?=[^\s\"'`]*[a-z])(?![$<{/~.]|https?:)(?P<secret>[^\s\"'`()]{7,})"
    ),
}
# Too doubtful to refuse a lesson for, but not to be kept of what was only overheard.
_SUSPECTS = (
    r"(?i)(?:password|passwd|passphrase|secret|token|[_ -]key"
    r"|pwd)\b[\"']?(?:\s*[:=]|\s+is)?\s*[\"'`]?"
    r"(?P<secret>(?=[^\s\"'`]*\d)[^\s\"'`,;]{6,})",
    r"(?i)(?:pass|secret|token|pwd|auth|credential|[_-]key)\w*=[\"']?(?P<secret>[^\s\"'`$]+)",
    r"\b(?:mysql\w*|mariadb\S*|sshpass)\b[^\n]{0,200}? -p ?(?P<secret>[^\s`]+)",
    r"(?:--pass\w*[ =]| (?:-u ?|--user[ =])[^\s:]{1,99}:)(?P<secret>[^\s`$]+)",
    r"redis-cli\b[^\n]{0,200}? (?:-a|auth|AUTH) (?P<secret>[^\s`$]+)",
    r"(?i)authorization[\"']?: *[\"']?\w+ +(?P<secret>[^\s\"'`$]+)",
    r"\b[0-9a-f]{32,}\b|\beyJ[\w-]{10,}\.[\w.-]{10,}|(?s:-----BEGIN .*)",
)
# Where the talk is of logging in, any long word of letters and digits may be the password.
_LOGGING_IN = (
    r"(?i)\b(?:(?:log|sign)"
    r"(?:s|ged|ging)?[ -]?(?:in|on|into)|credentials?|creds|passwords?|authenticate)\b"
)
_TERMS = (
    r"(?i:[a-z]{0,30}?(?:oauth|argon2|pbkdf2|sha-?\d|base64|utf\d|x509"
    r"|25519|2fa|auth0|fido2|saml2|i18n|[aehr]e?s256))"
)
_MIXED_WORD = (
    rf"(?<![\w.-])(?!{_TERMS})"
    + r"(?=[^\s/]{0,60}\d)(?=[^\s/]{0,60}[A-Za-z])[\w!@#$%^&*+=]{8,}(?![\w-]|[./]\w)"
)
# Every pattern above needs one of these, or a long word. Compiling them would be a third of a
# refusal's time.
_SIGNS = (
    *"pass secret token key pwd auth cred bearer :// mysql mariadb --user redis-cli".split(),
    *"-----begin senha kennwort".split(),
    " -u",
    "pin ",
    *"login logon logsin logson loggedin loggedon loggingin loggingon".split(),
    *"signin signon signsin signson signgedin signgedon signgingin signgingon".split(),
)
_LONG_WORD = 20
# Each secret that only the full screening knows has one of these.
_OPAQUE = (
    r"[\w+=\\-]{24}|[A-Z0-9]{20}|[\w+=/]{40}|://\S*@"
    r"|hooks\.slack|eyJ|xox\w-|BEGIN |PuTTY|_authToken"
)


class Secret(Record):
    kind: str
    start: int
    end: int


def secrets_in(
    text: str, more: Iterable[tuple[str, str | re.Pattern[str]]] = ()
) -> Iterator[Secret]:
    """`more` has further patterns, each with the kind of secret that it finds."""
    for kind, pattern in (*more, *_SHAPES.items()):
        for found in re.finditer(pattern, text):
            yield Secret(kind, *found.span("secret" if "secret" in found.re.groupindex else 0))
    for found in re.finditer(r"[A-Za-z0-9+_=]{32,}", text):
        if _looks_random(found[0]):
            yield Secret("a long random string", *found.span())


def _looks_random(word: str) -> bool:
    """Commit ids have no capitals, and identifiers change between case and digits far less."""
    stretches = re.findall(r"[a-z]+|[A-Z]+|[0-9]+", word)
    if len(stretches) <= len(word) / 2:
        return False
    return all(re.search(kind, word) for kind in ("[a-z]", "[A-Z]", "[0-9]"))


def _may_hold_one(text: str) -> bool:
    folded = text.casefold()
    joined = folded.replace(" ", "").replace("-", "")
    is_long = any(len(word) >= _LONG_WORD for word in text.replace("/", " ").split())
    return is_long or not text.isascii() or any(sign in folded or sign in joined for sign in _SIGNS)


def redacted(text: str, more: Iterable[tuple[str, str | re.Pattern[str]]] = ()) -> str:
    """A secret goes with the rest of its word, since some patterns find only its start."""
    if not more and not _may_hold_one(text):
        return text
    from gitlessons.model.passwords import passwords_in

    parts, at = [], 0
    suspects = [("", pattern) for pattern in _SUSPECTS]
    if re.search(_LOGGING_IN, text):
        suspects.append(("", _MIXED_WORD))
    found = list(secrets_in(text, [*more, *suspects]))
    found += [Secret("", start, end) for start, end in passwords_in(text)]
    for secret in sorted(found, key=lambda each: each.start):
        if secret.start >= at:
            parts += [text[at : secret.start], REDACTED]
        rest = re.compile(r"[\w+/=-]*").match(text, secret.end)
        at = max(at, rest.end() if rest else secret.end)
    return "".join(parts) + text[at:]


def is_surely_clean(text: str) -> bool:
    """Whether the full screening, which is too slow for a hook, would find no secret either."""
    without_hidden = "".join(letter for letter in text if " " <= letter <= "~")
    is_opaque = re.search(_OPAQUE, without_hidden) is not None
    return text.isprintable() and not is_opaque and redacted(text) == text


def redacted_apart(text: str) -> str:
    """Texts that differ only in secrets stay apart, by a mark too short to give a secret away."""
    shown = redacted(text)
    return text if shown == text else f"{shown} #{digest(ascii(text).encode())[:3]}"
