"""Where one clause ends and the next begins."""

from dataclasses import replace
from itertools import takewhile

from gitlessons.wording.grammar.clause import POLARITIES, TIMES, VERBS, Clause, Phrase
from gitlessons.wording.grammar.things import is_thing
from gitlessons.wording.grammar.token import Token, first

ARROW = "->"
FULL_STOPS = (".", "!", "?", "\u3002", "...")
_COMMAS = (",", "\u3001")
_ARROWS = (ARROW, "=>", "\u2192")
BREAKS = (*_COMMAS, *_ARROWS, ";", ":", "|", "-", "--", "\u2013", "\u2014", "=", "(", ")")
_IN_A_LIST = ("filler", "and", "or", "file", "folder", "in", "with", "tool")
_CONTRASTS = ("not", "never", "no", "nicht", "pas", "nunca")


def split(tokens: list[Token]) -> list[Clause]:
    tokens = _with_asides(tokens)
    clauses = [Clause([])]
    for at, token in enumerate(tokens):
        current, rest = clauses[-1], tokens[at + 1 :]
        if token.word in _COMMAS and _list_goes_on(current.tokens, rest):
            current.tokens.append(Token(",", tags=frozenset({"comma"})))
        elif following := _after_break(current, token):
            clauses.append(following)
        elif token.has("instead") and token.has("post"):
            current.tokens.append(replace(token, tags=token.tags - {"post"}))
            clauses.append(Clause([], current.sentence, ","))
        elif _starts_another(current.tokens, token, rest):
            start = token.tagged("instead", "not", "no") if token.has("over") else token
            clauses.append(Clause([start], current.sentence, ","))
        else:
            current.tokens.append(token)
    return _under_label([clause for clause in clauses if clause.tokens])


def _with_asides(tokens: list[Token]) -> list[Token]:
    """Brackets that hold only things stay in their clause. Any others become a clause after it."""
    found: list[Token] = []
    postponed: list[Token] = []
    rest = iter(tokens)
    for token in rest:
        if token.word == "(":
            inner = list(takewhile(lambda each: each.word != ")", rest))
            if _is_list(inner):
                found += [replace(t, aside=True) for t in inner if is_thing(t)]
            else:
                postponed += [token, *inner]
        elif token.word in (*FULL_STOPS, *BREAKS):
            found, postponed = [*found, *postponed, token], []
        else:
            found.append(token)
    return found + postponed


def _is_list(tokens: list[Token]) -> bool:
    others = [token for token in tokens if not is_thing(token) and not token.is_mark]
    is_plain = all(token.has(*_IN_A_LIST) for token in others)
    return is_plain and any(map(is_thing, tokens))


def _after_break(current: Clause, token: Token) -> Clause | None:
    """The clause that follows, if the token is punctuation or a word such as "because"."""
    word, said = token.word, Phrase(current.tokens)
    if word in _ARROWS or (word == "?" and said.has("edit", "write")):  # "Changed x? Run y."
        return Clause([], current.sentence, ARROW)
    if word in FULL_STOPS:
        return Clause([], current.sentence + bool(current.tokens))
    # A dash may be what is banned.
    is_object = token.aside or (token.means and Phrase(current.tokens[-1:]).has("no", "use"))
    if word in BREAKS and not is_object:
        return Clause([], current.sentence, word)
    if token.has("because", "but", "even"):
        return Clause([], current.sentence, max(token.tags))
    return None


def _list_goes_on(before: list[Token], after: list[Token]) -> bool:
    """Whether a comma stands between two of a kind, as in "npm, yarn or bun"."""
    stops = (at for at, token in enumerate(after) if token.word in (*FULL_STOPS, *BREAKS))
    end = next(stops, len(after))
    item = [token for token in after[:end] if not token.has("and", "or", "filler")]
    if not before or not item:
        return False
    if _is_another_pair(item):
        return False
    if before[-1].has(*VERBS) and item[0].has(*VERBS) and not Phrase(before).has(*TIMES):
        return len(item) == 1 or Phrase(after[:2]).has("or", "and")
    ends_with_comma = any(token.word == "," for token in after[end : end + 1])
    has_more = Phrase(after[: min(end, 3)]).has("or", "and") or ends_with_comma
    if has_more and Phrase(before[-2:-1]).has("use", "run") and Phrase(before[-1:]).loose:
        return is_thing(item[0])  # "use rush, npm or yarn"
    ends_a_time = Phrase(before).has("before", "after", "when") and not has_more
    if ends_a_time or not is_thing(first(before[::-1], "file")):
        return False
    if not is_thing(item[0]):  # a name that we do not know may be in the list too
        return Phrase(after[1:2]).has("or")
    is_short = has_more or len(item) == 1
    return is_short or (Phrase(before).has("comma") and not item[1].has("end", *VERBS))


def _is_another_pair(tokens: list[Token]) -> bool:
    """As the second half of "a not b, c not d" is, and of "a instead of b and c instead of d"."""
    return any(token.word == "not" or token.has("instead", "over") for token in tokens[1:2])


def _starts_another(before: list[Token], token: Token, after: list[Token]) -> bool:
    """As in "use pnpm not npm" and "run the tests and never push"."""
    if before and before[0].has("instead") and token.quote and first(before[::-1]).quote:
        return True  # "statt npm pnpm"
    if not before:
        return False
    said, following = Phrase(before), first(after)
    if token.has("instead"):
        return True
    if not said.things and not said.has("push", "force", "commit"):
        return False
    if token.has("over"):
        return said.has("use")
    if token.has("and", "or"):
        is_a_pair = said.has("not") and _is_another_pair(after)
        return is_a_pair or (token.has("and") and _is_second_predicate(said, after))
    is_offered = said.has("use")
    is_named = following.is_spelled if is_thing(following) else is_offered
    return token.word in _CONTRASTS and is_named


def _is_second_predicate(said: Phrase, after: list[Token]) -> bool:
    """As in "x is generated and must not be edited" and "never use x and run y"."""
    forbids = first(after, "end", "must").has("not", "banned")
    return forbids or (said.has(*POLARITIES) and first(after).has("use", "run"))


def _under_label(clauses: list[Clause]) -> list[Clause]:
    """The two halves of "Never: push to main" and of "Forbidden commands: `x`" are one clause."""
    if len(clauses) < 2 or clauses[1].opener != ":" or Phrase(clauses[1].tokens).has(*POLARITIES):
        return clauses
    label = Phrase(clauses[0].tokens)
    if label.loose or label.things or label.has("forget", "from", "before", "after", "when"):
        return clauses
    if label.has("not", "banned") and any(each.tokens[0].has("instead") for each in clauses[1:]):
        return []  # "Avoid: use x instead of y" may be the mistake, or the way to avoid it
    if label.has("permission") and clauses[1].tokens[0].quote != "text":  # "Ask first: ..."
        unless_asked = [Token.implied("unless"), Token.implied("permission")]
        tokens = [Token.implied("not", "no"), *clauses[1].tokens, *unless_asked]
        return [replace(clauses[0], tokens=tokens), *clauses[2:]]
    if not label.has("not", "banned"):
        return clauses
    verbs = () if Phrase(clauses[1].tokens).has(*VERBS) else VERBS
    never = [t for t in label.tokens if t.has("not", "banned", "hand", "word", "tool", *verbs)]
    return [replace(clauses[0], tokens=never + clauses[1].tokens), *clauses[2:]]
