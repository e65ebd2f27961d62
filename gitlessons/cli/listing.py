"""The overview and the list."""

from collections.abc import Iterator
from itertools import zip_longest

import click

from gitlessons.cli.finding import personal_workspace, readable_workspace
from gitlessons.cli.health import Health
from gitlessons.cli.selection import is_global
from gitlessons.cli.terminal import json_option, mention_missing_hooks, say, show, show_json
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.records import as_json_item
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import Document, Lesson
from gitlessons.page import waiting
from gitlessons.state import counts, personal

_NEED_EXPLAINING = ("Divergence", "Unsigned edit", "Stranded")


def _rows(workspace: Workspace, items: list[Item], health: Health) -> list[Document]:
    """With the personal lessons that hold here too."""
    is_personal = personal.is_it(workspace.clone)
    rows = [as_json_item(item, personal.SOURCE if is_personal else "") | health.of(item) for item in items]
    own = None if is_personal else personal_workspace()
    if own is None:
        return rows
    held, own_health = [item for item in own.lessons if item.binds_here or item.waiting], Health(own, [])
    return rows + [as_json_item(item, personal.SOURCE) | own_health.of(item) for item in held]


def overview(as_json: bool) -> None:
    workspace = readable_workspace()
    health = Health(workspace, workspace.lessons)
    rows = _rows(workspace, [item for item in workspace.lessons if item.is_active or item.waiting], health)
    if as_json:
        show_json(rows)
        return
    active, waits = list(_active(workspace, health)), list(_waiting(workspace))
    own = [
        f"  {row['level']:<7} {row['rule']}{'  (waits for you)' if row['waiting'] else ''}"
        for row in rows
        if row["source"] == personal.SOURCE and not is_global()
    ]
    show("Active" if active else "No lesson is active.", *active)
    if own:
        show("", "Personal (git lessons --global)", *own)
    if waits:
        show("", "Waiting", *waits)
    mention_missing_hooks(workspace)
    if waiting.queue(workspace):
        say("hint: go through what waits with: git lessons review")
    if not active and not waits:
        say('hint: propose one with: git lessons propose "never push to main"')


def _active(workspace: Workspace, health: Health) -> Iterator[str]:
    counted = counts.read(workspace.clone)
    for item in (item for item in workspace.lessons if item.binds_here):
        dormant = "  (dormant)" if counted.is_dormant(Lesson.of(item.content, "")) else ""
        yield f"  {item.level:<7} {item.content['rule']}{source_mark(item.source)}{health.marks(item)}{dormant}"
        if suspension := health.suspension(item):
            yield f"          suspended here {suspension}"
        yield f"          git lessons show {item.name}"


def source_mark(source: str) -> str:
    return f"  ({source})" if source == personal.SOURCE else f"  (from {source})" if source else ""


def _waiting(workspace: Workspace) -> Iterator[str]:
    for item, draft in waiting.queue(workspace):
        label = draft.content["level"] if draft.outcome == "active" else draft.outcome.removesuffix("d")
        rule, kind = draft.content["rule"] or item.content["rule"], waiting.kind_of(item, draft)
        yield f"  {'skill' if item.is_skill else label:<7} {rule}  ({kind.lower()})"
        if kind in _NEED_EXPLAINING:
            yield f"          {waiting.KINDS[kind]}"
        yield f"          {next_command(item, draft)}"
    for chore in waiting.chores(workspace):
        yield f"  {chore.text}"
        if chore.command:
            yield f"          git lessons {chore.command}"


def next_command(item: Item, draft: Draft) -> str:
    first, *others = waiting.commands(item, draft)
    return f"git lessons {first}" + "".join(f"  (or {other.removesuffix(f' {item.name}')})" for other in others)


@click.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List every lesson and proposal."""
    workspace = readable_workspace()
    order = ("active", "kept", "proposed")
    items = sorted(workspace.lessons, key=lambda item: order.index(item.status) if item.status in order else len(order))
    health = Health(workspace, items)
    rows = _rows(workspace, items, health)
    say(*(f"warning: {error}" for error in workspace.broken))
    if as_json:
        show_json(rows)
        return
    for row, item in zip_longest(rows, items):
        twins = "".join(f"  (and from {each.source})" for each in workspace.linked_twins(item)) if item else ""
        marks = source_mark(row["source"]) + twins + (health.marks(item) if item else "")
        waits = "  (a change waits)" if row["waiting"] and row["status"] == "active" else ""
        show(f"{row['id']}  {row['status']:<8}  {row['level']:<6}  {row['rule']}{marks}{waits}")
