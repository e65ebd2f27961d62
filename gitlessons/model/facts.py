"""What happened earlier in a work tree, for the checks that one action alone cannot settle."""

from collections.abc import Collection, Sequence

from gitlessons.model.actions import Action, Run
from gitlessons.model.record import Record


class Ran(Record):
    run: Run
    outcome: str  # passed or failed; or why nobody knows: piped, lost, background, shared, pending
    changed: Collection[str]  # the files that have changed since


class Facts(Record):
    """Paths are relative to the work tree."""

    uncommitted: Collection[str] = ()
    on_branch: Collection[str] = ()  # changed since the default branch, committed or not
    handed_over: Collection[str] = ()  # changed by the turn, the push or the range that is judged
    runs: Sequence[Ran] | None = (
        None  # oldest first; None where nothing observes runs, as with a person or in CI
    )
    idle: Collection[
        str
    ] = ()  # what the command at hand writes to no effect: ignored files, and removals of nothing


NO_FACTS = Facts()


class Work(Record):
    """What a check judges."""

    actions: Sequence[Action]
    root: str  # of the work tree
    facts: Facts = NO_FACTS
