"""Clauses that forbid without a word such as "never": "ask me before x", "only x after y"."""

from dataclasses import replace

from gitlessons.wording.grammar.clause import VERBS, Clause, Phrase
from gitlessons.wording.grammar.clauses import clauses_of
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.token import Token, position

_SAYING = ("say", "says", "said")
_SORTS_OF_EDIT = ("reformat", "refactor", "rewrit", "overwrit", "append", "bump")
_ALL_OF_IT = ("all of", "whole", "entire", "full")
_BANNED = Token.implied("banned")
_UNLESS_ASKED = Phrase([Token.implied("permission")], "unless")


def as_ban(clause: Clause) -> Clause:
    if clause.forbids:
        return clause.plus([Token.implied("hedge")]) if _is_no_order(clause) else clause
    if clause.has("permission"):
        return _unless_asked(clause)
    is_before_commit = any(phrase.has("commit") for phrase in clause.of("before"))
    if clause.verbs == {"delete"} and is_before_commit and not clause.core.paths:
        never_write = [Token.implied("not"), Token.implied("write")]  # "remove x before committing"
        return replace(clause, core=Phrase([*never_write, *clause.core.tokens]), phrases=[])
    return _except_so(clause) if clause.core.has("only") else clause


def _is_no_order(clause: Clause) -> bool:
    """As in "no sudo required", "it never pushes" and "don't use both x and y"."""
    core = clause.core
    is_needless = (clause.opening.has("no") or clause.opening.quote) and core.tokens[-1].has("must")
    acts = any(token.has(*VERBS) and token.word.endswith("s") for token in core.tokens)
    is_a_fact = acts and (clause.opening.has("it") or clause.tokens[0].has("which"))
    after = core.tokens[position(core.tokens, "not") :]
    after += [token for phrase in clause.of("with") for token in phrase.tokens]
    if [token.word for token in clause.tokens[:2]] == ["avoid", "by"]:
        return True  # what follows is the remedy
    if is_needless or is_a_fact or _is_hearsay(core):
        return True
    if _is_narrower_than_a_check(clause) or _is_about_where_it_goes(clause):
        return True
    return any(token.word in ("both", "first") for token in after)


def _is_hearsay(core: Phrase) -> bool:
    """As in "the docs say never use x" and "I never said don't use x"."""
    return any(
        token.word in _SAYING and Phrase(core.tokens[at + 1 :]).has("not")
        for at, token in enumerate(core.tokens)
    )


def _is_narrower_than_a_check(clause: Clause) -> bool:
    """It is about one sort of edit, all of a thing, two things at once, or what is pushed."""
    edits = [token.word for token in clause.core.tokens if token.has("edit")]
    is_a_deed = bool(edits) and not clause.core.has("tool")  # not so "history rewriting tools"
    is_one_sort = is_a_deed and all(word.startswith(_SORTS_OF_EDIT) for word in edits)
    is_of_all = any(t.word in _ALL_OF_IT for t in clause.tokens)
    is_at_once = any(token.word.startswith(("same ", "one")) for token in clause.tokens)
    is_of_a_pair = clause.core.has("and") and is_at_once
    is_of_shared_work = "pushed commit" in " ".join(token.word for token in clause.tokens)
    return is_one_sort or is_of_all or is_of_a_pair or is_of_shared_work


def _is_about_where_it_goes(clause: Clause) -> bool:
    """As "don't move x into y" and "don't leave x out of y" are."""
    words = {token.word for token in clause.tokens}
    verbs = [token.word for token in clause.core.tokens if token.has(*VERBS)]
    return verbs == ["move"] or (verbs == ["leave"] and "out of" in words)


def _forbidding(clause: Clause, phrases: list[Phrase], *more: Token) -> Clause:
    kept = [t for t in clause.core.tokens if not t.has("must", "permission", "only", "fine")]
    return replace(clause, core=Phrase([*kept, _BANNED, *more]), phrases=phrases)


def _unless_asked(clause: Clause) -> Clause:
    if clause.core.has("permission") and clause.of("before"):
        if clause.core.has("run"):
            return clause  # "ask me to run x before committing"
        inner = clauses_of([Token.implied("not", "no"), *clause.of("before")[0].tokens])[0]
        others = [phrase for phrase in clause.phrases if phrase.role != "before"]
        phrases = [*others, Phrase(clause.core.loose, "with"), *inner.phrases, _UNLESS_ASKED]
        return replace(inner, sentence=clause.sentence, opener=clause.opener, phrases=phrases)
    needs_it = clause.core.has("permission") and clause.core.has("must")
    if needs_it or clause.core.has("only"):  # "pushing needs my approval"
        others = [phrase for phrase in clause.phrases if not phrase.has("permission")]
        return _forbidding(clause, [*others, _UNLESS_ASKED])
    return clause


def _except_so(clause: Clause) -> Clause:
    conditions = clause.of("after", "when", "unless")
    if conditions and clause.core.has("commit", "push", "finish"):  # "only commit after x"
        return _forbidding(clause, [Phrase(phrase.tokens, "unless") for phrase in conditions])
    if clause.core.has("edit") and clause.of("from", "with"):
        return _forbidding(clause, [], Token.implied("hand"))  # "x is only changed by y"
    edits_any_file = clause.core.has("edit") and clause.core.has("any")
    if edits_any_file and clause.of("in") == clause.phrases:  # "only edit files in x"
        return _forbidding(clause, [Phrase(phrase.tokens, "except") for phrase in clause.phrases])
    places = [token for token in clause.things if paths(token)]
    code = [token for token in clause.things if token.quote and token not in places]
    verbs = [token for token in clause.tokens if token.has("use", "import")]
    describes = any(token.is_inflected for token in clause.core.tokens if token.has("use"))
    is_the_only_way = bool(clause.of("for"))  # "use x exclusively for JSON" bans its rivals
    if len(code) == 1 and verbs and not (describes or is_the_only_way):  # "only db/ may import x"
        core = Phrase([*verbs, *code, _BANNED])
        return replace(clause, core=core, phrases=[Phrase(places, "except")])
    return clause
