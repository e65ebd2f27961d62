"""What `show` shows."""

import os
from collections.abc import Iterator
from contextlib import suppress

from gitlessons.cli import cards
from gitlessons.cli.catalogue import Entry, Waiting
from gitlessons.cli.catalogue_file import can_be_kept
from gitlessons.cli.listing import LessonRow, Listing
from gitlessons.cli.lookup import find_anywhere
from gitlessons.cli.refused import Refused, recent_refusals
from gitlessons.cli.rows import source_mark, staleness_in_words, suspension_in_words
from gitlessons.cli.selection import clone_at_work, current_clone, is_global
from gitlessons.cli.terminal import ago, open_workspace, say, show, show_json
from gitlessons.decisions.exceptions import with_default
from gitlessons.decisions.work_tree import WorkTree
from gitlessons.learning import given
from gitlessons.model.errors import LessonsError
from gitlessons.page import facts
from gitlessons.proving.health import Health, HealthRecords
from gitlessons.state import personal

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


def show_lesson(reference: str, as_json: bool) -> None:
    tree, entry = _in_catalogue(reference) or _anywhere(reference)
    here = clone_at_work(tree.clone)
    health = HealthRecords(tree, [entry], here).of(entry)
    refused = recent_refusals(here, [entry])
    if as_json:
        refusals = [each.as_json() for each in refused]
        show_json(LessonRow(entry, health, is_personal=False).as_json() | {"refusals": refusals})
    else:
        _show_card(tree, entry, health, refused)


def _in_catalogue(reference: str) -> tuple[WorkTree, Entry] | None:
    with suppress(LessonsError):
        if can_be_kept(clone := current_clone()):
            listing = Listing(clone, with_branches=True)
            if listing.catalogue.is_founded and (entry := listing.catalogue.live_one(reference)):
                listing.mention_notices()
                return listing, entry
    return None


def _anywhere(reference: str) -> tuple[WorkTree, Entry]:
    from gitlessons.cli.cataloguing import entry_of  # slow to load

    workspace, item = find_anywhere(
        reference, lambda item: item.is_active or item.waiting, with_branches=True
    )
    return workspace, entry_of(workspace, item)


def _show_card(tree: WorkTree, entry: Entry, health: Health, refused: list[Refused]) -> None:
    source = entry.source or (personal.SOURCE if is_global() else "")
    show(f"{cards.title(entry)}: {entry.status}{source_mark(source)}")
    if entry.is_skill:
        show(*facts.skill_lines(entry.content))
    elif entry.status != "deleted":
        content = with_default(entry.content, {}) if entry.status == "proposed" else entry.content
        show(*cards.table([*cards.lesson_rows(content, tree), *_health_rows(entry, health)]))
    show(*cards.table([("Refused", [each.in_words() for each in refused])]))
    show(*cards.table(entry.details["history"]))
    if draft := entry.waiting:
        show(*cards.table([_waiting_row(entry, draft), *entry.details["changes"]]))
        say(f"hint: {draft['command']}")


def _health_rows(entry: Entry, health: Health) -> cards.Rows:
    if state := health.verification:
        unproved = "its case has not given a result here" if entry.has_case else "it has no case"
        yield "Verification", [f"{state}: {_MEANINGS.get(state, unproved)}"]
    yield from cards.as_rows(facts.of_runs(health.runs, is_local=True))
    yield "Suspended", [suspension_in_words(entry, health)]
    if health.stale_paths:
        yield "Stale", [staleness_in_words(health)]


def _waiting_row(entry: Entry, draft: Waiting) -> tuple[str, list[str]]:
    why = draft["reason"]
    if draft["path"]:
        why += f". See {os.path.relpath(draft['path'])}"
    if draft["branch"]:
        why = f"It is proposed on the branch {draft['branch']}, and not in force"
    return "A change waits" if entry.status == "active" else "Waiting", [why]
