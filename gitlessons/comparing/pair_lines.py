"""Reading pairs of rules from JSON Lines."""

import codecs
import json

from gitlessons.comparing.pairs import Pair
from gitlessons.model.errors import LessonsError
from gitlessons.wording.compile import MAX_LENGTH

_FORM = (
    'give one object to a line, in UTF-8: {"active": "never use npm", "new": "use npm, not pnpm"}'
)


def read_pairs(content: bytes) -> list[Pair]:
    lines = content.removeprefix(codecs.BOM_UTF8).split(b"\n")
    return [_pair(line, number) for number, line in enumerate(lines, 1) if line.strip()]


def _pair(line: bytes, number: int) -> Pair:
    try:
        given = json.loads(line.decode())
    except (ValueError, RecursionError) as error:
        raise LessonsError(f"line {number} is not JSON", _FORM) from error
    for field in Pair._fields:
        rule = given.get(field) if isinstance(given, dict) else None
        if not isinstance(rule, str) or not rule.strip():
            raise LessonsError(f"line {number} has no text for `{field}`", _FORM)
        if len(rule) > MAX_LENGTH:
            raise LessonsError(
                f"line {number}: `{field}` is longer than {MAX_LENGTH} characters",
                "shorten the rule",
            )
    # JSON can spell half of a surrogate pair, which no tokenizer takes.
    return Pair(*(given[field].encode(errors="replace").decode() for field in Pair._fields))
