"""What `status` says beyond the lessons themselves."""

from collections.abc import Iterator

from gitlessons.cli import overview, without_model
from gitlessons.cli.json_forms import replayed_as_json, row_as_json
from gitlessons.cli.lookup import readable_workspace
from gitlessons.cli.overview import next_command, rows_shown
from gitlessons.cli.refused import recent_refusals
from gitlessons.cli.replayed import held_in_words, sample_lines
from gitlessons.cli.rows import suspension_in_words
from gitlessons.cli.terminal import say, show, show_json
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.gates.lapses import git_hooks_notice
from gitlessons.install.switches import agent_hooks_notices
from gitlessons.linting import consent
from gitlessons.page import waiting
from gitlessons.proving import later
from gitlessons.proving.health import HealthRecords
from gitlessons.proving.misfits import before_approval
from gitlessons.state import allowances


def show_status(as_json: bool) -> "Standing":
    workspace = readable_workspace(with_branches=True)
    standing = Standing(workspace)
    if as_json:
        show_json(standing.as_json())
        return standing
    overview.show_lessons(workspace, standing.records)
    for title, lines in standing.sections():
        if lines:
            show("", title, *(f"  {line}" for line in lines))
    if standing.is_replay_unfinished:
        say("note: not all merged work has been replayed yet; a later git lessons status has more")
    overview.hint_at_next_step(workspace)
    return standing


class Standing:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.records = HealthRecords(workspace, workspace.lessons)
        self._rows = rows_shown(workspace, self.records)
        self.refusals = recent_refusals(workspace.clone, [row.item for row in self._rows])
        replays = before_approval(workspace, later.patience(workspace.clone, later.MERGED))
        self.is_replay_unfinished = not all(each["is_complete"] for each in replays.values())
        if self.is_replay_unfinished:
            later.go_on(workspace.clone, later.MERGED)
        self._misfits = [
            (item, replays[item.id])
            for item in workspace.lessons
            if item.id in replays and replays[item.id]["held"]
        ]

    def sections(self) -> list[tuple[str, list[str]]]:
        return [
            ("Would have stopped merged work", list(self._misfit_lines())),
            ("Recent refusals", list(self._refusal_lines())),
            ("Switched off", self._switched_off()),
        ]

    def as_json(self) -> dict[str, object]:
        queue = waiting.queue(self._workspace)
        return {
            "in_force": [row_as_json(row) for row in self._rows if row.item.binds_here],
            "waiting": [
                _named(item)
                | {"kind": waiting.kind_of(item, draft), "command": next_command(item, draft)}
                for item, draft in queue
            ],
            "chores": [chore._asdict() for chore in waiting.chores(self._workspace)],
            "refusals": [_named(each.item) | each.as_json() for each in self.refusals],
            "switched_off": self._switched_off(),
            "held_merged_work": [
                _named(item) | {"replay": replayed_as_json(replayed), "commands": _mends(item)}
                for item, replayed in self._misfits
            ],
            "replay_complete": not self.is_replay_unfinished,
        }

    def _misfit_lines(self) -> Iterator[str]:
        for item, replayed in self._misfits:
            yield f"{item.name} {held_in_words(replayed)} before it was approved"
            yield from (f"        {line}" for line in list(sample_lines(replayed))[:1])
            yield f"        If its check says more than its rule: {'; '.join(_mends(item))}"

    def _refusal_lines(self) -> Iterator[str]:
        for refused in self.refusals:
            yield f"{refused.item.name}, {refused.in_words()}"
            if refused.can_be_allowed:
                yield f"        git lessons allow {refused.item.name}"

    def _switched_off(self) -> list[str]:
        clone, lessons = self._workspace.clone, self._workspace.ledger.lessons()
        suspended = [
            f"{row.item.name} is suspended here {until}"
            for row in self._rows
            if (until := suspension_in_words(row.item, row.health))
        ]
        unused = allowances.unused(clone)
        allowed = [
            f"{row.item.name} lets one action through, within the hour"
            for row in self._rows
            if row.item.id in unused
        ]
        hooks = [git_hooks_notice(clone, lessons), *agent_hooks_notices(clone)]
        linters = consent.reminder_notices(clone, lessons)
        comparison = without_model.notice(self._workspace.git)
        return list(filter(None, [*suspended, *allowed, *hooks, *linters, comparison]))


def _named(item: Item) -> dict[str, object]:
    return {"id": item.id, "name": item.name, "rule": item.content["rule"]}


def _mends(item: Item) -> list[str]:
    """A linked lesson is changed where it comes from."""
    if item.source:
        return [f"git lessons allow {item.name} --for 30d"]
    return [f"git lessons edit {item.name} --reminder", f"git lessons approve {item.name}"]
