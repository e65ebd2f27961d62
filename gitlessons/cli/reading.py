"""Commands that show one lesson, and the history."""

import os

import click

from gitlessons.cli import cards
from gitlessons.cli.finding import find_anywhere
from gitlessons.cli.health import Health
from gitlessons.cli.listing import next_command, source_mark
from gitlessons.cli.selection import is_global
from gitlessons.cli.terminal import ago, json_option, open_workspace, say, show, show_json
from gitlessons.decisions import audit
from gitlessons.decisions.records import as_json_item
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.learning import given
from gitlessons.model.errors import LessonsError
from gitlessons.page import facts, waiting
from gitlessons.state import personal
from gitlessons.wording.describe import catches


@click.command("show")
@click.argument("reference", metavar="[ID]", required=False)
@click.option("--turns", is_flag=True, help="List the agents' turns, each with the lessons that it was given.")
@json_option
def show_(reference: str | None, turns: bool, as_json: bool) -> None:
    """Show one lesson: what it catches, and whom it binds."""
    if turns:
        workspace = open_workspace()
        _show_turns(workspace, workspace.find(reference).id if reference else "", as_json)
    elif reference:
        _show_item(*find_anywhere(reference, lambda item: item.is_active or item.waiting), as_json)
    else:
        raise click.UsageError("name a lesson, or give --turns")


def _show_turns(workspace: Workspace, lesson_id: str, as_json: bool) -> None:
    turns = given.turns(workspace.clone)
    if lesson_id:
        turns = [turn for turn in turns if lesson_id in turn["brief"] + turn["reminded"]]
    if as_json:
        show_json(turns)
        return
    names = {item.id: item.name for item in workspace.items}
    for turn in turns:
        rows = (
            (how.capitalize(), [", ".join(names.get(id_, id_) for id_ in turn[how])]) for how in ("brief", "reminded")
        )
        show(f"Turn {turn['number']}, {ago(turn['at'])} ({turn['turn']})", *cards.table(rows))
    if not turns:
        say("No such turn is on record")


def _show_item(workspace: Workspace, item: Item, as_json: bool) -> None:
    health = Health(workspace, [item])
    if as_json:
        show_json(as_json_item(item) | health.of(item))
        return
    source = item.source or (personal.SOURCE if is_global() else "")
    show(f"{cards.title(item)}: {item.status}{source_mark(source)}")
    if item.is_skill:
        show(*facts.skill_lines(item.content))
    elif item.status != "deleted":
        show(*cards.table([*cards.lesson_rows(item.content, workspace), *health.rows(item)]))
    for twin in workspace.linked_twins(item):
        said = [f"as {twin.source} has it, at level {twin.level}:", *map(catches, twin.content.get("checks", []))]
        show(*cards.table([("Also holds", said)]))
    if item.state:
        last = item.state.latest.decisions[-1]
        show(*cards.table([("Last decision", [f"{last.get('action')} by {last.get('by')} at {last.get('at')}"])]))
    if draft := item.waiting:
        why = waiting.KINDS[waiting.kind_of(item, draft)]
        where = f". See {os.path.relpath(draft.path)}" if draft.path else ""
        show(
            *cards.table(
                [
                    ("A change waits" if item.is_active else "Waiting", [why + where]),
                    *cards.change_rows(item, draft.content),
                ]
            )
        )
        say(f"hint: {next_command(item, draft)}")


@click.command()
@click.argument("reference", metavar="[ID]", required=False)
@json_option
def log(reference: str | None, as_json: bool) -> None:
    """Show every version, and who decided what."""
    workspace = open_workspace()
    items = [workspace.find(reference)] if reference else [item for item in workspace.items if not item.source]
    if reference and items[0].source:
        raise LessonsError(f"{items[0].name} comes from {items[0].source}", "its log is there; see: git lessons link")
    entries = audit.log(workspace, [item.state for item in items if item.state])
    entries.sort(key=lambda entry: ("" if reference else entry.at, entry.number), reverse=True)
    if as_json:
        show_json([entry._asdict() for entry in entries])
        return
    for entry in entries:
        commit = (
            f"commit {entry.commit[:10]}, {facts.SIGNATURES[entry.signature]}"
            if entry.commit
            else "its commit was squashed, is not fetched, or came before a refounding"
        )
        show(f"{entry.name} version {entry.number} ({entry.digest[:8]}): {entry.action} by {entry.by} at {entry.at}")
        show(*(f"    {line}" for line in (*entry.changes, commit)))
    if not entries:
        say("Nothing has been signed yet")
