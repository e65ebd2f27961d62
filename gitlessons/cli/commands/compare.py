"""git lessons compare"""

import json
import sys

import click

from gitlessons.cli.terminal import say, show
from gitlessons.comparing.pair_lines import read_pairs
from gitlessons.comparing.pairs import compare_pairs
from gitlessons.llm import models
from gitlessons.model.errors import CannotCheckError
from gitlessons.repo.git import Git, open_clone
from gitlessons.state.clone import Clone


@click.command("compare")
@click.option(
    "--stdin", "from_stdin", is_flag=True, help='Read JSON Lines: {"active": RULE, "new": RULE}.'
)
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def command(from_stdin: bool) -> None:
    """Say how new rules stand to active ones.

    Prints {"relation": ...} for each pair, in order: conflicts, updates, repeats, compatible or
    unclear. What the rules' checks do not settle goes to the model in git config lessons.model.
    """
    if not from_stdin:
        raise click.UsageError("give --stdin, and the pairs on standard input")
    pairs = read_pairs(sys.stdin.buffer.read() if sys.stdin else b"")
    kinds, problems = compare_pairs(pairs, Git(".").setting(models.SETTING), _clone())
    for problem in problems:
        say(f"note: what could not be compared is given as unclear: {problem}")
    show(*(json.dumps({"relation": kind}) for kind in kinds))


def _clone() -> Clone | None:
    try:
        return open_clone()
    except CannotCheckError:
        return None
