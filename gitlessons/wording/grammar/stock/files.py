"""As in "never commit secrets" and "don't edit generated files"."""

import re

from gitlessons.wording import lexicon
from gitlessons.wording.grammar.clause import Checks
from gitlessons.wording.grammar.paths import of_tests, paths
from gitlessons.wording.grammar.stock.shapes import NAME, Shape, listed

_KEYS = r"(?:api|private) keys"
_SECRET = rf"(?:(?:real|api|access) )?(?:secrets|credentials|tokens|passwords)|{_KEYS}"
_ITEMS = listed(rf"{_SECRET}|{NAME}(?: files?)?")
_SECRETS = rf"NOT commit(?:ting)? (?=.*(?:{_SECRET})){_ITEMS}(?: (?:to|into)(?: version control)?)?"
_EDIT = listed("edit|modify|hand-edit")
_GENERATED = (
    rf"NOT (?:manually )?{_EDIT} (?:auto-?)?generated (?:files|code)(?: manually| by hand)?"
)


def read(shape: Shape) -> Checks:
    if re.fullmatch(_GENERATED, shape.line):
        return [
            {"path": {"write": lexicon.listed("generated_files"), "generated": True}},
            {"path": {"write": ["*"], "generated": True, "marked": True}},
        ]
    if not re.fullmatch(_SECRETS, shape.line):
        return []
    named = [paths(token) for token in shape.named(shape.line)]
    if not all(named):
        return []
    files = [path for each in named for path in each] + lexicon.listed("local_secret_files")
    # A key has to be written somewhere, and tests and manuals have made-up ones.
    homes = [*lexicon.listed("secret_files"), "*.local.*", *of_tests(), *lexicon.listed("prose")]
    return [
        {"path": {"commit": list(dict.fromkeys(files)), "except": lexicon.listed("env_templates")}},
        {"text": {"matches": lexicon.listed("secret_shapes"), "except": homes}},
    ]
