"""git lessons scan"""

import click

from gitlessons.cli import cards
from gitlessons.cli.terminal import json_option, open_workspace, say, show, show_json
from gitlessons.decisions.workspace import Workspace
from gitlessons.learning import scanning
from gitlessons.learning.jobs import model_jobs
from gitlessons.model.text import counted


@click.command("scan")
@json_option
def command(as_json: bool) -> None:
    """Propose the rules that you typed in past sessions here."""
    workspace = open_workspace()
    result = scanning.scan(workspace)
    after = Workspace(workspace.clone)
    if as_json:
        show_json(result | {"jobs": model_jobs(after)._asdict()})
        return
    items = [after.find(lesson_id) for lesson_id in result["proposed"]]
    show(*(f"Proposed {cards.title(item)}: {item.content['rule']}" for item in items))
    prompts = counted(result["prompts"], "new prompt")
    say(f"{prompts} read, {result['corrections']} with a correction")
    if items:
        ids = " ".join(result["proposed"])
        say(f"hint: read them and put them in force with: git lessons approve {ids}")
    if waiting := model_jobs(after).waiting:
        say(
            f"hint: {counted(waiting, 'correction')} may hold a rule that only a model can find: "
            "git lessons distill"
        )
