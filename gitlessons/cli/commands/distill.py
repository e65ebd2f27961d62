"""git lessons distill"""

import click

from gitlessons.cli.terminal import open_workspace, say, show
from gitlessons.drafting import distilling
from gitlessons.learning.jobs import model_jobs
from gitlessons.model.text import counted


@click.command("distill")
def command() -> None:
    """Put waiting corrections to the model now."""
    workspace = open_workspace()
    for result in distilling.distil(workspace):
        show(result)
    jobs = model_jobs(workspace)
    reason = f": {jobs.reason}" if jobs.waiting else ""
    say(f"{counted(jobs.waiting, 'job')} left{reason}")
