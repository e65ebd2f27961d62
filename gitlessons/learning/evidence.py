"""How strongly a sentence lays down a lasting rule.

Such a sentence directs, it is general, and nothing ties it to the task at hand.
The weights are points towards `ENOUGH`. cues.toml says what each name stands for.
"""

from gitlessons.learning import syntax
from gitlessons.learning.sentences import Passage, heading_of

ENOUGH = 4
ORDER = 2  # from this much force on, a clause tells the agent what to do

_FORCE = {"firm": 5, "ban": 3, "custom": 3, "wish": 2, "order": 2, "modal": 1}
_VERBS = {"manner": 2, "work": 1}
_PREDICATES = {"norm": 2, "state": 1}
_LASTING = ("lasting", "label", "again", "complaint", "recurring")  # any one of them is enough
# These are common in requests too, so together they are never enough.
_GENERAL = {"always": 2, "wide": 2, "condition": 2, "contrast": 1, "ours": 1}
_MOST_GENERAL = 3
_SPECIFIC = {"once": 4, "hearsay": 4, "musing": 3}
_IN_PROMPT = {"once": 1, "repair": 1}


def weight(sentences: list[Passage], at: int) -> int:
    sentence = sentences[at]
    if sentence.is_question or not has_content(sentence):
        return 0
    clause = main_clause(sentence)
    directs = force(clause)
    lasts = max(_lasting(sentence), _lent(sentences, at, directs))
    general = min(_points(_GENERAL, sentence) + _generic(clause), _MOST_GENERAL)
    against = _specific(sentence, clause) + _context(sentences, at, clause)
    # "From now on" outweighs whatever else is said of today's work.
    is_kept = lasts >= ENOUGH and directs > 0 and not sentence.says("hearsay", "musing")
    return directs + lasts + general - (min(against, 3) if is_kept else against)


def main_clause(sentence: Passage) -> Passage:
    return max(sentence.clauses, key=_clause_weight, default=sentence)


def points_back(sentence: Passage) -> bool:
    """As "fix that one, and any like it in future" does: the rule is in the sentence before."""
    clause = main_clause(sentence)
    return clause.has("pointing") and force(clause) < ORDER


def force(clause: Passage) -> int:
    """How plainly the clause says what to do."""
    cued = (points for name, points in _FORCE.items() if clause.has(name))
    return max(
        0,
        *cued,
        _VERBS.get(syntax.verb_kind(clause), 0),
        _PREDICATES.get(syntax.predicate_kind(clause), 0),
    )


def has_content(passage: Passage) -> bool:
    return any(not is_remark(clause) for clause in passage.clauses)


def is_remark(clause: Passage) -> bool:
    """It speaks of the rule and adds nothing to it, as "that goes for every session" does."""
    rest = clause.without(clause.spans("label", "remark")).trimmed
    if clause.language in ("zh", "ja"):
        return len(rest.masked) < 3
    return not syntax.content_words(rest)


def _points(weights: dict[str, int], passage: Passage) -> int:
    return sum(points for name, points in weights.items() if passage.says(name))


def _generic(clause: Passage) -> int:
    is_of_many = syntax.has_bare_plural(clause) or clause.has("quantifier")
    return is_of_many + syntax.is_about_craft(clause)


def _lasting(sentence: Passage) -> int:
    return ENOUGH - sentence.has("recalled") if sentence.is_marked(*_LASTING) else 0


def _clause_weight(clause: Passage) -> int:
    if is_remark(clause):
        return -9
    return 2 * force(clause) + syntax.has_bare_plural(clause) - clause.has("pointing")


def _lent(sentences: list[Passage], at: int, directs: int) -> int:
    """The sign that a rule lasts may have a sentence of its own: "That goes for all sessions"."""
    heading = heading_of(sentences, at)
    lent = [0]
    if heading:
        lent = [_lasting(heading) or 2 * heading.has("always")]
    following = sentences[at + 1 : at + 2]
    for other in sentences[max(at - 1, 0) : at] + following:
        if other in following and points_back(other) and _lasting(other):
            lent.append(ENOUGH)
        elif not has_content(other):
            is_wide = other.has("always", "wide", "quantifier") and not other.is_question
            lent.append(_lasting(other) + other.has("rebuke") if _lasting(other) else 3 * is_wide)
        elif directs >= ORDER and not other.is_question:
            lent.append(max(_lasting(other) // 2, other.says("always", "wide", "custom")))
        elif other.says("annoyance"):
            lent.append(2)
    return max(lent)


def _specific(sentence: Passage, clause: Passage) -> int:
    limits = _points(_SPECIFIC, sentence.without(sentence.spans("lasting", "remark")))
    # These speak of an instance in order to make it general.
    if sentence.is_marked("complaint", "label"):
        return limits
    return limits + clause.has("pointing") + _about_software(sentence, clause)


def _about_software(sentence: Passage, clause: Passage) -> int:
    """A bug report and a specification say "always" and "never" too."""
    if force(clause) >= ORDER and not syntax.predicate_kind(clause):
        return clause.has("product") and not clause.has("firm", "ban")
    has_symptom = (clause if force(clause) else sentence).has("symptom")
    return max(3 * clause.has("product"), 2 * has_symptom) + clause.has("past")


def _context(sentences: list[Passage], at: int, clause: Passage) -> int:
    nearby = sentences[max(at - 2, 0) : at + 3]
    corrects = 0
    for name, points in _IN_PROMPT.items():
        if any(each.says(name) for each in nearby):
            corrects += points
    # Beside a request to build something, "passwords must be long" is a part of the request.
    builds = any(
        syntax.verb_kind(each.clauses[0]) == "build"
        for each in (sentences[0], *nearby)
        if has_content(each)
    )
    is_firm_order = clause.has("firm") and not syntax.predicate_kind(clause)
    is_personal = is_firm_order or _lasting(sentences[at])
    is_request = builds or any(each.has("commission") for each in nearby)
    return corrects + 3 * (is_request and not is_personal)
