"""Finding the rules in an instruction file for agents, such as CLAUDE.md."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from gitlessons.wording.compile import MAX_LENGTH, compile_rule
from gitlessons.wording.grammar.clause import VERBS, Clause, Phrase
from gitlessons.wording.grammar.clauses import clauses_of
from gitlessons.wording.grammar.paths import are_folders
from gitlessons.wording.grammar.scanning import tokens_of
from gitlessons.wording.grammar.token import first
from gitlessons.wording.lexicon import known
from gitlessons.wording.passages import Passage, passages

_LONGEST_TITLE = 200
# How Japanese ends a request, and how Chinese starts one.
_REQUEST = r"(?:ください|下さい|なさい|ましょう|こと)\W*$|^\W*[请請]"
_READ_SCRIPTS = ("LATIN", "CJK", "HIRAGANA", "KATAKANA", "FULLWIDTH", "IDEOGRAPHIC")


class Line(NamedTuple):
    number: int
    rule: str  # with the heading in front, where the line needs it
    is_rule: bool  # as far as its wording shows


def lines_in(text: str) -> Iterator[Line]:
    said = (
        passage
        for passage in passages(text)
        if not passage.is_heading or _is_rule_by_itself(passage.text)
    )
    for number, line, contexts, _ in _with_exceptions(said):
        clauses = clauses_of(tokens_of(line[:MAX_LENGTH])[:100])
        titles = [_title(context) for context in contexts if len(context) < _LONGEST_TITLE]
        rule = _in_context(line, clauses, titles)
        yield Line(number, rule, rule != line or _is_rule(line, clauses) or _may_ask(line))


def _is_rule_by_itself(heading: str) -> bool:
    """As "Never edit vendor/" is. Most headings only say what follows."""
    is_firm = re.match(r"(?i)[\W\d_]*(?:never|always|do not|don.t)(?: \S+){2}", heading)
    points_on = re.search(r"(?i):\W*$|\b(?:these|this|following)\b", heading)
    if not is_firm or points_on:
        return False
    return bool(compile_rule(heading).checks) or _meaning(_title(heading)) != "ban"


def _with_exceptions(found: Iterable[Passage]) -> list[Passage]:
    """An exception may have a bullet of its own."""
    joined: list[Passage] = []
    for passage in found:
        if joined and re.match(r"(?i)[\W_]*(?:except|exceptions?|unless|but)\b", passage.text):
            gap = ", " if passage.text[0].islower() else ". "
            joined[-1] = joined[-1]._replace(text=joined[-1].text.rstrip(".:") + gap + passage.text)
        else:
            joined.append(passage)
    return joined


def _title(context: str) -> str:
    context = context.replace("\u274c", "" if re.search(r"[^\W\d_]", context) else "Never")
    return re.sub(r"^[\W\d_]*?(?=[^\W\d_]|`)|[\s:\uff1a*_]+$", "", context).replace("**", "")


def _in_context(line: str, clauses: list[Clause], titles: list[str]) -> str:
    """Under "Never", "push to main" means the opposite.

    Under "Python", a ban on print is about Python files.
    """
    has_polarity = any(clause.core.has("not", "banned", "always", "fine") for clause in clauses[:1])
    is_recommended = False
    for title in titles:
        joined, meaning = f"{title}: {line}", _meaning(title)
        if meaning == "ban":
            return line if has_polarity or is_recommended else joined
        if meaning == "condition" and (_is_rule(line, clauses) or compile_rule(joined).checks):
            return joined
        if meaning == "place" and _changes_checks(joined, line):
            return joined
        is_recommended |= meaning == "advice"
    return line


def _changes_checks(joined: str, line: str) -> bool:
    checks = compile_rule(joined).checks
    return bool(checks) and checks != compile_rule(line).checks


@cache
def _meaning(title: str) -> str:
    """What a heading does to the lines below it, if anything."""
    tokens = tokens_of(title)
    said, clauses = Phrase(tokens), clauses_of(tokens)
    forbids = any(clause.forbids and not clause.core.loose for clause in clauses)
    if forbids and not (said.has("and", "or") and said.has("use")):  # "Dos and don'ts" is both
        return "ban"
    if said.has("permission") and not said.loose:
        return "ban"
    if any(clause.of("before", "after", "when") for clause in clauses):
        return "condition"
    if said.has("fine", "must", "use", "forget") or any(
        token.word in known("advice") for token in tokens
    ):
        return "advice"
    is_kind = any("paths" in token.means for token in tokens) or said.languages
    is_place = (
        is_kind
        or (said.paths and are_folders(said.paths))
        or said.has("message", "commit", "reply", "branch")
    )
    return "place" if is_place else ""


def _is_rule(line: str, clauses: list[Clause]) -> bool:
    """It forbids, requires or gives an order, where other lines describe."""
    names_first = bool(clauses) and bool(clauses[0].things)  # "`make dev`: start the server"
    commands = (
        clause
        for clause in clauses
        if clause.opener == "." or (clause.opener in (":", ";") and not names_first)
    )
    return (
        any(map(_is_order, commands))
        or any(map(_is_firm, clauses))
        or bool(compile_rule(line).checks)
    )


def _may_ask(line: str) -> bool:
    """In a script that the grammar does not read, a rule cannot be told from a description.

    So the person is asked.
    """
    if line.isascii():
        return False
    scripts = (unicodedata.name(letter, "LATIN") for letter in line if letter.isalpha())
    unread_letters = sum(not name.startswith(_READ_SCRIPTS) for name in scripts)
    return unread_letters > 3 or bool(re.search(_REQUEST, line))


def _is_order(clause: Clause) -> bool:
    start = first([token for token in clause.tokens if not token.is_mark])
    is_verb = start.has(*VERBS) and not start.is_inflected
    return len(clause.tokens) > 1 and (
        is_verb or start.word in known("orders") or start.has("not", "must", "only")
    )


def _is_firm(clause: Clause) -> bool:
    """In Chinese, Japanese and German the word that forbids may stand anywhere."""
    is_english = all(
        token.text.isascii() and token.word not in ("nicht", "nie", "niemals")
        for token in clause.tokens
    )
    says_must = any(token.word.startswith(("must", "should", "may not")) for token in clause.tokens)
    return (
        says_must
        or clause.core.has("banned")
        or (not is_english and clause.core.has("not", "must"))
    )
