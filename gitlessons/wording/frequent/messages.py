"""The form of a commit message, and the trailers that it must or must not have."""

import re

from gitlessons.wording.frequent.unread import LIMIT, NEVER, SPAN, Unread, words

CONVENTIONAL = "use conventional commits"
CO_AUTHORED = "commit messages must have a co-authorship trailer"

_CONVENTIONAL = r"conventional[ -]commits?(?: v?1\.0\.0)?"
_OF_THE_FORM = words("""
    a all always and are as commit commits committing convention conventions enforce enforces every
    follow following follows for format formatted git is message messages must our prefix prefixes
    project repo repository required should spec specification standard style subject subjects the
    this to use uses using we when with write
""")
# Samples of the form. It may well have an optional scope.
_SAMPLES = (
    r"(?:[:,]| \(|\b(?:such as|like|as seen in|used in|with|so|e\.g\.)\b)"
    r"(?!.*\b(?:if|unless|only|not|or an?|possible|preferred|recommended|encouraged|(?<!scope )optional(?! scope)|titles?)\b).*"
)
_AND_TITLES = r"and (?:PR|pull request) titles|(?:PR|pull request) titles and"
_CO_AUTHOR = r"co-?author(?:ed-by|ship|s)?"
_AGENT = r"\b(?:ai|llm|bot|claude(?: code)?|copilot|assistants?|models?|agents?|tools?|yourself)"
_CREDIT = rf"{_CO_AUTHOR}|generated (?:with|by)|attributions?"
_OF_TRAILERS = words("""
    a add advertising an and any append as automated branding commit commits ever footer footers for from git in include line lines list
    mention message messages no on or put similar tag tags the to trailer trailers use
""")
_BY_AGENTS = (
    r"ai(?:-assisted|-generated|-authored)? commits|(?:in |end )?(?:every|all) commits?|always|"
    r"when (?:creating|making) commits"
)
_TRAILER = r"[`\"]co-authored-by[^`\"]*[`\"]|co-authorship trailer"
_SIGN_OFF = r"sign(?:ed)?(?:[ -]off)?|sign-?off"
_WITH_THE_FLAG = r"`git commit (?:-s|--signoff)`"
_FOR_THE_DCO = r"so (?:the )?DCO passes|\(DCO[^()]*\)|(?:for (?:the )?)?DCO(?: compliance)?"


def read(part: str) -> str:
    return _conventional(part) or _credit_banned(part) or _co_author(part) or _sign_off(part)


def _conventional(part: str) -> str:
    before, *after = re.split(_CONVENTIONAL, part, maxsplit=1, flags=re.IGNORECASE)
    if not after:
        return ""
    unread = Unread(f"{before} {re.sub(_SAMPLES, '', after[0], flags=re.IGNORECASE)}")
    is_a_ban = unread.take(rf"^{NEVER} use")
    if not is_a_ban:
        unread.take(_AND_TITLES)
    if not unread.is_only(_OF_THE_FORM):
        return ""
    return f"never {CONVENTIONAL}" if is_a_ban else CONVENTIONAL


def _credit_banned(part: str) -> str:
    unread = Unread(re.sub(r"[`\"]|(?<=AI)-", " ", part))
    if not (unread.take(rf"^(?:{NEVER}|no)") and unread.take(_CREDIT) and unread.take(_AGENT)):
        return ""
    names_commits = unread.has(r"\bcommit")
    names_requests = unread.take(r"(?:PRs?|pull requests?)(?: descriptions?| bodies)?")
    if not unread.is_only(_OF_TRAILERS) or (names_requests and not names_commits):
        return ""
    is_of_commits = names_commits and not names_requests
    return "never add AI attribution to commits" + ("" if is_of_commits else " or PRs")


def _co_author(part: str) -> str:
    unread = Unread(part)
    if not (unread.take(_TRAILER) and unread.take(_BY_AGENTS)):
        return ""
    unread.take(rf"\((?:(?!{LIMIT})[^()]|{SPAN})*\)")
    idle = _OF_TRAILERS - {"for", "from", "no", "or"} | words("must should with you")
    return CO_AUTHORED if unread.is_only(idle) else ""


def _sign_off(part: str) -> str:
    unread = Unread(part)
    if not (unread.take(_WITH_THE_FLAG) and unread.take(_SIGN_OFF)):
        return ""
    unread.take(_FOR_THE_DCO)
    idle = words("a all always be commit commits every have include must using with your")
    return "always commit with `-s`" if unread.is_only(idle) else ""
