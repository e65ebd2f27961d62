"""Whether a tool call has to wait for the report of an earlier one."""

from gitlessons.changes.real_world import RealWorld
from gitlessons.hosts.events import Event
from gitlessons.hosts.host import host_named
from gitlessons.judge.judge import has_run_due
from gitlessons.model.actions import Commit, Push
from gitlessons.shell.reach import reach_of
from gitlessons.snapshot.load import Snapshots
from gitlessons.snapshot.locate import by_clone
from gitlessons.state.clone import Clone

_REBUILD_PATIENCE = 5


def depends_on_reports(event: Event, clones: list[Clone]) -> bool:
    """It may change what a report is about, or be judged by what has run or was allowed."""
    snapshots = Snapshots(_REBUILD_PATIENCE)  # not the verdict's, which a yes may yet add to
    actions = host_named(event.adapter).actions(event, RealWorld(snapshots))
    commits_or_pushes = any(isinstance(each, (Commit, Push)) for each in actions)
    if commits_or_pushes or reach_of(actions).may_change_files:
        return True
    grouped = by_clone(actions, clones).items()
    return any(has_run_due(snapshots.of(clone, own).lessons, own) for clone, own in grouped)
