"""git lessons complete"""

from collections.abc import Iterator
from contextlib import suppress

import click
from click.shell_completion import ShellComplete

from gitlessons.cli.selection import current_clone, select_global
from gitlessons.cli.terminal import show
from gitlessons.model.errors import LessonsError


@click.command("complete", hidden=True)
@click.argument("words", nargs=-1, required=True)
@click.pass_context
def command(context: click.Context, words: tuple[str, ...]) -> None:
    """Run by the completion scripts. The last word is the unfinished one."""
    *typed, unfinished = words
    root = context.find_root()
    offered = ShellComplete(root.command, {}, "git-lessons", "").get_completions(typed, unfinished)
    if found := [item.value for item in offered if item.type == "plain"]:
        show(*found)
    elif not unfinished.startswith("-") and _takes_a_lesson(root, typed):
        names = _names("--global" in typed, with_ids=bool(unfinished))
        show(*sorted({name for name in names if name.startswith(unfinished)}))


def _takes_a_lesson(root: click.Context, typed: list[str]) -> bool:
    named = root.command
    for word in typed:
        if isinstance(named, click.Group) and not word.startswith("-"):
            named = named.get_command(root, word) or named
    return any(parameter.name in ("reference", "references") for parameter in named.params)


def _names(is_global: bool, with_ids: bool) -> Iterator[str]:
    from gitlessons.decisions.workspace import Workspace  # a command's name needs none

    if is_global:
        select_global()
    with suppress(LessonsError):
        for item in Workspace(current_clone()).items:
            yield from (item.name, item.id) if with_ids else (item.name,)
