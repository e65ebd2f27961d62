"""Commands that only read."""

import os
import time
from collections.abc import Iterator
from itertools import zip_longest

import click

from gitlessons.cli import cards
from gitlessons.cli.finding import find_anywhere, personal_workspace, readable_workspace
from gitlessons.cli.health import Health
from gitlessons.cli.selection import is_global
from gitlessons.cli.terminal import ago, json_option, mention_missing_hooks, open_workspace, say, show, show_json
from gitlessons.decisions import approvers, audit
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.records import as_json_item
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.learning import given
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import Document
from gitlessons.state import counts, passes, personal
from gitlessons.wording.catches import catches

_SOURCES = {
    "private": "private to this clone",
    "shared": "a shared draft",
    "edited": "an unsigned change, not in force",
    "tightened": "tightened in this clone only",
    "diverged": "changed on two branches; both versions apply",
    "stranded": "in force here only: its seal is not valid for the team",
}
_SIGNATURES = {
    "good": "signed",
    "bad": "BAD SIGNATURE",
    "unknown": "signed with a key that is not known here",
    "none": "commit signature lost, as in a squash or rebase; the seal holds",
}


def _rows(workspace: Workspace, items: list[Item], health: Health) -> list[Document]:
    """With the personal lessons that hold here too."""
    own = personal_workspace() if not personal.is_it(workspace.clone) else None
    rows = [as_json_item(item, personal.SOURCE * personal.is_it(workspace.clone)) | health.of(item) for item in items]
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
    active, waiting = list(_active(workspace, health)), list(_waiting(workspace))
    own = [
        f"  {row['level']:<7} {row['rule']}{'  (waits for you)' * bool(row['waiting'])}"
        for row in rows
        if row["source"] == personal.SOURCE and not is_global()
    ]
    show(*(["Active", *active] if active else ["No lesson is active."]))
    show(*(["", "Personal (git lessons --global)", *own] if own else []))
    show(*(["", "Waiting", *waiting] if waiting else []))
    mention_missing_hooks(workspace)
    if not active and not waiting:
        say('hint: propose one with: git lessons propose "never push to main"')


def _active(workspace: Workspace, health: Health) -> Iterator[str]:
    suspended = passes.suspensions(workspace.clone)
    counted = counts.read(workspace.clone)
    for item in (item for item in workspace.lessons if item.binds_here):
        dormant = "  (dormant)" if counted.is_dormant(item.id) else ""
        yield f"  {item.level:<7} {item.content['rule']}{_from(item.source)}{health.marks(item)}{dormant}"
        if item.id in suspended:
            until = time.strftime("%Y-%m-%d %H:%M", time.localtime(suspended[item.id]))
            yield f"          suspended here until {until}; to end that: git lessons allow {item.name} --for 0"
        yield f"          git lessons show {item.name}"


def _from(source: str) -> str:
    return f"  ({source})" if source == personal.SOURCE else f"  (from {source})" if source else ""


def _waiting(workspace: Workspace) -> Iterator[str]:
    for item in workspace.items:
        if draft := item.waiting:
            label = draft.content["level"] if draft.outcome == "active" else draft.outcome.removesuffix("d")
            source = "kept in chat, for this clone" if item.kept else _SOURCES[draft.source]
            label = "skill" if item.is_skill else label
            yield f"  {label:<7} {draft.content['rule'] or item.content['rule']}  ({source})"
            yield f"          {_next_command(item, draft)}"
        if item.standing and item.is_unpublished and not (draft and draft.source == "stranded"):
            action = item.standing.unpublished[-1].decisions[-1]["action"]
            yield f"  {action:<7} {item.content['rule']}  (signed here, but unpublished)"
            yield f"          merge its branch, or: git lessons discard {item.name}"
    for path, (email, _) in approvers.requests(workspace).items():
        yield from (
            f"  join    {email} asks to become an approver",
            f"          git lessons approvers add {email} {path}",
        )
    for error in workspace.broken:
        yield from (f"  broken  {error}", "          correct or delete that file; it affects no other lesson")


def _next_command(item: Item, draft: Draft) -> str:
    if draft.source == "stranded":
        return f"git lessons share {item.name}  (or approve, discard)"
    if item.is_skill and draft.source == "private":
        return f"git lessons skills install {item.name}  (or show, dismiss)"
    others = {"edited": "  (or sync)", "diverged": ""}.get(draft.source, "  (or edit, reject)")
    return f"git lessons approve {item.name}{others}"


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
        marks = _from(row["source"]) + twins + (health.marks(item) if item else "")
        waits = "  (a change waits)" if row["waiting"] and row["status"] == "active" else ""
        show(f"{row['id']}  {row['status']:<8}  {row['level']:<6}  {row['rule']}{marks}{waits}")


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
    turns = [
        turn for turn in given.turns(workspace.clone) if not lesson_id or lesson_id in turn["brief"] + turn["reminded"]
    ]
    if as_json:
        show_json(turns)
        return
    names = {item.id: item.name for item in workspace.items}
    for turn in turns:
        rows = (
            (how.capitalize(), [", ".join(names.get(id_, id_) for id_ in turn[how])]) for how in ("brief", "reminded")
        )
        show(f"Turn {turn['number']}, {ago(turn['at'])} ({turn['turn']})", *cards.table(rows))
    say(*([] if turns else ["No such turn is on record"]))


def _show_item(workspace: Workspace, item: Item, as_json: bool) -> None:
    health = Health(workspace, [item])
    if as_json:
        show_json(as_json_item(item) | health.of(item))
        return
    show(f"{cards.title(item)}: {item.status}{_from(item.source or personal.SOURCE * is_global())}")
    if item.is_skill:
        show(*cards.skill_lines(item.content))
    elif item.status != "deleted":
        show(*cards.table([*cards.lesson_rows(item.content, workspace), *health.rows(item)]))
    for twin in workspace.linked_twins(item):
        said = [f"as {twin.source} has it, at level {twin.level}:", *map(catches, twin.content.get("checks", []))]
        show(*cards.table([("Also holds", said)]))
    if item.standing:
        decision = item.standing.latest.decisions[-1]
        show(
            *cards.table(
                [("Last decision", [f"{decision.get('action')} by {decision.get('by')} at {decision.get('at')}"])]
            )
        )
    if draft := item.waiting:
        where = f", in {os.path.relpath(draft.path)}" if draft.path else ""
        show(*cards.table([("Waiting", [_SOURCES[draft.source] + where]), *cards.change_rows(item, draft.content)]))
        say(f"hint: {_next_command(item, draft)}")


@click.command()
@click.argument("reference", metavar="[ID]", required=False)
@json_option
def log(reference: str | None, as_json: bool) -> None:
    """Show every version, and who decided what."""
    workspace = open_workspace()
    items = [workspace.find(reference)] if reference else [item for item in workspace.items if not item.source]
    if reference and items[0].source:
        raise LessonsError(f"{items[0].name} comes from {items[0].source}", "its log is there; see: git lessons link")
    entries = audit.log(workspace, [item.standing for item in items if item.standing])
    entries.sort(key=lambda entry: ("" if reference else entry.at, entry.number), reverse=True)
    if as_json:
        show_json([entry._asdict() for entry in entries])
        return
    for entry in entries:
        commit = (
            f"commit {entry.commit[:10]}, {_SIGNATURES[entry.signature]}"
            if entry.commit
            else "its commit was squashed, is not fetched, or came before a refounding"
        )
        show(f"{entry.name} version {entry.number} ({entry.digest[:8]}): {entry.action} by {entry.by} at {entry.at}")
        show(*(f"    {line}" for line in (*entry.changes, commit)))
    if not entries:
        say("Nothing has been signed yet")
