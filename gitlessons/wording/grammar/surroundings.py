"""Whether the clauses that were not read leave a reading as it is.

Each must be a title, a reason or advice. Whatever may narrow the rule makes it a reminder.
"""

from itertools import chain, pairwise, takewhile

from gitlessons.wording.grammar.accounting import Account, tells
from gitlessons.wording.grammar.clause import PURPOSES, TIMES, Clause, Phrase
from gitlessons.wording.grammar.commands import commands
from gitlessons.wording.grammar.exemptions import exempts
from gitlessons.wording.grammar.paths import paths
from gitlessons.wording.grammar.splitting import ARROW
from gitlessons.wording.grammar.things import is_thing
from gitlessons.wording.grammar.token import Token
from gitlessons.wording.lexicon import known

_AFTER_LABEL = (":", "|", "--", ARROW)
_NEW_THOUGHT = (".", ";", "but")
_STATING = ("is", "are", "has", "have")
_OFFERING = ("use", "run", "write", "say", "import", "edit")


def is_led_into(account: Account, clauses: list[Clause]) -> bool:
    """Whether what comes before a reading sets it no scope that it has lost."""
    at = _end_of(account, clauses)
    fronted = [phrase for clause in clauses[:at] for phrase in clause.fronted]
    return (
        all(_is_kept(phrase, account) for phrase in fronted)
        and _has_only_titles(clauses[: at + 1], account)
        and all(_is_alternative(clause, clauses[at], account) for clause in _leaned_on(clauses, at))
    )


def _is_kept(phrase: Phrase, account: Account) -> bool:
    if phrase.is_general:
        return True
    is_own = any(phrase in clause.phrases for clause in account.reading.clauses)
    is_place = phrase.role not in TIMES and any(map(tells, phrase.tokens))
    return is_own or (is_place and account.covers(phrase.tokens))


def _has_only_titles(clauses: list[Clause], account: Account) -> bool:
    """As "Git:" is. "Hotfixes:" says when the rule holds."""
    for label, following in pairwise(clauses):
        if not _is_label(label, following):
            continue
        words = [token for token in label.tokens if not _is_title(token)]
        if not account.covers(words):
            return False
        if any(token.quote for token in words):
            break  # it is what the rule is about, and other labels describe it
    return True


def _is_title(token: Token) -> bool:
    """A command in a table's row is what to run in place of the banned one."""
    is_plain = token.word in known("titles") or token.word.isdigit()
    return is_plain or (not token.has("typed") and bool(commands(token)))


def _is_label(clause: Clause, following: Clause) -> bool:
    is_sentence = clause.forbids or clause.core.has("end", "must") or _is_talk(clause)
    return following.opener in _AFTER_LABEL and not is_sentence


def _is_talk(clause: Clause) -> bool:
    """As "no," and "I told you before:" are."""
    is_personal = any(token.word in known("talk") for token in clause.core.tokens)
    return not clause.things and (is_personal or not any(map(tells, clause.tokens)))


def _leaned_on(clauses: list[Clause], at: int) -> list[Clause]:
    """A ban with no verb, as in "use x for y, not z", holds only as far as its other half."""
    clause = clauses[at]
    if clause.verbs and not clause.core.has("instead"):
        return []
    if not clause.core.has("not") or not clause.things:
        return []
    if clause.opener in (*_NEW_THOUGHT, ":") and clause.core.has("instead"):
        return clauses[at + 1 : at + 2]
    start = max((n for n in range(at + 1) if _starts_a_thought(clauses[n])), default=0)
    pairs = pairwise(clauses[start : at + 1])
    return [each for each, after in pairs if not _is_label(each, after) and not _is_talk(each)]


def _starts_a_thought(clause: Clause) -> bool:
    is_offer = clause.opening.has("use")
    return is_offer or clause.opener in _NEW_THOUGHT


def _is_alternative(clause: Clause, ban: Clause, account: Account) -> bool:
    """It offers something in place of what is banned, and for all of its uses."""
    if ban.opener == "(" and ban.tokens[0].word == "no":
        return False  # "`make test` (no Docker)" describes
    if clause.core.loose and clause.of("with"):
        return False  # "add finalizers through x" is about finalizers
    is_of_names = clause.core.has("import")
    limits = (p for p in clause.phrases if is_of_names or p.role not in ("with", "from", "of"))
    return _offers(clause) and all(_is_kept(phrase, account) for phrase in limits)


def _offers(clause: Clause) -> bool:
    if clause.opening.has(*_OFFERING) or clause.core.has("fine"):
        return True
    is_statement = is_thing(clause.opening) and any(
        token.word in _STATING or (token.has(*_OFFERING) and token.is_inflected)
        for token in clause.core.tokens
    )
    has_subject = clause.opening.has("noun", "file") or "paths" in clause.opening.means
    return bool(clause.things) and not (clause.core.loose or is_statement or has_subject)


def is_limited(account: Account, clauses: list[Clause], read: list[Clause]) -> bool:
    """Whether a clause that was not read may take back some of a reading."""
    end = _end_of(account, clauses)
    offered = [_leaned_on(clauses, at) for at in range(len(clauses))]
    read = [*read, *chain.from_iterable(offered)]
    later = clauses[end + 1 :]
    rest = list(takewhile(lambda each: each not in read and each.opener in (",", "("), later))
    has_condition = any(each.of(*TIMES) for each in rest)
    if rest and _goes_on(rest) and (has_condition or not all(map(account.covers_clause, rest))):
        return True
    earlier = [each for each in clauses[:end] if each.has("fine", "hedge") or each.of("except")]
    unread = (clause for clause in (*earlier, *later) if clause not in read)
    return any(_takes_back(clause, account) for clause in unread)


def _end_of(account: Account, clauses: list[Clause]) -> int:
    return next(at for at, clause in enumerate(clauses) if clause is account.reading.clauses[-1])


def _goes_on(rest: list[Clause]) -> bool:
    """They are more of a list, or a remark such as "(backend)", and not a reason or advice."""
    clause = rest[0]
    if clause.forbids:
        return clause.tokens[0].word == "not"
    if clause.is_order or clause.has("it", "end", "fine"):
        return False
    starts = Phrase([*clause.tokens[:3], *(each.tokens[0] for each in rest)])
    is_fragment = is_thing(clause.tokens[0]) or len(clause.tokens) < 3
    return starts.has("or") or (is_fragment and not clause.verbs)


def _takes_back(clause: Clause, account: Account) -> bool:
    if clause.forbids and clause.verbs:
        return False  # its conditions are its own
    afterthoughts = [phrase for phrase in clause.set_off if phrase not in clause.fronted]
    if clause.of("except") or not all(_is_kept(phrase, account) for phrase in afterthoughts):
        return True
    if clause.opener == "because":
        return False
    if _permits(clause, account):
        return not _permits_something_else(clause, account)
    if exempts(clause, account):
        return True
    conditions = clause.of("when", "unless")
    if any(each in clause.fronted and not any(map(tells, each.tokens)) for each in conditions):
        return True  # "If you must, ..."
    is_qualified = clause.opener == "yet" or clause.has("hedge", "only") or bool(conditions)
    is_skipped = clause.opening.has("skip") and not clause.opening.is_inflected
    return (is_qualified or is_skipped) and not _has_its_own_matter(clause, account)


def _permits(clause: Clause, account: Account) -> bool:
    """Not so "it can hang"."""
    is_modal = any(token.has("can") for token in clause.core.tokens)
    is_a_deed = clause.verbs or clause.core.has("skip") or any(map(account.shows, clause.things))
    return clause.core.has("fine") and bool(is_a_deed or not is_modal)


def _has_its_own_matter(clause: Clause, account: Account) -> bool:
    """Then its conditions are about that, as in "if a hook fails, fix the code"."""
    core = clause.core
    if any(token.word in ("this", "that", "rule") for token in core.tokens[:2]):
        return False
    if clause.opening.has("it", "end"):  # "it hangs when run twice"
        return bool(core.loose or core.has("generated")) and not clause.of(*PURPOSES)
    if core.has("it", "skip") or any(map(account.shows, core.things)):
        return bool(core.loose) and not core.has("use", "run", "skip")
    if core.has("only") and not clause.verbs:  # "never npm, only pnpm"
        return any(token.is_spelled for token in core.things)
    return any(map(tells, core.tokens))


def _permits_something_else(clause: Clause, account: Account) -> bool:
    """What it names is let through by the checks; see advice.narrowed."""
    checks = account.reading.checks
    if clause.verbs == {"read"}:
        return not any("read" in check.get("path", {}) for check in checks)
    is_about_paths = all("path" in check for check in checks)
    named = [token for token in clause.with_core("with").things if token.is_spelled]
    if any(is_about_paths == bool(paths(token)) for token in named) and not clause.core.has("it"):
        return True
    return bool(clause.things) and account.covers(clause.tokens)
