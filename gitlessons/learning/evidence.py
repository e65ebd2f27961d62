"""Whether a sentence unmistakably lays down a lasting rule.

It does if it has one of a few forms, and nothing ties it to the task at hand or to the software
that is being built. The rest is left to a model. cues.toml says what each name stands for.
"""

from gitlessons.learning import syntax
from gitlessons.learning.complaints import as_order
from gitlessons.learning.sentences import Passage, heading_of

# How plainly a clause says what to do.
STEP, ORDER, BAN, FIRM = 1, 2, 3, 4
_FORCE = {"firm": FIRM, "ban": BAN, "custom": BAN, "wish": ORDER, "order": ORDER}
_VERBS = {"manner": ORDER, "work": STEP}
_LONGEST_REMARK = 700  # characters. A longer prompt is mostly a specification or a paste
_LONGEST_LABEL = 8  # words
_LONGEST_SCOPE = 4


def is_unmistakable(sentences: list[Passage], at: int) -> bool:
    sentence = sentences[at]
    if not _is_assertion(sentence):
        return False
    if _is_buried(sentences, at):
        return sentence.is_marked("decree") and _is_declared(sentence)
    if sentence.is_marked("lasting", "label") or _is_under_a_label(sentences, at):
        return _is_declared(sentence) or _tells_of_a_breach(sentence)
    has_form = _has_the_form(sentences, at)
    return has_form and not _is_for_today(sentences, at) and not _is_specification(sentences, at)


def may_last(sentences: list[Passage], at: int) -> bool:
    """Whether a correction is about how to work, so that to say it twice makes it a rule."""
    sentence = sentences[at]
    clause = main_clause(sentence)
    if not clause.has("repeatable") or clause.has("pointing") or not _is_assertion(sentence):
        return False
    if clause is not sentence.clauses[0] or _is_buried(sentences, at):
        return False
    return not _is_for_today(sentences, at) and not _is_specification(sentences, at)


def main_clause(sentence: Passage) -> Passage:
    return max(sentence.clauses, key=_clause_weight, default=sentence)


def points_back(sentence: Passage) -> bool:
    """As "fix that one, and any like it in future" does: the rule is in the sentence before."""
    clause = main_clause(sentence)
    return clause.has("pointing") and force(clause) < ORDER


def force(clause: Passage) -> int:
    cued = (points for name, points in _FORCE.items() if clause.has(name))
    return max(0, *cued, _VERBS.get(syntax.verb_kind(clause), 0), STEP * syntax.is_norm(clause))


def has_content(passage: Passage) -> bool:
    return any(not is_remark(clause) for clause in passage.clauses)


def is_remark(clause: Passage) -> bool:
    """It speaks of the rule and adds nothing to it, as "that goes for every session" does."""
    rest = clause.without(clause.spans("label", "remark")).trimmed
    if clause.language in ("zh", "ja"):
        return len(rest.masked) < 3
    return not syntax.content_words(rest)


def _clause_weight(clause: Passage) -> int:
    if is_remark(clause):
        return -9
    return 2 * force(clause) + syntax.has_bare_plural(clause) - clause.has("pointing")


def _is_assertion(sentence: Passage) -> bool:
    """Of the person's own, and whole."""
    is_open = sentence.is_question or sentence.masked.endswith(":")
    if is_open or not has_content(sentence) or sentence.says("hearsay"):
        return False
    clause = main_clause(sentence)
    # The reason for a firm rule may well be what could happen.
    return not (clause if clause.has("firm") else sentence).says("musing")


def _is_buried(sentences: list[Passage], at: int) -> bool:
    """In a long text that is no list of rules. People put a rule before or after such a text."""
    if sum(len(each.text) for each in sentences) <= _LONGEST_REMARK:
        return False
    is_at_an_end = at in (0, len(sentences) - 1) and not sentences[at].is_item
    if is_at_an_end and main_clause(sentences[at]).has("conduct"):
        return False
    return sum(each.plain.has("firm", "ban") for each in sentences) < len(sentences) / 2


def _is_declared(sentence: Passage) -> bool:
    """It is said to last. So are plans for the software, which tell the agent nothing."""
    clause = main_clause(sentence)
    if _is_limited(clause):
        return False
    if force(clause) >= ORDER:
        return True
    if sentence.says("product"):
        return False
    is_step = force(clause) == STEP and not points_back(sentence) and not sentence.says("once")
    return is_step or sentence.is_marked("decree")


def _is_under_a_label(sentences: list[Passage], at: int) -> bool:
    """The sign that a rule lasts may have a sentence of its own: "That goes for all sessions"."""
    heading = heading_of(sentences, at)
    if heading and heading.is_marked("lasting", "label") and len(heading.words) <= _LONGEST_LABEL:
        return True
    labels = [each for each in _beside(sentences, at) if each.is_marked("lasting", "label")]
    if not any(not has_content(each) or points_back(each) for each in labels):
        return False
    clause = main_clause(sentences[at])
    return force(clause) >= ORDER or syntax.is_norm(clause) or _tells_of_a_breach(sentences[at])


def _has_the_form(sentences: list[Passage], at: int) -> bool:
    sentence = sentences[at]
    clause = main_clause(sentence)
    if clause.has("firm", "habit") or _is_under_a_ban(sentences, at):
        return True
    if clause.has("explained"):
        return clause is not sentence.clauses[-1] or at + 1 < len(sentences)
    if sentence.is_marked("complaint") and _tells_of_a_breach(sentence):
        return True
    remarks = [each for each in _beside(sentences, at) if not has_content(each)]
    said = [sentence, *remarks]
    if any(each.is_marked("recurring") for each in said):
        return force(clause) >= STEP
    if any(each.is_marked("again", "complaint") for each in said):
        return (force(clause) >= ORDER or syntax.is_norm(clause)) and not clause.has("pointing")
    is_wide = any(each.says("wide") for each in said)
    is_a_fact = clause.has("custom") and any(map(_is_a_task, sentence.clauses))
    return is_wide and force(clause) >= BAN and not clause.has("pointing") and not is_a_fact


def _is_under_a_ban(sentences: list[Passage], at: int) -> bool:
    """As an item under "never:" is."""
    heading = heading_of(sentences, at)
    return heading is not None and heading.plain.masked == "never"


def _tells_of_a_breach(sentence: Passage) -> bool:
    said = sentence.plain.text
    return not said.lower().startswith("to ") and bool(as_order(said, is_rebuked=True))


def _beside(sentences: list[Passage], at: int) -> list[Passage]:
    return sentences[max(at - 1, 0) : at] + sentences[at + 1 : at + 2]


def _is_for_today(sentences: list[Passage], at: int) -> bool:
    """An errand beside the rule may be. "For this PR:" also limits the sentence after its own."""
    before = sentences[at - 1].clauses[:1] if at else []
    scopes = [clause for clause in before if len(clause.words) <= _LONGEST_SCOPE]
    own = [clause for clause in sentences[at].clauses if syntax.verb_kind(clause) != "errand"]
    return any(map(_is_limited, scopes + own))


def _is_limited(clause: Passage) -> bool:
    return clause.without(clause.spans("remark")).has("once")


def _is_specification(sentences: list[Passage], at: int) -> bool:
    """A request for software says "always" and "never" too."""
    sentence = sentences[at]
    clause = main_clause(sentence)
    if clause.has("conduct"):
        return False
    so_far = sentence.clauses[: sentence.clauses.index(clause) + 1]
    if sentence.says("product") or any(each.has("case") for each in so_far):
        return True
    return not clause.has("firm") and any(map(_asks_for_software, sentences[: at + 1]))


def _is_a_task(clause: Passage) -> bool:
    return syntax.verb_kind(clause) in ("work", "build", "errand")


def _asks_for_software(sentence: Passage) -> bool:
    return syntax.verb_kind(sentence.plain) == "build" or sentence.has("commission")
