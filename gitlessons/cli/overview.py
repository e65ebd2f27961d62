"""What `git lessons` shows with no command."""

from collections.abc import Iterator

from gitlessons.cli.json_forms import row_as_json
from gitlessons.cli.lookup import readable_workspace
from gitlessons.cli.rows import (
    LessonRow,
    health_marks,
    personal_rows,
    rows_of,
    source_mark,
    suspension_in_words,
)
from gitlessons.cli.selection import is_global
from gitlessons.cli.terminal import mention_missing_hooks, say, show, show_json
from gitlessons.decisions.drafts import Draft
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.model.lesson import Lesson
from gitlessons.page import waiting
from gitlessons.proving.health import HealthRecords
from gitlessons.state import counts

_NEED_EXPLAINING = ("Divergence", "Unsigned edit", "Stranded")


def show_overview(as_json: bool) -> None:
    workspace = readable_workspace(with_branches=True)
    records = HealthRecords(workspace, workspace.lessons)
    if as_json:
        show_json([row_as_json(row) for row in rows_shown(workspace, records)])
        return
    show_lessons(workspace, records)
    mention_missing_hooks(workspace)
    hint_at_next_step(workspace)


def rows_shown(workspace: Workspace, records: HealthRecords) -> list[LessonRow]:
    items = [item for item in workspace.lessons if item.is_active or item.waiting]
    return rows_of(workspace, items, records) + personal_rows(workspace)


def show_lessons(workspace: Workspace, records: HealthRecords) -> None:
    active = list(_active(workspace, records))
    waits = list(_waiting(workspace))
    own = [_personal_line(row.item) for row in personal_rows(workspace)]
    show("Active" if active else "No lesson is active.", *active)
    if own and not is_global():
        show("", "Personal (git lessons --global)", *own)
    if waits:
        show("", "Waiting", *waits)


def hint_at_next_step(workspace: Workspace) -> None:
    if waiting.queue(workspace):
        say("hint: go through what waits with: git lessons review")
    elif not any(item.binds_here for item in workspace.lessons) and not any(_waiting(workspace)):
        say('hint: propose one with: git lessons propose "never push to main"')


def _personal_line(item: Item) -> str:
    waits = "  (waits for you)" if item.waiting else ""
    return f"  {item.level:<7} {item.content['rule']}{waits}"


def _active(workspace: Workspace, records: HealthRecords) -> Iterator[str]:
    counted = counts.read(workspace.clone)
    idle = set(counted.idle())
    for item in workspace.lessons:
        if not item.binds_here:
            continue
        health = records.of(item)
        marks = source_mark(item.source) + health_marks(health)
        if item.id in idle and counted.is_dormant(Lesson.of(item.content, "")):
            marks += "  (dormant)"
        yield f"  {item.level:<7} {item.content['rule']}{marks}"
        if suspension := suspension_in_words(item, health):
            yield f"          suspended here {suspension}"
        yield f"          git lessons show {item.name}"


def _waiting(workspace: Workspace) -> Iterator[str]:
    for item, draft in waiting.queue(workspace):
        rule = draft.content["rule"] or item.content["rule"]
        kind = waiting.kind_of(item, draft)
        where = f" on {draft.branch.label}" if draft.branch else ""
        yield f"  {_label(item, draft):<7} {rule}  ({kind.lower()}{where})"
        if kind in _NEED_EXPLAINING:
            yield f"          {waiting.REASONS[kind]}"
        yield f"          {next_command(item, draft)}"
    for chore in waiting.chores(workspace):
        yield f"  {chore.text}"
        if chore.command:
            yield f"          git lessons {chore.command}"


def _label(item: Item, draft: Draft) -> str:
    if item.is_skill:
        return "skill"
    if draft.outcome == "active":
        return str(draft.content["level"])
    return draft.outcome.removesuffix("d")  # retire or delete


def next_command(item: Item, draft: Draft) -> str:
    first, *others = waiting.commands(item, draft)
    verbs = [other.removesuffix(f" {item.name}") for other in others]
    return f"git lessons {first}" + "".join(f"  (or {verb})" for verb in verbs)
