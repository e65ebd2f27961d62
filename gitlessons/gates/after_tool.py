"""Noting how the commands that lessons require have fared."""

from gitlessons.checks import run
from gitlessons.gates.before_tool import by_clone
from gitlessons.gates.current import Current
from gitlessons.gates.machine import Machine
from gitlessons.hosts import claude
from gitlessons.hosts.events import Event
from gitlessons.state.clone import Clone


def after_tool(event: Event, home: list[Clone], current: Current) -> None:
    if not event.result:
        return
    for clone, own in by_clone(claude.actions(event, Machine(current)), home).items():
        checks = [check for lesson in current.of(clone).lessons for kind, check in lesson.each_check() if kind == "run"]
        observed = run.observed(own, clone.root, event.result) if checks else []
        if required := [ran for ran in observed if any(run.is_required(check, ran.run) for check in checks)]:
            from gitlessons.gates.progress import note_runs  # it starts git, which few calls need

            note_runs(clone, required)
