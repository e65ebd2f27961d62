"""git lessons web"""

import os
from pathlib import Path

import click

from gitlessons.cli.lookup import personal_workspace, readable_workspace
from gitlessons.cli.terminal import open_workspace, say, show
from gitlessons.page.contents import Shown
from gitlessons.page.files import write_own, write_shared
from gitlessons.page.render import render
from gitlessons.page.sharing import for_sharing


@click.command("web")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False),
    metavar="FILE",
    help="Write a page for sharing.",
)
@click.option(
    "--with-runs",
    is_flag=True,
    help="With --output, show the last run of each case, as after a test in CI.",
)
@click.option(
    "--with-private", is_flag=True, help="With --output, add all that only this clone has."
)
@click.option(
    "--open/--no-open",
    "opens",
    default=None,
    help="Open it in the browser; the default without --output.",
)
def command(output: str | None, with_runs: bool, with_private: bool, opens: bool | None) -> None:
    """Write the lessons as one self-contained page, and open it.

    A page for sharing leaves out private proposals, lessons kept in chat, and all else that only
    this clone has. It never has your personal lessons.
    """
    if output is None:
        workspace = readable_workspace(with_branches=True)
        personal = personal_workspace()
        page = render(workspace, Shown(private=True, runs=True), personal)
        path = write_own(workspace, personal, page)
    else:
        path = _share(output, Shown(private=with_private, runs=with_private or with_runs))
    show(str(path))
    if opens is None:
        opens = output is None
    if opens:
        _open(path)


def _open(path: Path) -> None:
    import webbrowser  # slow to load

    if not webbrowser.open(path.as_uri()):
        say("note: no browser could be started; open that file in one")


def _share(output: str, shown: Shown) -> Path:
    path = Path(os.path.realpath(output))
    # An agent may run this, and must not overwrite a hook or a settings file by it.
    if path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(
            "name a file that ends in .html, such as lessons.html", param_hint="--output"
        )
    workspace = open_workspace() if shown.private else for_sharing(open_workspace())
    write_shared(path, output, render(workspace, shown, own=None))
    if shown.private:
        say("warning: this page has private proposals and all else of this clone; mind who gets it")
    return path
