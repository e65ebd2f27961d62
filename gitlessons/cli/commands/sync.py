"""git lessons sync"""

import click

from gitlessons.cli.terminal import open_workspace, say, show
from gitlessons.decisions import exports, skills
from gitlessons.decisions.sync import sync
from gitlessons.state import snapshot


@click.command("sync")
def command() -> None:
    """Write what is in force back into .lessons/, and stage it."""
    workspace = open_workspace()
    done = sync(workspace)
    show(*skills.render_here(workspace, {item.id for item in workspace.items}))
    say(*exports.refresh(workspace))
    snapshot.drop_all(workspace.clone)  # with its notices about what has now been put right
    show(*(f"wrote {path}" for path in done.written), *(f"removed {path}" for path in done.removed))
    say(*(f"note: your unsigned edit was kept in {path}" for path in done.set_aside))
    say(
        "The files match what is in force"
        + ("; commit them if git status shows a change" if any(done) else "")
    )
