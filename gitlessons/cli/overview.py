"""What `git lessons` shows with no command."""

from collections import Counter
from collections.abc import Iterator

from gitlessons.cli.catalogue import Catalogue, Entry
from gitlessons.cli.listing import Listing, open_listing
from gitlessons.cli.lookup import readable
from gitlessons.cli.rows import health_marks, source_mark, suspension_in_words
from gitlessons.cli.terminal import say, show, show_json
from gitlessons.gates.lapses import notice_about
from gitlessons.model.lesson import LEVELS
from gitlessons.state import counts

_NEED_EXPLAINING = ("Divergence", "Unsigned edit", "Stranded")
_MOST_UNMERGED = 3


def show_overview(as_json: bool) -> None:
    listing = readable(open_listing, with_branches=True)
    if as_json:
        show_json([row.as_json() for row in listing.live_rows()])
        return
    show_lessons(listing)
    if notice := notice_about(listing.clone, listing.catalogue.git_hooks):
        say(f"note: {notice}")
    hint_at_next_step(listing.catalogue)


def show_lessons(listing: Listing, most: int | None = None) -> None:
    """Past `most` in a section, they are counted, so that what follows can still be found."""
    active = list(_active(listing, most))
    waits = list(_waiting(listing.catalogue, most))
    own = [_personal_line(row.entry) for row in listing.personal_rows]
    show("Active" if active else "No lesson is active.", *active)
    if own:
        show("", "Personal (git lessons --global)", *own)
    if waits:
        show("", "Waiting", *waits)


def hint_at_next_step(catalogue: Catalogue) -> None:
    if catalogue.queue:
        say("hint: go through what waits with: git lessons review")
    elif not catalogue.chores and not any(entry.binds_here for entry in catalogue.lessons):
        say('hint: propose one with: git lessons propose "never push to main"')


def _personal_line(entry: Entry) -> str:
    waits = "  (waits for you)" if entry.waiting else ""
    return f"  {entry.level:<7} {entry.rule}{waits}"


def _active(listing: Listing, most: int | None) -> Iterator[str]:
    idle = set(counts.read(listing.clone).idle())
    rows = [row for row in listing.rows if row.entry.binds_here]
    if most and len(rows) > most:
        yield _in_sum([row.entry for row in rows])
        rows = [row for row in rows if health_marks(row.health)][:most]
    for entry, health, _ in rows:
        marks = source_mark(entry.source) + health_marks(health)
        if entry.id in idle and entry.has_checks:  # obeying a reminder leaves no sign of use
            marks += "  (dormant)"
        yield f"  {entry.level:<7} {entry.rule}{marks}"
        if suspension := suspension_in_words(entry, health):
            yield f"          suspended here {suspension}"
        yield f"          git lessons show {entry.name}"


def _in_sum(entries: list[Entry]) -> str:
    levels = Counter(entry.level for entry in entries)
    numbers = ", ".join(f"{levels[level]} {level}" for level in reversed(LEVELS) if levels[level])
    return f"  {len(entries)} lessons: {numbers}. See them with: git lessons list"


def _waiting(catalogue: Catalogue, most: int | None) -> Iterator[str]:
    drafts = [draft for _, draft in catalogue.waiting()]
    for draft in drafts[:most]:
        where = f" on {draft['branch']}" if draft["branch"] else ""
        yield f"  {draft['label']:<7} {draft['rule']}  ({draft['kind'].lower()}{where})"
        if draft["kind"] in _NEED_EXPLAINING:
            yield f"          {draft['reason']}"
        yield f"          {draft['command']}"
    if most and len(drafts) > most:
        yield f"  And {len(drafts) - most} more. See them with: git lessons list"
    for chore in _with_unmerged_counted(catalogue.chores):
        yield f"  {chore['text']}"
        if chore["command"]:
            yield f"          git lessons {chore['command']}"


def _with_unmerged_counted(chores: list[dict[str, str]]) -> list[dict[str, str]]:
    others = [chore for chore in chores if chore["kind"] != "Unpublished"]
    number = len(chores) - len(others)
    if number <= _MOST_UNMERGED:
        return chores
    text = (
        f"Decisions on {number} lessons are signed here, but not merged yet. Merge their "
        "branches. If those are abandoned:"
    )
    return [{"text": text, "command": "discard"}, *others]
