"""The things that a rule's words order to be used, as the grammar reads them."""

import shlex
from collections.abc import Iterator

from gitlessons.comparing.advice import in_place
from gitlessons.comparing.order_words import ORDERS
from gitlessons.kinds.shared.words import file_in
from gitlessons.model.content import Example
from gitlessons.wording.compile import clauses_in
from gitlessons.wording.grammar.advice import advice_in
from gitlessons.wording.grammar.clause import Clause
from gitlessons.wording.grammar.commands import commands_in, is_only_flags
from gitlessons.wording.grammar.things import tools

_CONDITIONAL = ("fine", "hedge", "unless", "when")


def uses_in(text: str, scope: list[str]) -> Iterator[tuple[str, Example]]:
    for clause in filter(_is_order, advice_in(clauses_in(text))):
        yield from _uses(clause, clause.paths or scope)


def _is_order(clause: Clause) -> bool:
    """Only "use X", "run X" and "X only".

    The words "use the npm registry" and "if you run npm" recommend no program.
    """
    return clause.core.has(*ORDERS) and not clause.core.loose and not clause.has(*_CONDITIONAL)


def _uses(clause: Clause, patterns: list[str]) -> Iterator[tuple[str, Example]]:
    spelled = [token for token in clause.core.things if token.is_spelled]
    for argv in commands_in(spelled):
        is_push_flag = is_only_flags(argv) and "--force-with-lease" in argv
        words = ["git", "push", *argv] if is_push_flag else argv
        yield shlex.join(argv), in_place(shlex.join(words), patterns)
    for token in spelled:
        for name in tools(token):
            yield name, {"tool": name}
        yield token.text, {"write": file_in((patterns or ["src/"])[0]), "content": token.text}
