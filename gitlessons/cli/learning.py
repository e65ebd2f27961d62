"""Commands that show what has been heard, and what has come of it."""

import click

from gitlessons.cli import cards
from gitlessons.cli.terminal import json_option, open_workspace, say, show, show_json
from gitlessons.decisions.workspace import Workspace
from gitlessons.drafting import distilling
from gitlessons.learning import model_queue, scanning, signals, statistics
from gitlessons.llm import models
from gitlessons.model.lesson import Document, Lesson
from gitlessons.model.text import counted
from gitlessons.state import counts


@click.command("signals")
@json_option
def signals_(as_json: bool) -> None:
    """Count the corrections of the last 90 days, by kind."""
    workspace = open_workspace()
    summary: Document = signals.summary(workspace.clone) | {"jobs": _jobs(workspace)}
    if as_json:
        show_json(summary)
        return
    for kind, meaning in signals.KINDS.items():
        show(f"{summary['kinds'][kind]:>5}  {meaning}")
    show(*(f"{'':>7}  {counted(lines, 'line')} in {file}" for file, lines in summary["memory_files"].items()))
    names = {item.id: item.name for item in workspace.items}
    for repeat in summary["repeats"]:
        what = names.get(repeat.get("lesson"), "a correction that has no lesson")
        show(f"Said again {counted(repeat['times'], 'time')}: {what}")
    waiting, reason = summary["jobs"]["waiting"], summary["jobs"]["reason"]
    show(f"{counted(waiting, 'job')} waiting for a model" + (f": {reason}" if reason else ""))


def _jobs(workspace: Workspace) -> Document:
    clone = workspace.clone
    waiting = len(model_queue.waiting(clone))
    spent = f"today's {model_queue.A_DAY} have been run" if model_queue.left_today(clone) <= 0 else ""
    held_up = (models.why_unusable(workspace.git.setting(models.SETTING)) or spent) if waiting else ""
    last = f"at the last one, {problem}" if (problem := model_queue.last_problem(clone)) else ""
    return {"waiting": waiting, "reason": "; ".join(filter(None, [held_up, last]))}


@click.command()
@json_option
def scan(as_json: bool) -> None:
    """Propose the rules that you typed in past sessions here."""
    workspace = open_workspace()
    result = scanning.scan(workspace)
    after = Workspace(workspace.clone)
    if as_json:
        show_json(result | {"jobs": _jobs(after)})
        return
    items = [after.find(lesson_id) for lesson_id in result["proposed"]]
    show(*(f"Proposed {cards.title(item)}: {item.content['rule']}" for item in items))
    say(f"{counted(result['prompts'], 'new prompt')} read, {result['corrections']} with a correction")
    if items:
        say(f"hint: read them and put them in force with: git lessons approve {' '.join(result['proposed'])}")
    if waiting := _jobs(after)["waiting"]:
        say(f"hint: {counted(waiting, 'correction')} may hold a rule that only a model can find: git lessons distill")


@click.command()
def distill() -> None:
    """Put waiting corrections to the model now."""
    workspace = open_workspace()
    for result in distilling.distil(workspace):
        show(result)
    state = _jobs(workspace)
    say(f"{counted(state['waiting'], 'job')} left" + (f": {state['reason']}" if state["waiting"] else ""))


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Say of each lesson whether it works."""
    workspace = open_workspace()
    counted_here = counts.read(workspace.clone)
    rows = [
        {
            "id": item.id,
            "name": item.name,
            **statistics.of_lesson(workspace.clone, Lesson.of(item.content, ""), counted_here),
        }
        for item in workspace.lessons
        if item.binds_here
    ]
    if as_json:
        show_json(rows)
        return
    for row in rows:
        show(f"{row['name']}: {row['verdict']}{', dormant' if row['dormant'] else ''}", *cards.table(_stats_rows(row)))
    if not rows:
        say("No lesson is in force")


def _stats_rows(row: Document) -> cards.Rows:
    before, since = row["corrections_before"], row["escapes_since"]
    yield "Counts", [f"applied {row['applied']}, caught {row['caught']}, broken {row['broken']}"]
    if before is None:
        yield "Before", ["no correction was heard, so there is no baseline"]
    else:
        yield "Before", [f"{before:.1f} corrections per 100 turns"]
    yield "Since", [f"{since or 0:.1f} escapes per 100 turns, over {counted(row['turns'], 'turn')}"]
