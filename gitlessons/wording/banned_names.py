"""Names in code that a line rules out, perhaps for one use only.

The words cannot show whether a name has other uses that are fine. The repository's files can.
"""

import re

from gitlessons.wording import headings
from gitlessons.wording.compile import Compiled, compile_rule
from gitlessons.wording.grammar.reach import banned_texts
from gitlessons.wording.parts import parts_of, takes_back, undressed
from gitlessons.wording.passages import Context

# With a dot, an underscore or a capital inside it, a name is no word and no program.
_NAME = r"`@?[A-Za-z][A-Za-z0-9]*(?:(?:\.|::|_|(?-i:(?<=[a-z])[A-Z]))[A-Za-z0-9]+)+(?:\(\))?`"
_NAMES = rf"{_NAME}(?:(?:,? (?:or|and) |, ){_NAME})*"
_OUTRIGHT = r"(?:we )?(?:never|do not|don't) (?:use|call)"
_IN_CONTRAST = (
    r"(?:.* we |[\w ]+: )?(?:always )?use .*`.*(?: instead of| rather than|, not|, never)"
)
_IDLE_END = (
    r"(?: helper)?(?: directly| everywhere| for better [\w ]+|,? in new (?:or \w+ )?code)?"
    r"(?:, use .*)?"
)
_BAN = rf"(?i)(?:{_OUTRIGHT}|{_IN_CONTRAST}) ({_NAMES}){_IDLE_END}"
_CONDITION = r"(?i)\b(?:if|when|where|while|inside|tools?|test\w*|examples?|prefer\w*)\b"


def banned_names(text: str, over: list[Context]) -> Compiled:
    """The check that holds if the repository does without those names."""
    parts = parts_of(undressed(text))
    bans = [found for part in parts if (found := re.fullmatch(_BAN, part))]
    if len(bans) != 1 or not all(map(_is_of_all_code, over)):
        return Compiled([])
    if any(takes_back(part) or re.search(_CONDITION, part) for part in parts):
        return Compiled([])
    names = [name.removesuffix("()") for name in bans[0][1].split("`")[1::2]]
    is_named_again = any(text.count(name) > 1 for name in names)
    compiled = compile_rule(f"never use {bans[0][1]}")
    is_of_code = all(map(banned_texts, compiled.checks)) and "`typing." not in bans[0][1]
    return compiled if is_of_code and not is_named_again else Compiled([])


def _is_of_all_code(context: Context) -> bool:
    is_part = headings.names_a_part(context) or re.search(_CONDITION, context.text)
    return not (is_part or headings.sets_a_condition(context) or headings.forbids(context))
