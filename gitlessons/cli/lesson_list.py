"""What `list` shows."""

from gitlessons.cli.json_forms import row_as_json
from gitlessons.cli.lookup import readable_workspace
from gitlessons.cli.rows import LessonRow, health_marks, personal_rows, rows_of, source_mark
from gitlessons.cli.terminal import say, show, show_json
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.proving.health import HealthRecords

_FIRST_STATUSES = ("active", "kept", "proposed")


def show_list(as_json: bool) -> None:
    workspace = readable_workspace(with_branches=True)
    items = sorted(workspace.lessons, key=_place)
    rows = rows_of(workspace, items, HealthRecords(workspace, items))
    own_rows = personal_rows(workspace)
    say(*(f"warning: {error}" for error in workspace.broken))
    if as_json:
        show_json([row_as_json(row) for row in rows + own_rows])
        return
    show(*(_line(row, _marks(workspace, row)) for row in rows))
    show(*(_line(row, "") for row in own_rows))


def _marks(workspace: Workspace, row: LessonRow) -> str:
    twins = "".join(f"  (and from {twin.source})" for twin in workspace.linked_twins(row.item))
    return twins + health_marks(row.health)


def _place(item: Item) -> int:
    if item.status in _FIRST_STATUSES:
        return _FIRST_STATUSES.index(item.status)
    return len(_FIRST_STATUSES)


def _line(row: LessonRow, marks: str) -> str:
    item = row.item
    if item.waiting and item.status == "active":
        marks += "  (a change waits)"
    if item.branch:
        marks += f"  (on {item.branch.label})"
    level = "" if item.status == "deleted" else item.level
    columns = f"{item.id}  {item.status:<8}  {level:<6}  {item.content['rule']}"
    return columns + source_mark(row.source) + marks
