"""The manual page and shell completion."""

from collections.abc import Iterator
from contextlib import suppress

import click
from click.shell_completion import ShellComplete

from gitlessons.cli import manual as pages
from gitlessons.cli.selection import current_clone, select_global
from gitlessons.cli.terminal import show
from gitlessons.decisions.workspace import Workspace
from gitlessons.files.resources import resource
from gitlessons.model.errors import LessonsError

_SCRIPTS = {
    "bash": "share/bash-completion/completions/git-lessons",
    "zsh": "share/zsh/site-functions/_git-lessons",
    "fish": "share/fish/vendor_completions.d/git-lessons.fish",
}


@click.command()
@click.option("--markdown", is_flag=True, help="As Markdown.")
@click.pass_context
def manual(context: click.Context, markdown: bool) -> None:
    """Print the manual page, to save as ~/.local/share/man/man1/git-lessons.1."""
    click.echo((pages.markdown if markdown else pages.roff)(context.find_root()), nl=False)


@click.command()
@click.argument("shell", type=click.Choice(list(_SCRIPTS)))
def completion(shell: str) -> None:
    """Print the completion script for bash, zsh or fish."""
    click.echo(resource(_SCRIPTS[shell]), nl=False)


@click.command(hidden=True)
@click.argument("words", nargs=-1, required=True)
@click.pass_context
def complete(context: click.Context, words: tuple[str, ...]) -> None:
    """Run by the completion scripts. The last word is the unfinished one."""
    *typed, unfinished = words
    root = context.find_root()
    offered = ShellComplete(root.command, {}, "git-lessons", "").get_completions(typed, unfinished)
    if found := [item.value for item in offered if item.type == "plain"]:
        show(*found)
    elif not unfinished.startswith("-") and _takes_a_lesson(root, typed):
        show(*sorted({name for name in _names("--global" in typed, bool(unfinished)) if name.startswith(unfinished)}))


def _takes_a_lesson(root: click.Context, typed: list[str]) -> bool:
    command = root.command
    for word in (word for word in typed if not word.startswith("-")):
        command = (isinstance(command, click.Group) and command.get_command(root, word)) or command
    return any(parameter.name in ("reference", "references") for parameter in command.params)


def _names(is_global: bool, with_ids: bool) -> Iterator[str]:
    if is_global:
        select_global()
    with suppress(LessonsError):
        for item in Workspace(current_clone()).items:
            yield from (item.name, item.id) if with_ids else (item.name,)
