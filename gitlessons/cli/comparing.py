"""The compare command."""

import codecs
import json
import sys

import click

from gitlessons.cli.terminal import say, show
from gitlessons.comparing.pairs import Pair, compare_pairs
from gitlessons.llm import models
from gitlessons.model.errors import CannotCheckError, LessonsError
from gitlessons.repo.git import Git, open_clone
from gitlessons.state.clone import Clone
from gitlessons.wording.compile import MAX_LENGTH

_FORM = 'give one object to a line, in UTF-8: {"active": "never use npm", "new": "use npm, not pnpm"}'


@click.command("compare")
@click.option("--stdin", "from_stdin", is_flag=True, help='Read JSON Lines: {"active": RULE, "new": RULE}.')
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def compare_(from_stdin: bool) -> None:
    """Say how new rules stand to active ones.

    Prints {"relation": ...} for each pair, in order: conflicts, updates, repeats, compatible or unclear. What the
    rules' checks do not settle goes to the model in git config lessons.model.
    """
    if not from_stdin:
        raise click.UsageError("give --stdin, and the pairs on standard input")
    lines = sys.stdin.buffer.read().removeprefix(codecs.BOM_UTF8).split(b"\n") if sys.stdin else []
    pairs = [_pair(line, number) for number, line in enumerate(lines, 1) if line.strip()]
    kinds, problems = compare_pairs(pairs, Git(".").setting(models.SETTING), _clone())
    say(*(f"note: what could not be compared is given as unclear: {problem}" for problem in problems))
    show(*(json.dumps({"relation": kind}) for kind in kinds))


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
            raise LessonsError(f"line {number}: `{field}` is longer than {MAX_LENGTH} characters", "shorten the rule")
    # JSON can spell half of a surrogate pair, which no tokenizer takes.
    return Pair(*(given[field].encode(errors="replace").decode() for field in Pair._fields))


def _clone() -> Clone | None:
    try:
        return open_clone()
    except CannotCheckError:
        return None
