"""Names in code that a line rules out, perhaps for one use only.

The words cannot show whether a name has other uses that are fine. The repository's files can.
"""

import re

from gitlessons.wording import headings
from gitlessons.wording.compile import Compiled, compile_rule
from gitlessons.wording.frequent.unread import AND, NEVER, names_in, spelled
from gitlessons.wording.grammar.reach import banned_texts
from gitlessons.wording.parts import parts_of, takes_back, undressed
from gitlessons.wording.passages import Context

# With a dot, an underscore or a capital inside it, a name is no word and no program.
_QUALIFIED = r"[A-Za-z][A-Za-z0-9]*(?:(?:\.|::|_|(?-i:(?<=[a-z])[A-Z]))[A-Za-z0-9]+)+(?:\(\))?"
_DECORATOR = r"@[A-Za-z][\w.]+|#\[[\w:]+\((?:\w+\)|\.\.\.\))\]"
_NAME = rf"`(?:{_QUALIFIED}|{_DECORATOR}|\w+!(?:\(\))?|__\w+)`"
_NAMES = rf"{_NAME}(?:{AND}{_NAME})*"
_OUTRIGHT = rf"{NEVER}(?: manually)? (?:us|call|add|introduc|writ)(?:e|ing)?(?: an?| the)?|no"
_IN_CONTRAST = (
    r"(?:.* we |[\w ]+: )?(?:always )?(?:use|prefer) .*`.*"
    r"(?: instead of| rather than|[,`] not|,? \(?never|` over)"
)
_KIND = r"(?: (?:new|raw|bare|plain|direct|deprecated))?"
_IDLE_END = (
    r"\)?(?: (?:helper|calls?|annotations?|attributes?|decorators?|patterns))?"
    r"(?: directly| everywhere| anywhere| for better [\w ]+|,? in new (?:or \w+ )?code)?"
    r"(?P<tests> in (?:unit )?tests)?(?:, (?:use|propagate) .*)?"
)
_BAN = rf"(?i)(?:{_OUTRIGHT}|{_IN_CONTRAST}){_KIND} (?P<names>{_NAMES}){_IDLE_END}"
_CONDITION = r"(?i)\b(?:if|when|where|while|inside|tools?|examples?)\b"
_TESTS = r"(?i)\btest"


def banned_names(text: str, over: list[Context]) -> Compiled:
    """The check that holds if the repository does without those names."""
    parts = parts_of(undressed(text))
    bans = [found for part in parts if (found := re.fullmatch(_BAN, part))]
    if len(bans) != 1 or not all(map(_is_of_all_code, over)):
        return Compiled([])
    if any(takes_back(part) or re.search(_CONDITION, part) for part in parts):
        return Compiled([])
    names = [name.replace("...)]", "") for name in names_in(bans[0]["names"])]
    if any(_is_recommended(name, text) or name.startswith("typing.") for name in names):
        return Compiled([])
    is_of_tests = bans[0]["tests"] or any(re.search(_TESTS, each.text) for each in over)
    if not is_of_tests and re.search(_TESTS, re.sub(r"`[^`]*`", "", text)):
        return Compiled([])
    never = "avoid" if re.search(r"(?i)\b(?:avoid|prefer)", text) else "never use"
    compiled = compile_rule(f"{never} {spelled(names)}" + (" in tests" if is_of_tests else ""))
    return compiled if all(map(banned_texts, compiled.checks)) else Compiled([])


def _is_recommended(name: str, text: str) -> bool:
    """As `time.Now` is in "use `my.time.Now`", where a search for it would find both."""
    return len(re.findall(rf"(?<!\w){re.escape(name.removesuffix('()'))}(?!\w)", text)) > 1


def _is_of_all_code(context: Context) -> bool:
    """Or of all tests."""
    return not (headings.names_a_part(context) or headings.sets_a_condition(context))
