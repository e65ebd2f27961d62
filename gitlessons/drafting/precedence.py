"""Whose check a rule gets: the grammar's or the model's. Every command goes by this."""

from gitlessons.drafting.questions import Reading
from gitlessons.kinds.table import checks_in
from gitlessons.model.content import CheckEntry
from gitlessons.wording.grammar.reach import is_about_secrets


def is_settled_by_grammar(checks: list[CheckEntry], has_context: bool = False) -> bool:
    """Then the model is not asked, so a plain rule costs no wait and no quota.

    A heading or a scope may limit the words. And `text` cannot tell code from a comment, or a name
    from a part of one, as a model's `code` check can. But a secret stays one under any heading, and
    no model is told the shapes of keys.
    """
    if any(map(is_about_secrets, checks)):
        return True
    is_rough = any(check.is_blind_to_syntax for check in checks_in(checks))
    return bool(checks) and not has_context and not is_rough


def overrules_grammar(reading: Reading) -> bool:
    """A verified answer does, even if it is that the rule should have no check."""
    return reading.is_answered and not reading.problem and not reading.is_left_to_grammar
