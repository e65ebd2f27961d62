"""A rule as clauses. Each has a core, with its verb and object, and phrases that say where, when and how."""

from dataclasses import dataclass, field, replace

from gitlessons.wording import things
from gitlessons.wording.tokens import Token

VERBS = (
    "run",
    "use",
    "edit",
    "create",
    "delete",
    "read",
    "write",
    "say",
    "import",
    "pipe",
    "start",
    "commit",
    "push",
    "force",
)
POLARITIES = ("not", "banned", "must")
_PLACES = ("in", "of", "with", "for", "except", "from")
_TIMES = ("before", "after", "when", "unless", "which")
_FULL_STOPS = (".", "!", "?", "\u3002", "...")
_ARROWS = ("->", "=>", "\u2192")
_BREAKS = (",", ";", ":", "|", "-", "--", "\u2013", "\u2014", *_ARROWS, "=", "(", ")")


@dataclass
class Phrase:
    role: str  # the tag of the word that opens it; "core" for a clause's own words
    tokens: list[Token] = field(default_factory=list)

    def has(self, *tags: str) -> bool:
        return any(token.has(*tags) for token in self.tokens)

    @property
    def things(self) -> list[Token]:
        return [token for token in self.tokens if things.is_thing(token)]

    @property
    def loose(self) -> list[Token]:
        """The words that the vocabulary does not know."""
        return [token for token in self.tokens if not (token.tags or token.is_mark or things.is_thing(token))]


@dataclass
class Clause:
    tokens: list[Token]
    sentence: int
    opener: str  # the mark or the tag that it follows
    core: Phrase = field(default_factory=lambda: Phrase("core"))
    phrases: list[Phrase] = field(default_factory=list)

    def has(self, *tags: str) -> bool:
        return any(phrase.has(*tags) for phrase in (self.core, *self.phrases))

    def of(self, *roles: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.role in roles]

    @property
    def forbids(self) -> bool:
        """ "Don't forget to" requires."""
        return self.core.has("not", "banned") and not self.core.has("forget")

    @property
    def verbs(self) -> set[str]:
        return {verb for verb in VERBS if self.core.has(verb)}

    @property
    def things(self) -> list[Token]:
        return [token for phrase in (self.core, *self.phrases) for token in phrase.things]


def clauses_of(tokens: list[Token]) -> list[Clause]:
    found = [_with_phrases(clause) for clause in _under_labels(_split(_with_asides(tokens)))]
    for clause, following in zip(found, found[1:], strict=False):
        if following.opener in _ARROWS and clause.core.has("edit", "write") and not clause.forbids:  # "edit x -> run y"
            clause.core, clause.phrases = Phrase("core"), [Phrase("when", clause.tokens)]
        if following.opener == "even":  # "to make a test pass, or for any other reason"
            clause.phrases = [phrase for phrase in clause.phrases if phrase.role != "for"]
    return _attached([clause for clause in found if clause.opener != "even"])


def _with_asides(tokens: list[Token]) -> list[Token]:
    """Brackets that hold only things stay in their clause. Any others become a clause after it."""
    found: list[Token] = []
    postponed: list[Token] = []
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at
        if token.word == "(":
            end = next((end for end in range(at, len(tokens)) if tokens[end].word == ")"), len(tokens))
            inner = tokens[at + 1 : end]
            if _is_list(inner):
                found += [replace(each, aside=True) for each in inner if things.is_thing(each) or each.has("or")]
            else:
                postponed += [token, *inner]
        elif token.word in (*_FULL_STOPS, *_BREAKS):
            found, postponed = [*found, *postponed, token], []
        else:
            found.append(token)
        at = end + 1
    return found + postponed


def _is_list(tokens: list[Token]) -> bool:
    others = [token for token in tokens if not things.is_thing(token) and not token.is_mark]
    is_plain = all(token.has("filler", "and", "or", "file", "folder", "in", "with", "tool") for token in others)
    return is_plain and any(map(things.is_thing, tokens))


def _split(tokens: list[Token]) -> list[Clause]:
    clauses = [Clause([], 0, ".")]
    for at, token in enumerate(tokens):
        current, rest = clauses[-1], tokens[at + 1 :]
        if token.word in _FULL_STOPS:
            is_question = token.word == "?" and any(each.has("edit", "write") for each in current.tokens)
            clauses.append(
                Clause([], current.sentence + (bool(current.tokens) and not is_question), "->" if is_question else ".")
            )
        elif token.word in (",", "\u3001") and _list_goes_on(current.tokens, rest):
            current.tokens.append(Token(",", tags=frozenset({"comma"})))
        elif (
            token.word in _BREAKS
            and not token.aside
            and not (token.means and current.tokens[-1:] and current.tokens[-1].has("no", "use"))
        ):
            clauses.append(Clause([], current.sentence, "," if token.word == "\u3001" else token.word))
        elif token.word == "\u3001":
            clauses.append(Clause([], current.sentence, ","))
        elif token.has("because", "but", "even"):
            opener = current.opener if current.opener == "->" and not current.tokens else min(token.tags)
            clauses.append(Clause([token] if token.has("even") else [], current.sentence, opener))
        elif token.has("instead") and token.has("post"):
            current.tokens.append(replace(token, tags=token.tags - {"post"}))
            clauses.append(Clause([], current.sentence, ","))
        elif _starts_another(current.tokens, token, rest):
            clauses.append(
                Clause([token.tagged("instead", "not", "no") if token.has("over") else token], current.sentence, ",")
            )
        else:
            current.tokens.append(token)
    return [clause for clause in clauses if clause.tokens]


def _under_labels(clauses: list[Clause]) -> list[Clause]:
    """ "Never: push to main" and "Forbidden commands: `x`" are one clause each."""
    label, *rest = clauses or [Clause([], 0, ".")]
    words = Phrase("core", label.tokens)
    is_label = words.has("not", "banned") and not words.loose and not words.things and not words.has(*_TIMES)
    if not (is_label and rest and rest[0].opener == ":") or Phrase("core", rest[0].tokens).has("not", "must", "banned"):
        return clauses
    never = [token.tagged("no") for token in label.tokens if token.has("not", "banned", *VERBS, "hand")]
    return [replace(label, tokens=never + rest[0].tokens), *rest[1:]]


def _list_goes_on(before: list[Token], after: list[Token]) -> bool:
    """Whether a comma stands between two of a kind, as in "npm, yarn or bun" and "read, edit or delete"."""
    if not before or not after:
        return False
    end = next((at for at, token in enumerate(after) if token.word in (*_FULL_STOPS, *_BREAKS)), len(after))
    item = [token for token in after[:end] if not token.has("and", "or", "filler")]
    if not item:
        return False
    if before[-1].has(*VERBS) and item[0].has(*VERBS) and not any(token.has(*_TIMES) for token in before):
        return len(item) == 1 or any(token.has("or", "and") for token in after[:2])
    last = next((token for token in reversed(before) if not token.has("filler", "file")), before[-1])
    closes = any(token.has("or", "and") for token in after[:end][:3]) or (after[end:] and after[end].word == ",")
    if not things.is_thing(last) or (any(t.has("before", "after", "when") for t in before) and not closes):
        return False
    is_alone = all(things.is_thing(token) or token.has("file") for token in item)
    if things.is_thing(item[0]):
        return bool(
            closes
            or (is_alone and len(item) == 1)
            or (not item[1].has("end", *VERBS) and any(t.has("comma") for t in before))
        )
    return bool(closes) and not item[0].tags and after[1:2] != [] and (after[1].has("or") or after[1].word == ",")


def _starts_another(before: list[Token], token: Token, after: list[Token]) -> bool:
    """As in "use pnpm not npm" and "run the tests and never push"."""
    if not any(things.is_thing(each) or each.has("push", "force", "commit") for each in before):
        return token.has("instead") and bool(before)
    following = next((each for each in after if not each.has("filler")), Token("."))
    if token.has("instead") or (token.has("over") and any(each.has("use") for each in before)):
        return True
    if token.has("and", "or"):
        has_own = any(each.has(*POLARITIES) for each in before)
        predicate = next((each for each in after if not each.has("filler", "end", "must")), Token("."))
        is_said = not things.is_thing(before[-1]) or any(each.has("end", "from") for each in before)
        if token.has("and") and predicate.has("not", "banned") and is_said:  # "x is generated and must not be edited"
            return True
        return following.has("not", "always") or (has_own and token.has("and") and following.has("use", "run"))
    is_contrast = token.word in ("not", "never", "no", "nicht", "pas", "nunca") and things.is_thing(following)
    return is_contrast and not any(each.has("not", "end", "in") for each in before)


def _with_phrases(clause: Clause) -> Clause:
    current = clause.core
    tokens = _markers_first(clause.tokens)
    for at, token in enumerate(tokens):
        role = _role(token, tokens[at + 1 :], clause, current)
        if token.has("away") and clause.core.has("write") and not clause.core.has("not"):  # "keep x out of y"
            clause.core.tokens.append(Token("", tags=frozenset({"banned"})))
        if role:
            current = Phrase(role, [token] if token.has("commit") else [])
            clause.phrases.append(current)
            continue
        if current is not clause.core and _closes(current, token, clause):
            current = clause.core
        current.tokens.append(token)
    return clause


def _markers_first(tokens: list[Token]) -> list[Token]:
    """Chinese and Japanese put "in" and "before" after their phrase."""
    found: list[Token] = []
    start = 0  # of what a marker here would govern
    for token in tokens:
        if token.has("post"):
            if token.has(*_TIMES):
                start = next((at + 1 for at, each in enumerate(found) if each.has("close") and each.text == "time"), 0)
            close = Token("time" if token.has(*_TIMES) else "", tags=frozenset({"close"}))
            found[start:] = [token, *(each for each in found[start:] if not (each.has("close") and close.text)), close]
        else:
            found.append(token)
        if (
            token.has("post", "in", *POLARITIES)
            or (token.has(*VERBS) and not token.has("commit"))
            or token.text in "をはが"
        ):
            start = len(found)
    return found


def _role(token: Token, after: list[Token], clause: Clause, current: Phrase) -> str:
    role = next((tag for tag in (*_TIMES, *_PLACES) if token.has(tag)), "")
    following = next((each for each in after if not each.has("filler", "end")), Token("."))
    is_noun = bool(current.tokens) and not current.tokens[-1].has(*VERBS, *POLARITIES, "end")
    if role == "which" and token.word in ("that", "which") and not (is_noun and after and not after[0].has(*_PLACES)):
        return ""  # "that" is a pronoun here
    if current.role in _TIMES and role in (*_PLACES, "which"):
        return ""  # "when you change files in src/" is one phrase
    is_infinitive = following.has(*VERBS) and after[0] is following and not following.word.endswith("s")
    said = [each for each in clause.core.tokens if not each.has("filler")]
    if role in ("in", "of") and current is clause.core and said[-1:] and said[-1].has("use") and not clause.things:
        return "" if things.is_thing(following) and "paths" not in following.means else role  # "calls to x", "use of x"
    if role in ("in", "of") and is_infinitive and not following.has("message"):
        return "for" if clause.verbs or current is not clause.core else ""
    if token.word == "to" and not following.tags and not things.is_thing(following) and after[:1] == [following]:
        return "in" if things.branch(following) else "for" if clause.verbs or clause.things else ""
    return role


def _closes(phrase: Phrase, token: Token, clause: Clause) -> bool:
    said = Phrase("", [each for each in phrase.tokens if not each.has("filler")])
    if token.has("close") or (token.has(*POLARITIES) and not (phrase.role in _TIMES and clause.core.has(*POLARITIES))):
        return True
    if not said.tokens or said.tokens[-1].has("or", "and", "comma"):
        return False
    if phrase.role in _PLACES:
        return token.has("end", "fine") or (token.has(*VERBS) and not clause.verbs and phrase.role != "for")
    if clause.verbs or clause.core.has(*POLARITIES):
        return token.has("run") and not clause.verbs and phrase.role != "unless"
    # "Before committing run x", "if you change x update y"
    return token.has("run", "use") or (token.has("edit", "write") and bool(said.things) and said.has("edit"))


def _attached(clauses: list[Clause]) -> list[Clause]:
    """ "In tests," belongs to the clause after it, and ", unless I ask" to the one before."""
    found: list[Clause] = []
    waiting: list[Phrase] = []
    for at, clause in enumerate(clauses):
        is_dependent = clause.phrases and all(
            token.has("filler", "close", "and", "only") or token.is_mark for token in clause.core.tokens
        )
        continues = at + 1 < len(clauses) and clauses[at + 1].sentence == clause.sentence
        if is_dependent and clause.phrases[0].role == "which":
            clause.opener = "because"
            found.append(clause)
        elif is_dependent and (continues or not found) and (clause.opener in (".", ";", ":", "but") or waiting):
            waiting += clause.phrases
        elif is_dependent and found and not any(token.has("post") for token in clause.tokens):
            found[-1].phrases += clause.phrases
        else:
            clause.phrases[:0], waiting = waiting, []
            found.append(clause)
    return found
