"""Signs and old spellings that code and its messages should do without."""

import re

from gitlessons.wording.frequent.unread import AND, ASIDE, NEVER, SPANS, names_in, spelled

_SIGNS_IN_PLACES = rf"(?i)(?:no|{NEVER} (?:use|add)) (emojis?|em.?dashes)(?: {ASIDE})? in ([\w ,]+)"
_PLACES = {
    "code": "code",
    "commits": "commit messages",
    "commit messages": "commit messages",
    "docs": "docs",
    "documentation": "docs",
    "replies": "replies",
    "responses": "replies",
}
_UNSEEN_PLACES = {"issues", "pr comments"}
_COMMENTS = (
    rf"(?i)(?:no(?: inline)?|{NEVER} (?:add|us)(?:e|ing)?(?: new| inline)?) ({SPANS})(?: comments)?"
)
_SILENCERS = r"(?:# ?|// ?)?(?:type: ignore|noqa|nolint|@ts-ignore|@ts-nocheck|eslint-disable)"
_EXPECT_FOR_ALLOW = (
    r"(?i)(?:always )?(?:use|(?P<soft>prefer)) `#\[expect\b[^`]*` (?:instead of|rather than|over) "
    r"`#?\[allow\b[(.)]*\]`(?: (?:for|to|when) (?:suppress|silenc)\w+ (?:lints|warnings)|"
    r" if clippy must be disabled)?"
)
_NEWER_TYPES = (
    rf"(?i)(?:always )?use (?:[\w -]{{1,30}}:? )?{SPANS},? \(?(?:instead of|rather than|not|never) "
    rf"({SPANS})\)?|{NEVER} (?:use|import) ({SPANS}) from `typing`"
)
_OLD_TYPE = r"(?:typing\.)?(Optional|Union|List|Dict|Set|Tuple|Type)(?:\[.*\])?"
_BANNED_MODULES = (
    rf"(?i)(?:no|{NEVER} (?:use|import)|use (?:the standard )?{SPANS},? (?:instead of|not)) "
    rf"({SPANS})"
)
_GO_HOSTS = ("github.com/", "golang.org/", "gopkg.in/", "go.uber.org/")


def read(part: str) -> str:
    readers = (_place_by_place, _silencers, _rusts_allow, _old_types, _go_modules)
    return next(filter(None, (reader(part) for reader in readers)), "")


def _place_by_place(part: str) -> str:
    """As in "no emoji in commits, issues or code". No check sees an issue or a comment on one."""
    found = re.fullmatch(_SIGNS_IN_PLACES, part)
    if not found:
        return ""
    places = set(re.split(AND, found[2].lower())) - _UNSEEN_PLACES
    if not places <= _PLACES.keys():
        return ""
    return ". ".join(sorted({f"No {found[1]} in {_PLACES[place]}" for place in places}))


def _silencers(part: str) -> str:
    found = re.fullmatch(_COMMENTS, part)
    if not found or not all(re.fullmatch(_SILENCERS, name) for name in names_in(found[1])):
        return ""
    return f"never use {found[1]}"


def _rusts_allow(part: str) -> str:
    """Silencing a lint is all that either is for, so saying so limits nothing."""
    found = re.fullmatch(_EXPECT_FOR_ALLOW, part)
    if not found:
        return ""
    return "never use `#[allow(`" + (" unless asked" if found["soft"] else "")


def _old_types(part: str) -> str:
    """Only Python writes `a | None`, `list[a]` or `typing`, and these names are imported there."""
    found = re.fullmatch(_NEWER_TYPES, part)
    if not found or not re.search(r"\| (?:None|[A-Z])\b|`(?:list|dict)\b|`typing\b", part):
        return ""
    types = [re.fullmatch(_OLD_TYPE, name) for name in names_in(found[1] or found[2])]
    names = [each[1] for each in types if each]
    return f"never import {spelled(names)} from `typing`" if all(types) else ""


def _go_modules(part: str) -> str:
    """One is named by its address, and then the others are modules too."""
    found = re.fullmatch(_BANNED_MODULES, part)
    names = names_in(found[1]) if found else []
    are_modules = all(re.fullmatch(r"\w[\w./-]*/[\w.-]+", name) for name in names)
    has_address = any(name.startswith(_GO_HOSTS) for name in names)
    return f"never import {spelled(names)}" if are_modules and has_address else ""
