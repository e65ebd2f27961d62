"""The web command."""

import os
import webbrowser
from pathlib import Path

import click

from gitlessons.cli.finding import personal_workspace, readable_workspace
from gitlessons.cli.health import Health
from gitlessons.cli.terminal import open_workspace, say, show
from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.page.contents import Contents, Shown
from gitlessons.page.render import render
from gitlessons.page.sharing import for_sharing
from gitlessons.page.waiting import personal_chores
from gitlessons.state import store

_OWN_PAGE = "page/lessons.html"


@click.command()
@click.option("--output", "-o", type=click.Path(dir_okay=False), metavar="FILE", help="Write a page for sharing.")
@click.option("--with-runs", is_flag=True, help="With --output, show the last run of each case, as after a test in CI.")
@click.option("--with-private", is_flag=True, help="With --output, leave nothing out.")
@click.option("--open/--no-open", "opens", default=None, help="Open it in the browser; the default without --output.")
def web(output: str | None, with_runs: bool, with_private: bool, opens: bool | None) -> None:
    """Write the lessons as one self-contained page, and open it.

    A page for sharing leaves out private proposals, lessons kept in chat, and all else that only this clone has.
    """
    path = _write_own() if output is None else _write_shared(output, Shown(with_private, with_private or with_runs))
    show(str(path))
    if opens is None:
        opens = output is None
    if opens and not webbrowser.open(path.as_uri()):
        say("note: no browser could be started; open that file in one")


def _page(workspace: Workspace, shown: Shown) -> bytes:
    workspace = workspace if shown.private else for_sharing(workspace)
    contents = Contents(workspace, Health(workspace, workspace.lessons).of, shown)
    return render(contents, personal_chores(personal_workspace()) if shown.private else []).encode()


def _write_own() -> Path:
    workspace = readable_workspace()
    page = _page(workspace, Shown(private=True, runs=True))
    try:
        store.write_bytes(workspace.clone, _OWN_PAGE, page)
    except OSError as error:
        hint = "write it elsewhere with: git lessons web --output lessons.html --with-private"
        raise LessonsError(f"cannot write in {workspace.clone.state()}: {error.strerror}", hint) from error
    return Path(workspace.clone.state(_OWN_PAGE))


def _write_shared(output: str, shown: Shown) -> Path:
    path = Path(os.path.realpath(output))
    # An agent may run this, and must not overwrite a hook or a settings file by it.
    if path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("name a file that ends in .html, such as lessons.html", param_hint="--output")
    page = _page(open_workspace(), shown)
    try:
        store.replace_file(str(path), page)
    except OSError as error:
        raise LessonsError(f"cannot write {output}: {error.strerror}", "give --output another place") from error
    if shown.private:
        say("warning: this page has private proposals and all else of this clone; mind who gets it")
    return path
