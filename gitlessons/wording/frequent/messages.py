"""The form of a commit message, and the trailers that it must or must not have."""

import re

from gitlessons.wording.frequent.unread import LIMIT, NEVER, SPAN, Unread, words

CONVENTIONAL = "use conventional commits"
CO_AUTHORED = "commit messages must have a co-authorship trailer"
SIGNED_OFF = "commit messages must have a sign-off"

_CONVENTIONAL = r"conventional[ -]commits?(?: v?1\.0\.0)?"
_OF_THE_FORM = words("""
    a all always and are as commit commits committing convention conventions enforce enforces every
    follow following follows for format formatted git is message messages must our prefix prefixes
    project repo repository required should spec specification standard style subject subjects the
    this to use uses using we when with write
""")
_A_LIMIT = (
    r"\b(?:if|unless|except|only|not|or an?|possible|preferred|recommended|encouraged|titles?|"
    r"(?<!scope )optional(?! scope))\b"
)
_FIRST_SAMPLE = r"(?:\(no )?(?:[`\"][^`\"]*:|`?\b(?:feat|fix|type)\b)"
_SAMPLES = rf"(?:{_FIRST_SAMPLE}|\bso \w+ )(?!.*{_A_LIMIT}).*"
_SUBJECT_OF_A_SAMPLE = r"(`\w+(?:\(\w+\))?!?: )[^`]+"  # its words limit nothing
_BEFORE_SAMPLES = r"such as|like|e\.g\.|as seen in|used in history"
_WITH_A_SCOPE = rf"(?:with|and include) (?:an? )?(?:\w+ )?scopes?\b(?!.*{_A_LIMIT}).*"
_AND_TITLES = r"and (?:PR|pull request) titles|(?:PR|pull request) titles and"
_CO_AUTHOR = r"co-?author(?:ed-by|ship|s)?"
_AGENT = r"\b(?:ai|llm|bot|claude(?: code)?|copilot|assistants?|agents?|yourself)"
_CREDIT = rf"{_CO_AUTHOR}|assisted-by|co-developed(?:-by)?|generated (?:with|by)|attributions?"
_OF_TRAILERS = words("""
    a add an and any append as commit commits footer footers git in include line lines message
    messages on put tag tags the to trailer trailers use
""")
_OF_CREDIT = words("""
    advertising automated branding ever for from list mention model models no or similar tool tools
""")
_BY_AGENTS = (
    r"ai(?:-assisted|-generated|-authored)? commits|(?:in |end )?(?:every|all) commits?|always|"
    r"when (?:creating|making) commits"
)
_TRAILER = r"[`\"]co-authored-by[^`\"]*[`\"]|co-authorship trailer"
_SIGN_OFF = r"sign(?:ed)?(?:[ -]off)?|sign-?off"
_WITH_THE_FLAG = r"`git commit (?-i:-s|--signoff)`"  # -S signs with a key
_SIGNED_OFF = (
    r"(?<=must be )signed[ -]off(?: by the committers?)?|(?<=must )(?:have|include|carry) an? "
    r"`?signed-off-by:?`?(?: line| trailer)?"
)
_A_SIGN_OFF = r"in this form: `signed-off-by: [^`]+`"
_FOR_THE_DCO = r"so (?:the )?DCO passes|\(DCO[^()]*\)|(?:for (?:the )?)?DCO(?: compliance)?"
_OF_SIGNING = words("a all always be commit commits every have include must using with your")


def read(part: str) -> str:
    return _conventional(part) or _credit_banned(part) or _co_author(part) or _sign_off(part)


def _conventional(part: str) -> str:
    unread = Unread(re.sub(_SUBJECT_OF_A_SAMPLE, r"\1", part))
    if not unread.take(_CONVENTIONAL):
        return ""
    if unread.take(_SAMPLES):
        unread.take(_BEFORE_SAMPLES)
    if unread.take(rf"^{NEVER} use"):
        return f"never {CONVENTIONAL}" if unread.is_only(_OF_THE_FORM) else ""
    unread.take(_AND_TITLES)
    unread.take(_WITH_A_SCOPE)
    return CONVENTIONAL if unread.is_only(_OF_THE_FORM) else ""


def _credit_banned(part: str) -> str:
    unread = Unread(re.sub(r"[`\"]|(?<=AI)-", " ", part))
    if not (unread.take(rf"^(?:{NEVER}|no)") and unread.take(_CREDIT) and unread.take(_AGENT)):
        return ""
    places = "commits" if unread.has(r"\bcommit") else "commits or PRs"
    is_read = unread.is_only(_OF_TRAILERS | _OF_CREDIT)
    return f"never add AI attribution to {places}" if is_read else ""


def _co_author(part: str) -> str:
    unread = Unread(part)
    if not (unread.take(_TRAILER) and unread.take(_BY_AGENTS)):
        return ""
    unread.take(rf"\((?:(?!{LIMIT})[^()]|{SPAN})*\)")
    return CO_AUTHORED if unread.is_only(_OF_TRAILERS | words("must should with you")) else ""


def _sign_off(part: str) -> str:
    unread = Unread(part)
    if not unread.take(_WITH_THE_FLAG) + unread.take(_SIGNED_OFF):
        return ""
    unread.take(_A_SIGN_OFF)
    unread.take(_SIGN_OFF)
    unread.take(_FOR_THE_DCO)
    if not unread.is_only(_OF_SIGNING):
        return ""
    return "always commit with `-s`" if re.search(_WITH_THE_FLAG, part) else SIGNED_OFF
