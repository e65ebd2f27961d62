"""What "it" stands for in "x is generated. Never edit it". Where it may be two things, nothing."""

from itertools import pairwise

from gitlessons.wording.grammar.clause import Clause, Phrase, UnreadError
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.token import Token

_IN_A_LIST = ("and", "or", "comma", "filler", "file", "folder", "generated")


def referent(clause: Clause, candidates: list[Clause]) -> tuple[Clause, list[Token]]:
    """The things that the clause is about, with the one of `candidates` that names them."""
    is_about_files = bool(clause.verbs & {"edit", "read", "delete"})
    is_contrast = bool(clause.of("in"))  # "x is fine in a/, but not in b/"
    open_to_it = (c for c in candidates if (is_contrast and c.has("fine")) or not _recommends(c))
    named = [(each, topic) for each in open_to_it if (topic := _topic(each, is_about_files))]
    if is_about_files and len(named) > 1:
        named = _generated(named, clause)
    if not named:
        raise UnreadError
    source, topic = named[-1]
    if not _is_one_list(topic, source):
        raise UnreadError
    if is_about_files and not source.has("generated"):
        since = candidates[candidates.index(source) + 1 :]
        if _has_rival(topic, source, clause) or any(map(_has_new_subject, since)):
            raise UnreadError
    return source, topic


def _recommends(clause: Clause) -> bool:
    is_order = clause.is_order and not clause.opening.has("write")  # "you keep adding x"
    return clause.core.has("fine") or is_order


def _topic(clause: Clause, is_about_files: bool) -> list[Token]:
    """The first things that a clause spells out."""
    if clause.of("which"):
        return []
    # "Publishing to npm" is about publishing, whereas "the stubs in api/" are api/.
    places = [phrase for phrase in clause.of("in") if phrase.paths]
    for phrase in (clause.core, *places):
        spelled = [token for token in phrase.things if token.is_spelled and token.quote != "text"]
        if clause.opening in phrase.loose:
            spelled = [token for token in spelled if token.aside or paths(token)]
        if found := [token for token in spelled if paths(token) or not is_about_files]:
            return found
    return []


def _generated(
    named: list[tuple[Clause, list[Token]]], ban: Clause
) -> list[tuple[Clause, list[Token]]]:
    """Of several files it is the generated one, unless the ban's own sentence has another."""
    near = [(clause, topic) for clause, topic in named if clause.sentence == ban.sentence]
    generated = [(clause, topic) for clause, topic in near or named if clause.has("generated")]
    return generated if len(generated) == 1 else []


def _is_one_list(topic: list[Token], source: Clause) -> bool:
    """As "x and y" are. In "x replaces y", either may be meant."""
    spans = [(left.at, right.at) for left, right in pairwise(topic)]
    between = [t for t in source.tokens if any(a < t.at < b for a, b in spans)]
    return all(token.has(*_IN_A_LIST) for token in between)


def _has_new_subject(clause: Clause) -> bool:
    """As "the database is shared" has."""
    starts = [token.word for token in clause.tokens[:3]]
    return starts[::2] == ["the", "is"]


def _has_rival(topic: list[Token], source: Clause, ban: Clause) -> bool:
    """As in "x is the source for y", and in "x has the port. Don't change it"."""
    if not any(token in topic for token in source.core.tokens):
        return False
    predicate = Phrase([token for token in source.core.tokens if token.at > topic[-1].at])
    has_a_part = predicate.has("write") and "read" not in ban.verbs
    return has_a_part or any(phrase.paths for phrase in source.phrases)
