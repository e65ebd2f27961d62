"""git lessons doctor"""

import os

import click

from gitlessons.cli.hooks import row_lines
from gitlessons.cli.lookup import readable_workspace
from gitlessons.cli.selection import current_clone, is_global
from gitlessons.cli.terminal import json_option, show, show_json
from gitlessons.decisions.workspace import Workspace
from gitlessons.install import doctor
from gitlessons.snapshot.locate import home_of


@click.command("doctor")
@json_option
def command(as_json: bool) -> None:
    """Say what is installed, when each hook last ran, and how to mend the rest."""
    is_guest = any(clone.external_state for clone in home_of(os.getcwd())) and not is_global()
    rows = doctor.examine(readable_workspace() if is_guest else Workspace(current_clone()))
    if as_json:
        show_json([row._asdict() for row in rows])
    else:
        for row in rows:
            show(*row_lines(row))
    is_broken = any(row.state == "broken" for row in rows)
    click.get_current_context().exit(int(is_broken))
