"""git lessons signals"""

import click

from gitlessons.cli.terminal import json_option, open_workspace, show, show_json
from gitlessons.learning import signals
from gitlessons.learning.jobs import model_jobs
from gitlessons.model.text import counted


@click.command("signals")
@json_option
def command(as_json: bool) -> None:
    """Count the corrections of the last 90 days, by kind."""
    workspace = open_workspace()
    summary = signals.summary(workspace.clone)
    jobs = model_jobs(workspace)
    if as_json:
        show_json(summary | {"jobs": jobs._asdict()})
        return
    for kind, meaning in signals.MEANINGS.items():
        show(f"{summary['kinds'][kind]:>5}  {meaning}")
    for file, lines in summary["memory_files"].items():
        show(f"         {counted(lines, 'line')} in {file}")
    names = {item.id: item.name for item in workspace.items}
    for repeat in summary["repeats"]:
        what = names.get(repeat.get("lesson", ""), "a correction that has no lesson")
        show(f"Said again {counted(repeat['times'], 'time')}: {what}")
    reason = f": {jobs.reason}" if jobs.reason else ""
    show(f"{counted(jobs.waiting, 'job')} waiting for a model{reason}")
