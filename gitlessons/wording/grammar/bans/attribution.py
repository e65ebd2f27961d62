"""Bans on giving credit, in commit messages and in the text of pull requests."""

import re
from itertools import pairwise, takewhile

from gitlessons.kinds.shared.ai_names import NAMES, PEOPLES_NAMES, QUALIFIERS
from gitlessons.kinds.shared.message_parts import COMMITS, PULL_REQUESTS
from gitlessons.model.lesson import Document
from gitlessons.wording.grammar.accounting import Reading
from gitlessons.wording.grammar.clause import Checks, Clause, Phrase
from gitlessons.wording.grammar.things import text
from gitlessons.wording.grammar.token import Token, position
from gitlessons.wording.lexicon import listed

_AGENTS = (
    NAMES | PEOPLES_NAMES | {"agent", "agents", "bot", "bots", "assistants", "model", "ia", "ki"}
)
_PLAINLY_CREDIT = (
    r"co ?aut(?:hor|eur|or)\w*|att?ribu(?:tion|ci)\w*|bylines?|(?:generated|assisted) (?:with|by)"
)
# These have other senses too, as in "the cursor attribute" and "AI credits".
_PERHAPS_CREDIT = (
    r"attribut(?:e|ed|ing)|(?:written|made|created|authored) (?:with|by)|credit\w*|footers?"
    r"|trailers?|signatures?|watermarks?|branding|taglines?|sign .* as|authors?|authorship"
)
_CREDIT = rf"\b(?:{_PLAINLY_CREDIT}|{_PERHAPS_CREDIT})\b"
_ORDINARY_WORDS = PEOPLES_NAMES | {"assistant", "cursor"}
_ONESELF = r"(?:your|it)self (?:\w+ ){0,3}as|credit\w* yourself|to yourself|your own|self"
# These tags, and these words, leave a ban on credit as it is.
_PLAIN_TAGS = """
    not no banned must write say use create end filler it in of for with from when and or comma
    commit message request
    """.split()
_PLAIN_WORDS = QUALIFIERS | set(
    """
    als as attach attaching com comme como description descriptions give giving list listed listing
    mark message messages name names note notes notice notices self stick tag take text that title
    titles
    """.split()
)
_OTHER_MATTERS = {"comment", "comments", "human", "user", "source", "codebase", "review"}
_EXPLAINING = ("(", ":", "-", "--", "\u2013", "\u2014")
_MENTIONING = ("mention", "referenc")
_IN_A_COMMENT = (
    r"(?i)(^\s*(\*|--)|//|#|/\*|<!--)\W*(generated|written|created|co-authored)[ -](with|by)\W+"
    r"(claude|chatgpt|codex|copilot|github copilot|gemini|an ai)\b"
)


def read_attribution(clauses: list[Clause], at: int) -> list[Reading]:
    own, at = clauses[at], _explained_by(clauses, at)
    clause = clauses[at]
    listing = (clause, *_items(clauses, at))
    conditions = [phrase for each in listing for phrase in each.of("unless", "before", "except")]
    if not all(each.has("permission") for each in conditions):
        return []
    said = [clause.core, *(each for each in clause.phrases if each not in conditions)]
    tokens = [*clause.tokens, *_places_around(clauses, at)]
    if _bans_a_mention(tokens):
        return []
    said += [Phrase(each.tokens) for each in _items(clauses, at)]
    words = [token for each in said for token in each.tokens]
    comments = _code_comments(words) if _is_about_ai(tokens) else []
    if not _has_no_other_matter([token for token in words if token not in comments]):
        return []
    bans = [{"ai_attribution": True}] if _is_about_ai(tokens) else _spelled_out(tokens)
    checks = [
        {"message": ban | _places(tokens)} for ban in bans if _has_place(tokens) or not comments
    ]
    if comments:
        checks.append({"text": {"matches": [_IN_A_COMMENT], "except": listed("prose")}})
    explained = [*words, *tokens, *own.tokens]
    read = [*_items(clauses, at), own, clause]
    return [Reading(checks, read, explained, bool(conditions))] if checks else []


def refined(checks: Checks, clause: Clause) -> Checks:
    """For a ban that names other things too, or words that are not known here."""
    others = [check for check in checks if "message" not in check]
    bans = [check["message"] for check in checks if "message" in check]
    names_requests = any(phrase.has("request") for phrase in clause.of("in", "from"))
    if not bans or not (names_requests or _is_about_ai(clause.tokens)):
        return checks
    if _is_about_ai(clause.tokens):
        kept = [ban for ban in bans if not _is_part_of_credit(ban, clause.tokens)]
        bans = [*kept, {"ai_attribution": True}]
    places = _places(clause.tokens) if names_requests else {}
    return [*others, *({"message": ban | places} for ban in bans)]


def _code_comments(tokens: list[Token]) -> list[Token]:
    pairs = ([a, b] for a, b in pairwise(tokens) if (a.word, b.word) == ("code", "comments"))
    return next(pairs, [])


def _explained_by(clauses: list[Clause], at: int) -> int:
    """In "no AI attribution (no co-author line)", the second ban only spells the first out."""
    for start, (clause, following) in enumerate(pairwise(clauses[: at + 1])):
        if following.opener in _EXPLAINING and clause.forbids and _is_about_ai(clause.tokens):
            return start
    return at


def _places_around(clauses: list[Clause], at: int) -> list[Token]:
    """In a label before the clause, in a phrase set off from it, or in a list that goes on."""
    clause = clauses[at]
    label = clauses[at - 1 : at] if clause.opener == ":" else []
    around: list[Clause | Phrase] = [*label, *clause.phrases, *_items(clauses, at)]
    return [token for each in around for token in each.tokens if _has_place([token])]


def _items(clauses: list[Clause], at: int) -> list[Clause]:
    return list(takewhile(_is_an_item, clauses[at + 1 :]))


def _is_an_item(clause: Clause) -> bool:
    is_listed = _has_place(clause.tokens) and not clause.verbs - {"commit"}
    return clause.opener == "," and not clause.forbids and is_listed


def _words(tokens: list[Token]) -> list[str]:
    return re.findall(r"[^\W\d_]+", " ".join(token.text for token in tokens).lower())


def _names_credit(tokens: list[Token]) -> bool:
    if _says(_PLAINLY_CREDIT, tokens):
        return True
    names_an_agent = not (NAMES - _ORDINARY_WORDS).isdisjoint(_words(tokens))
    is_placed = names_an_agent or _has_place(tokens)
    return _says(_PERHAPS_CREDIT, tokens) and is_placed and not Phrase(tokens).has("use")


def _says(pattern: str, tokens: list[Token]) -> bool:
    return re.search(rf"\b(?:{pattern})\b", " ".join(_words(tokens))) is not None


def _has_no_other_matter(tokens: list[Token]) -> bool:
    if _OTHER_MATTERS.intersection(_words(tokens)) or _speaks_of_code(tokens):
        return False
    unknown = [token for token in tokens if not token.has(*_PLAIN_TAGS)]
    rest = re.sub(_CREDIT, " ", " ".join(_words(unknown))).split()
    parts_of_credit = {"generated", "assisted", "written", "authored", "with", "sign"}
    return set(rest) <= _AGENTS | _PLAIN_WORDS | parts_of_credit


def _speaks_of_code(tokens: list[Token]) -> bool:
    """After an agent's name, the word is part of it."""
    words = _words(tokens)
    return any(b == "code" and a not in NAMES - {"ai"} for a, b in pairwise(["", *words]))


def _bans_a_mention(tokens: list[Token]) -> bool:
    """Never to mention an agent is more than never to credit it."""
    words = _words(tokens)
    return "as" not in words and any(word.startswith(_MENTIONING) for word in words)


def _is_about_ai(tokens: list[Token]) -> bool:
    """In "agents must not add co-authors" the agent only acts, and any co-author is banned."""
    if not _names_credit(tokens):
        return False
    start = position(tokens, "not", "banned")
    is_passive = _names_credit(tokens[:start]) or "as" in _words(tokens)
    words = _words(tokens if is_passive else tokens[start:])
    if not _AGENTS.isdisjoint(words) or _says(_ONESELF, tokens):
        return True
    # With nobody named, attribution is what an agent adds by itself.
    return "attribution" in words


def _is_part_of_credit(ban: Document, tokens: list[Token]) -> bool:
    banned = [Token(each) for each in ban.get("contains", [])]
    is_a_name = set(_words(banned)) <= _AGENTS | QUALIFIERS
    return _names_credit(banned) or (is_a_name and not _bans_a_mention(tokens))


def _spelled_out(tokens: list[Token]) -> list[Document]:
    """A trailer or a footer that is banned whoever it names."""
    entries = [text(token) for token in tokens if _says(_PLAINLY_CREDIT, [token])]
    return [entry["check"] for entry in entries if entry]


def _has_place(tokens: list[Token]) -> bool:
    return Phrase(tokens).has("commit", "message", "request")


def _places(tokens: list[Token]) -> Document:
    """A rule that names no place holds in both. One that names only commits needs no field."""
    if _has_place(tokens) and not Phrase(tokens).has("request"):
        return {}
    only_requests = _has_place(tokens) and not {"commit", "commits", "git"} & set(_words(tokens))
    return {"banned_in": [PULL_REQUESTS] if only_requests else [COMMITS, PULL_REQUESTS]}
