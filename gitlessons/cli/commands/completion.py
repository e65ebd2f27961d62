"""git lessons completion"""

import click

from gitlessons.files.resources import resource

_SCRIPTS = {
    "bash": "share/bash-completion/completions/git-lessons",
    "zsh": "share/zsh/site-functions/_git-lessons",
    "fish": "share/fish/vendor_completions.d/git-lessons.fish",
}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_SCRIPTS)))
def command(shell: str) -> None:
    """Print the completion script for bash, zsh or fish."""
    click.echo(resource(_SCRIPTS[shell]), nl=False)
