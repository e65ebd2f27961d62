"""What `status` says beyond the lessons themselves."""

from collections.abc import Iterator

from gitlessons.cli import overview, without_model
from gitlessons.cli.catalogue import Entry
from gitlessons.cli.catalogue_file import can_be_kept
from gitlessons.cli.json_forms import replayed_as_json
from gitlessons.cli.listing import MANY, Listing, open_listing
from gitlessons.cli.lookup import readable
from gitlessons.cli.refused import recent_refusals
from gitlessons.cli.replayed import held_in_words, sample_lines
from gitlessons.cli.rows import suspension_in_words
from gitlessons.cli.selection import clone_at_work
from gitlessons.cli.terminal import say, show, show_json
from gitlessons.gates.lapses import notice_about
from gitlessons.install.switches import agent_hooks_notices
from gitlessons.linting import consent
from gitlessons.proving import later
from gitlessons.proving.merged import is_partial
from gitlessons.proving.misfits import before_approval
from gitlessons.state import allowances, dismissals

_MOST_LISTED = 20


def show_status(as_json: bool) -> None:
    listing = readable(open_listing, with_branches=True)
    standing = Standing(listing)
    if as_json:
        show_json(standing.as_json())
        return
    overview.show_lessons(listing, _MOST_LISTED)
    for title, lines in standing.sections():
        if lines:
            show("", title, *(f"  {line}" for line in lines))
    if standing.is_replay_unfinished:
        say(f"note: {_unfinished_in_words(listing)}")
    overview.hint_at_next_step(listing.catalogue)


def _unfinished_in_words(listing: Listing) -> str:
    if can_be_kept(listing.clone):
        return "not all merged work has been replayed yet; a later git lessons status has more"
    return "only the latest merged work was replayed, since no results can be kept in this clone"


class Standing:
    def __init__(self, listing: Listing) -> None:
        self._listing, self._catalogue = listing, listing.catalogue
        self._rows = listing.live_rows()
        self._here = clone_at_work(listing.clone)
        self._refusals = recent_refusals(self._here, [row.entry for row in self._rows])
        tip = "" if is_partial(listing) else listing.default_tip
        is_for_worker = len(self._catalogue.approvals) >= MANY and can_be_kept(listing.clone)
        seconds = 0 if is_for_worker else later.patience(listing.clone, later.MERGED)
        replays = before_approval(listing, self._catalogue.approvals, tip, seconds)
        self.is_replay_unfinished = not all(each["is_complete"] for each in replays.values())
        if self.is_replay_unfinished:
            later.go_on(listing.clone, later.MERGED)
        self._misfits = [
            (entry, replays[entry.id])
            for entry in self._catalogue.lessons
            if entry.id in replays and replays[entry.id]["held"] and not self._is_dismissed(entry)
        ]

    def _is_dismissed(self, entry: Entry) -> bool:
        checks, _ = self._catalogue.approvals[entry.id]
        return dismissals.has(self._listing.clone, {"id": entry.id, "checks": checks})

    def sections(self) -> list[tuple[str, list[str]]]:
        return [
            ("Would have stopped merged work", list(self._misfit_lines())),
            ("Recent refusals", list(self._refusal_lines())),
            ("Switched off", self._switched_off()),
        ]

    def as_json(self) -> dict[str, object]:
        return {
            "in_force": [row.as_json() for row in self._rows if row.entry.binds_here],
            "waiting": [
                _named(entry) | {"kind": draft["kind"], "command": draft["command"]}
                for entry, draft in self._catalogue.waiting()
            ],
            "chores": self._catalogue.chores,
            "refusals": [_named(each.lesson) | each.as_json() for each in self._refusals],
            "switched_off": self._switched_off(),
            "held_merged_work": [
                _named(entry) | {"replay": replayed_as_json(replayed), "commands": _mends(entry)}
                for entry, replayed in self._misfits
            ],
            "replay_complete": not self.is_replay_unfinished,
        }

    def _misfit_lines(self) -> Iterator[str]:
        for entry, replayed in self._misfits:
            yield f"{entry.name} {held_in_words(replayed)} before it was approved"
            yield from (f"        {line}" for line in list(sample_lines(replayed))[:1])
            yield f"        If its check says more than its rule: {'; '.join(_mends(entry))}"
            yield f"        If it is right: git lessons status --dismiss {entry.name}"

    def _refusal_lines(self) -> Iterator[str]:
        for refused in self._refusals:
            yield f"{refused.lesson.name}, {refused.in_words()}"
            if refused.can_be_allowed:
                yield f"        git lessons allow {refused.lesson.name}"

    def _switched_off(self) -> list[str]:
        clone = self._listing.clone
        suspended = [
            f"{row.entry.name} is suspended here {until}"
            for row in self._rows
            if (until := suspension_in_words(row.entry, row.health))
        ]
        unused = allowances.unused(self._here)
        allowed = [
            f"{row.entry.name} lets one action through, within the hour"
            for row in self._rows
            if row.entry.id in unused
        ]
        hooks = [notice_about(clone, self._catalogue.git_hooks), *agent_hooks_notices(clone)]
        linters = consent.reminder_notices(clone, self._catalogue.needing_consent())
        comparison = without_model.notice(self._listing.git)
        return list(filter(None, [*suspended, *allowed, *hooks, *linters, comparison]))


def _named(entry: Entry) -> dict[str, object]:
    return {"id": entry.id, "name": entry.name, "rule": entry.rule}


def _mends(entry: Entry) -> list[str]:
    """A linked lesson is changed where it comes from."""
    if entry.source:
        return [f"git lessons allow {entry.name} --for 30d"]
    return [f"git lessons edit {entry.name} --reminder", f"git lessons approve {entry.name}"]
