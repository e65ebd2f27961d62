"""git lessons manual"""

import click

from gitlessons.cli import manual


@click.command("manual")
@click.option("--markdown", is_flag=True, help="As Markdown.")
@click.pass_context
def command(context: click.Context, markdown: bool) -> None:
    """Print the manual page, to save as ~/.local/share/man/man1/git-lessons.1."""
    write = manual.markdown if markdown else manual.roff
    click.echo(write(context.find_root()), nl=False)
