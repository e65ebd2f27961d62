"""What `list` shows."""

from gitlessons.cli.listing import LessonRow, open_listing
from gitlessons.cli.lookup import readable
from gitlessons.cli.rows import health_marks, source_mark
from gitlessons.cli.terminal import say, show, show_json

_FIRST_STATUSES = ("active", "kept", "proposed")


def show_list(as_json: bool) -> None:
    listing = readable(open_listing, with_branches=True)
    rows, own_rows = sorted(listing.rows, key=_place), listing.personal_rows
    say(*(f"warning: {error}" for error in listing.catalogue.broken))
    if as_json:
        show_json([row.as_json() for row in rows + own_rows])
        return
    show(*(_line(row, _marks(row)) for row in rows))
    show(*(_line(row, "") for row in own_rows))


def _marks(row: LessonRow) -> str:
    twins = "".join(f"  (and from {source})" for source in row.entry.twins)
    return twins + health_marks(row.health)


def _place(row: LessonRow) -> int:
    if row.entry.status in _FIRST_STATUSES:
        return _FIRST_STATUSES.index(row.entry.status)
    return len(_FIRST_STATUSES)


def _line(row: LessonRow, marks: str) -> str:
    entry = row.entry
    if entry.waiting and entry.status == "active":
        marks += "  (a change waits)"
    if entry.waiting and entry.waiting["branch"]:
        marks += f"  (on {entry.waiting['branch']})"
    level = "" if entry.status == "deleted" else entry.level
    columns = f"{entry.id}  {entry.status:<8}  {level:<6}  {entry.rule}"
    return columns + source_mark(row.source) + marks
