"""A rule as clauses, each divided into its core and its phrases."""

from itertools import pairwise

from gitlessons.wording.grammar.clause import HOSTS, POLARITIES, TIMES, VERBS, Clause, Phrase
from gitlessons.wording.grammar.splitting import ARROW, split
from gitlessons.wording.grammar.things import branch, is_thing
from gitlessons.wording.grammar.token import Token, first
from gitlessons.wording.lexicon import known

_TOPIC_PARTICLES = ("\u3092", "\u306f", "\u304c")


def clauses_of(tokens: list[Token]) -> list[Clause]:
    clauses = [_with_phrases(clause) for clause in split(tokens)]
    for clause, following in pairwise(clauses):
        is_a_change = clause.core.has("edit", "write") and not clause.forbids
        if following.opener == ARROW and is_a_change:  # "edit x -> run y"
            clause.core, clause.phrases = Phrase(), [Phrase(clause.tokens, "when")]
    return _attached([clause for clause in clauses if clause.opener != "even"])


def _with_phrases(clause: Clause) -> Clause:
    current = clause.core
    tokens = _markers_first(clause.tokens)
    for at, token in enumerate(tokens):
        if clause.core.has("write") and token.has("away"):  # "keep x out of y"
            clause.core.tokens.append(Token.implied("banned"))
        if role := _role(token, tokens[at + 1 :], clause, current):
            current = Phrase([token] if token.has("commit", "permission") else [], role)
            clause.phrases.append(current)
            continue
        if _closes(current, token, clause):
            current = clause.core
        current.tokens.append(token)
    return clause


def _markers_first(tokens: list[Token]) -> list[Token]:
    """Chinese and Japanese put "in" and "before" after their phrase."""
    found: list[Token] = []
    place_start = time_start = 0  # of what a marker here would govern
    for token in tokens:
        if token.has("post") and token.has(*TIMES):
            found[time_start:] = [token, *found[time_start:], Token.implied("close")]
            time_start = len(found)
        elif token.has("post"):
            found[place_start:] = [token, *found[place_start:], Token.implied("close")]
        else:
            found.append(token)
        if token.has("post", "in", *VERBS, *POLARITIES) or token.text in _TOPIC_PARTICLES:
            place_start = len(found)
    return found


def _role(token: Token, after: list[Token], clause: Clause, current: Phrase) -> str:
    """The role of the phrase that this token opens, if it opens one."""
    role = next((tag for tag in (*TIMES, *HOSTS) if token.has(tag)), "")
    if token.word == "to" and current.role == "before" and _is_an_aim(first(after)):
        return "to"  # "before pushing to catch errors", unlike "before pushing to main"
    if current.role in TIMES and role in (*HOSTS, "which"):
        return ""  # "when you change files in src/" is one phrase
    if current.role == "to" and role in ("with", "of", "for", "which"):
        return ""  # so is "to check the style with eslint"
    if token.word in ("that", "which"):
        follows_noun = current.tokens and not current.tokens[-1].has(*VERBS, *POLARITIES, "end")
        return role if follows_noun else ""
    is_ambiguous = role in ("in", "of") and after
    return _role_of_preposition(role, token, after, clause, current) if is_ambiguous else role


def _is_an_aim(token: Token) -> bool:
    return token.word in known("aims") or token.has("must")  # "to make sure"


def _role_of_preposition(
    role: str, token: Token, after: list[Token], clause: Clause, current: Phrase
) -> str:
    """Words such as "to" and "de" also stand before an object, a verb or a purpose."""
    following, in_core = first(after, "end"), current is clause.core
    last = first(clause.core.tokens[::-1])
    if last.has("use") and not clause.things:  # "calls to x", "use of x"
        return "" if is_thing(following) else role
    if role == "of" and last.has("commit"):
        return ""  # "faça commit do arquivo x"
    if following is not after[0]:
        return role
    is_to_test = token.word == "to" and "suite" in following.means
    if (following.has(*VERBS) or is_to_test) and not following.word.endswith("s"):
        return "" if in_core and not clause.verbs else "to"
    is_a_name = is_thing(following) or branch(following)
    if token.word == "to" and following.tags <= {"must", "skip"} and not is_a_name:
        return "to" if clause.verbs else ""
    return role


def _closes(phrase: Phrase, token: Token, clause: Clause) -> bool:
    """Whether the core resumes with this token."""
    is_denial = token.has("not") and Phrase(phrase.tokens[-1:]).has("end")  # "if x is not there"
    is_inner = is_denial or clause.core.has(*POLARITIES)
    if token.has("close") or (token.has(*POLARITIES) and not is_inner):
        return True
    said = Phrase([each for each in phrase.tokens if not each.has("filler")])
    if not said.tokens or said.tokens[-1].has("or", "and", "comma"):
        return False
    if phrase.role in HOSTS:
        return token.has("end", "fine", *VERBS)
    if clause.verbs:
        return False
    if token.quote and said.tokens[-1].has("commit", "push"):
        return True  # the verb may come last
    # "Before committing run x", "if you change x update y"
    is_second_change = token.has("edit", "write") and bool(said.things) and said.has("edit")
    return token.has("run", "use") or is_second_change


def _attached(clauses: list[Clause]) -> list[Clause]:
    """A phrase that stands alone belongs to a neighbour.

    So "in tests," goes to the next, ", unless I ask" to the last.
    """
    found: list[Clause] = []
    waiting: list[Phrase] = []
    for at, clause in enumerate(clauses):
        goes_on = any(each.sentence == clause.sentence for each in clauses[at + 1 : at + 2])
        opens = waiting or clause.opener in (".", ";", ":", "but")
        # In "never push to main, only to develop", the second place is not banned.
        is_offered = bool(found) and found[-1].forbids and clause.core.has("only")
        if is_offered or not _is_only_phrases(clause):
            clause.phrases[:0], waiting = waiting, []
        elif opens and (goes_on or not found):
            waiting += clause.phrases
            continue
        elif found:
            found[-1].phrases += clause.phrases
            continue
        found.append(clause)
    return found


def _is_only_phrases(clause: Clause) -> bool:
    words = clause.core.tokens
    if clause.opener == "(" and any(phrase.things for phrase in clause.of("from")):
        return False  # it says where something comes from, and may follow any word of its clause
    return bool(clause.phrases) and all(t.has("filler", "close", "and", "only") for t in words)
