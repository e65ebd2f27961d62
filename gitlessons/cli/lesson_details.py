"""What `show` shows."""

import os
from collections.abc import Iterator
from contextlib import suppress

from gitlessons.cli import cards
from gitlessons.cli.lookup import find_anywhere
from gitlessons.cli.overview import next_command
from gitlessons.cli.refused import Refused, recent_refusals
from gitlessons.cli.rows import source_mark, staleness_in_words, suspension_in_words
from gitlessons.cli.selection import is_global
from gitlessons.cli.terminal import ago, open_workspace, say, show, show_json
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.exceptions import with_default
from gitlessons.decisions.records import as_json_item
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.learning import given
from gitlessons.model.errors import LessonsError
from gitlessons.page import facts, waiting
from gitlessons.proving.health import Health, HealthRecords
from gitlessons.proving.warnings import program_files
from gitlessons.repo.git import open_clone
from gitlessons.state import personal
from gitlessons.state.clone import Clone
from gitlessons.wording.describe import catches

_MEANINGS = {"validated": "its case passed", "failing": "its case failed"}


def show_turns(reference: str | None, as_json: bool) -> None:
    workspace = open_workspace()
    lesson_id = workspace.find(reference).id if reference else ""
    turns = given.turns(workspace.clone)
    if lesson_id:
        turns = [turn for turn in turns if lesson_id in turn["brief"] + turn["reminded"]]
    if as_json:
        show_json(turns)
        return
    names = {item.id: item.name for item in workspace.items}
    show(*(line for turn in turns for line in _turn_lines(turn, names)))
    if not turns:
        say("No such turn is on record")


def _turn_lines(turn: given.Turn, names: dict[str, str]) -> Iterator[str]:
    def named(ids: list[str]) -> list[str]:
        return [", ".join(names.get(id_, id_) for id_ in ids)]

    yield f"Turn {turn['number']}, {ago(turn['at'])} ({turn['turn']})"
    yield from cards.table([("Brief", named(turn["brief"])), ("Reminded", named(turn["reminded"]))])


def show_lesson(reference: str, as_json: bool) -> tuple[list[Refused], list[str]]:
    """Returns the refusals that it showed, and the files that it may have tried as programs."""
    workspace, item = find_anywhere(
        reference, lambda item: item.is_active or item.waiting, with_branches=True
    )
    health = HealthRecords(workspace, [item]).of(item)
    refused = recent_refusals(_clone_of_refusals(workspace), [item])
    if as_json:
        refusals = [each.as_json() for each in refused]
        show_json(as_json_item(item) | health.as_json() | {"refusals": refusals})
    else:
        _show_card(workspace, item, health, refused)
    return refused, program_files(workspace, item.content)


def _show_card(workspace: Workspace, item: Item, health: Health, refused: list[Refused]) -> None:
    source = item.source or (personal.SOURCE if is_global() else "")
    show(f"{cards.title(item)}: {item.status}{source_mark(source)}")
    if item.is_skill:
        show(*facts.skill_lines(item.content))
    elif item.status != "deleted":
        content = with_default(item.content, {}) if item.status == "proposed" else item.content
        show(*cards.table([*cards.lesson_rows(content, workspace), *_health_rows(item, health)]))
    show(*cards.table([("Refused", [each.in_words() for each in refused])]))
    for twin in workspace.linked_twins(item):
        said = [
            f"as {twin.source} has it, at level {twin.level}:",
            *map(catches, twin.content.get("checks", [])),
        ]
        show(*cards.table([("Also holds", said)]))
    if item.state:
        last = item.state.latest.decisions[-1]
        words = f"{last.get('action')} by {last.get('by')} at {last.get('at')}"
        show(*cards.table([("Last decision", [words])]))
    if draft := item.waiting:
        show(*cards.table(_waiting_rows(item, draft)))
        say(f"hint: {next_command(item, draft)}")


def _clone_of_refusals(workspace: Workspace) -> Clone:
    """A personal lesson's are kept in the repository where they happened."""
    with suppress(LessonsError):
        if is_global():
            return open_clone()
    return workspace.clone


def _health_rows(item: Item, health: Health) -> cards.Rows:
    if state := health.verification:
        has_case = "case" in item.content
        unproved = "its case has not given a result here" if has_case else "it has no case"
        yield "Verification", [f"{state}: {_MEANINGS.get(state, unproved)}"]
    yield from cards.as_rows(facts.of_runs(health.runs, is_local=True))
    yield "Suspended", [suspension_in_words(item, health)]
    if health.stale_paths:
        yield "Stale", [staleness_in_words(health)]


def _waiting_rows(item: Item, draft: Draft) -> cards.Rows:
    why = waiting.REASONS[waiting.kind_of(item, draft)]
    if draft.path:
        why += f". See {os.path.relpath(draft.path)}"
    if draft.branch:
        why = f"It is proposed on the branch {draft.branch.label}, and not in force"
    yield "A change waits" if item.is_active else "Waiting", [why]
    yield "Diverged", waiting.sides(item)
    for label, lines in cards.change_rows(item, with_default(draft.content, item.signed)):
        yield "If approved" if draft.source == "diverged" else label, lines
