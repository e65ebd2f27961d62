"""The little English grammar that hearing needs: what opens a clause, and its generic nouns."""

from gitlessons.learning.cues import words
from gitlessons.learning.sentences import Passage

_LONGEST_SUBJECT = 6


def verb_kind(clause: Passage) -> str:
    """Of the imperative that opens the clause, if one does."""
    verb, following, *_ = *clause.words[:2], "", ""
    if (
        clause.language != "en"
        or following in words("auxiliaries")
        or (following == "me" and verb != "ask")
    ):
        return ""
    if verb == "write" and following in ("a", "an", "some"):
        return "build"
    return next((kind for kind in ("manner", "work", "build", "errand") if verb in words(kind)), "")


def predicate_kind(clause: Passage) -> str:
    """Of what is said about a generic subject.

    "Migrations live in db/" is a norm, and "ids are strings" a state.
    """
    said = clause.words if clause.language == "en" else []
    at = next(
        (at for at, word in enumerate(said) if at and word in words("norm") | words("state")), 0
    )
    subject, rest = said[:at], said[at + 1 :]
    if not 0 < at <= _LONGEST_SUBJECT or not rest:
        return ""
    if subject[0] in words("definite") | words("pronouns") | words("auxiliaries"):
        return ""
    is_generic = subject[0] in words("generic") or any(map(_is_plural, subject))
    if not is_generic or (verb_kind(clause) and not _is_plural(subject[min(1, at - 1)])):
        return ""
    if (
        said[at] in ("is", "are")
        and rest[0].endswith("ing")
        and not rest[0].endswith(("thing", "string"))
    ):
        return ""
    is_always = not {"always", "never"}.isdisjoint((*subject, rest[0]))
    is_passive = (
        said[at] in ("get", "gets", "are", "is")
        and len(rest) > 2
        and rest[0].endswith(("ed", "ten"))
    )
    return "norm" if said[at] in words("norm") or is_passive or is_always else "state"


def is_about_craft(clause: Passage) -> bool:
    return bool(predicate_kind(clause)) and not words("craft").isdisjoint(clause.words[:4])


def has_bare_plural(clause: Passage) -> bool:
    """As "mocks" in "avoid mocks" is. "The mocks" are some that both sides know of."""
    is_definite = False
    for word in clause.words if clause.language == "en" else []:
        if word in words("definite") or word in ("it", "which") or word.isdigit():
            is_definite = True
        elif word in words("joints"):
            is_definite = False
        elif _is_plural(word) and not is_definite:
            return True
    return False


def content_words(clause: Passage) -> list[str]:
    return [word for word in clause.words if word not in words(clause.language, "empty")]


def _is_plural(word: str) -> bool:
    looks_so = (
        len(word) > 2
        and word.endswith("s")
        and not word.endswith(("ss", "us", "sis", "'s", ".js", ".ts"))
    )
    return looks_so and word not in words("not_plural") | words("norm") | words("state")


def opens_with_name(clause: Passage) -> bool:
    first = "".join(clause.words[:1])
    known = (
        words(clause.language, "empty")
        | words("work")
        | words("craft")
        | words("pronouns")
        | words("generic")
    )
    is_order = bool(verb_kind(clause)) or any(
        start == 0 for start, _ in clause.spans("firm", "ban", "order", "condition", "recurring")
    )
    return not (first in known or is_order or bool(predicate_kind(clause)))
