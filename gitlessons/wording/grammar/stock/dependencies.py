"""As in "don't add dependencies without asking" and "never add lodash"."""

import re

from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.clause import Checks
from gitlessons.wording.grammar.stock.shapes import NAME, Shape, listed
from gitlessons.wording.lexicon import known

_ADD = listed(r"add(?:ing)?|install(?:ing)?|introduc(?:e|ing)|(?:pull|bring)(?:ing)? in")
_OUTSIDE = r"third-party|third party|external"
_QUALITY = rf"(?:(?:new|extra|additional|more|{_OUTSIDE}|npm|production|runtime) )*"
_NOUN = r"dependenc(?:y|ies)|deps?|packages?|librar(?:y|ies)|crates?|gems?"
_ANY = rf"(?P<any>{_QUALITY}{listed(_NOUN)})"
_PLACE = rf"(?: (?:to|in) (?P<places>{listed(NAME)}))?"
_OF_ANY = (
    rf"NOT {_ADD} {_ANY}{_PLACE}",
    rf"NOT (?=new |extra |additional |more |runtime dep){_ANY}{_PLACE}",
    rf"{_ADD} {_ANY}{_PLACE} is BANNED",
)
_PACKAGE = rf"{NAME}|(?!or\b|and\b|the\b)[a-z][a-z0-9-]+"
_AS_ONE = rf" (?:as (?:new )?(?:{_NOUN})|to (?:the )?(?:dependencies|deps))"
_NOT_SHIPPED = ["examples/", "samples/"]  # these may have manifests of their own
_MANIFESTS = [("npm", "package.json"), ("crate", "Cargo.toml"), ("gem", "Gemfile")]


def read(shape: Shape) -> Checks:
    for sentence in _OF_ANY:
        if found := re.fullmatch(sentence, shape.line):
            return _any(found, shape)
    if found := re.fullmatch(rf"NOT {_ADD} (?P<names>.+?)(?P<noun>{_AS_ONE})?", shape.line):
        return _named(found["names"], bool(found["noun"]), shape)
    return []


def _any(found: re.Match[str], shape: Shape) -> Checks:
    # A project has packages, libraries and crates of its own, too. A question does no harm.
    is_asked = any(token.has("permission") for token in shape.tokens)
    if not is_asked and not re.search(rf"install|\bdep|gem|npm|{_OUTSIDE}", found[0]):
        return []
    fields: Document = {"names": ["*"]}
    if re.search("production|runtime", found["any"]):
        fields["runtime_only"] = True
    manifests = [name for word, name in _MANIFESTS if word in found["any"]]
    if re.search(r"\b(?:or|and)\b", found["any"]):
        manifests = []  # "packages or gems"
    if places := shape.names(found["places"]) or manifests:
        fields["in"] = places
    elif "runtime_only" in fields:
        fields["except"] = _NOT_SHIPPED
    return [{"dependencies": fields}]


def _named(words: str, is_said_to_be_one: bool, shape: Shape) -> Checks:
    items = re.split(r" (?:, )?(?:or|and) | , ", words)
    if not all(re.fullmatch(_PACKAGE, item) for item in items):
        return []
    names = [name for item in items for name in shape.names(item) or [item]]
    if is_said_to_be_one:
        return [{"dependencies": {"names": names}}]
    if not known("modules", "code").issuperset(names):
        return []
    return [{"dependencies": {"names": names}}, {"text": {"imports": names}}]
