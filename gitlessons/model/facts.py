"""What happened earlier in a work tree, for the checks that one action alone cannot settle."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from gitlessons.model.actions import Run


class Ran(NamedTuple):
    run: Run
    outcome: str  # passed or failed; or why nobody knows: piped, lost, background, shared
    changed: Collection[str]  # the files that have changed since


class Facts(NamedTuple):
    """Paths are relative to the work tree."""

    uncommitted: Collection[str] = ()
    on_branch: Collection[str] = ()  # changed since the default branch, committed or not
    this_turn: Collection[str] = ()
    runs: Sequence[Ran] | None = None  # oldest first; None where nothing observes runs, as with a person or in CI


NO_FACTS = Facts()
