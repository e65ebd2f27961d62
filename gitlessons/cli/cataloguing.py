"""Making the catalogue of a workspace."""

import json

from gitlessons.cli.catalogue import Catalogue, Details, Entry, Rows, Waiting
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.records import standing_of
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.gates.lapses import hooks_needed
from gitlessons.linting.by_model.consent import has_check
from gitlessons.linting.consent import commands_in
from gitlessons.page import waiting
from gitlessons.proving.misfits import approvals_in
from gitlessons.wording.describe import catches


def catalogue_of(workspace: Workspace) -> Catalogue:
    lessons = workspace.ledger.lessons()
    return Catalogue(
        entries=[entry_of(workspace, item) for item in workspace.items],
        is_founded=bool(workspace.ledger.policy.entries),
        notices=workspace.ledger.notices,
        broken=list(map(str, workspace.broken)),
        queue=[item.id for item, _ in waiting.queue(workspace)],
        chores=[chore._asdict() for chore in waiting.chores(workspace)],
        git_hooks=sorted(hooks_needed(lessons)),
        with_consent=[
            list(each) for each in lessons if commands_in(each.checks) or has_check(each.checks)
        ],
        approvals=approvals_in(workspace),
    )


def entry_of(workspace: Workspace, item: Item) -> Entry:
    draft = item.waiting
    details = Details(
        content=item.content,
        standing=standing_of(item),
        history=_history(workspace, item),
        changes=_changes(item, draft) if draft else [],
    )
    return Entry(
        id=item.id,
        name=item.name,
        references=list(item.references),
        status=item.status,
        level=item.level,
        rule=item.content["rule"],
        source=item.source,
        is_skill=item.is_skill,
        has_checks=bool(item.content.get("checks")),
        has_case=item.has_case,
        expected_paths=item.expected_paths if item.is_active else [],
        twins=[twin.source for twin in workspace.linked_twins(item)],
        waiting=_waiting(item, draft) if draft else None,
        encoded_details=json.dumps(details).encode(),
    )


def _history(workspace: Workspace, item: Item) -> Rows:
    rows = []
    for twin in workspace.linked_twins(item):
        checks = map(catches, twin.content.get("checks", []))
        rows.append(("Also holds", [f"as {twin.source} has it, at level {twin.level}:", *checks]))
    if item.state:
        last = item.state.latest.decisions[-1]
        words = f"{last.get('action')} by {last.get('by')} at {last.get('at')}"
        rows.append(("Last decision", [words]))
    return rows


def _changes(item: Item, draft: Draft) -> Rows:
    if not item.state:
        return []
    from gitlessons.cli import cards  # these load the judge
    from gitlessons.decisions.exceptions import with_default

    rows = [("Diverged", waiting.sides(item))]
    for label, lines in cards.change_rows(item, with_default(draft.content, item.signed)):
        rows.append(("If approved" if draft.source == "diverged" else label, list(lines)))
    return rows


def _waiting(item: Item, draft: Draft) -> Waiting:
    kind = waiting.kind_of(item, draft)
    return Waiting(
        kind=kind,
        reason=waiting.REASONS[kind],
        rule=draft.content["rule"] or item.content["rule"],
        label=_label(item, draft),
        branch=draft.branch.label if draft.branch else "",
        path=draft.path,
        command=_next_command(item, draft),
    )


def _label(item: Item, draft: Draft) -> str:
    if item.is_skill:
        return "skill"
    if draft.outcome == "active":
        return str(draft.content["level"])
    return draft.outcome.removesuffix("d")  # retire or delete


def _next_command(item: Item, draft: Draft) -> str:
    first, *others = waiting.commands(item, draft)
    verbs = [other.removesuffix(f" {item.name}") for other in others]
    return f"git lessons {first}" + "".join(f"  (or {verb})" for verb in verbs)
