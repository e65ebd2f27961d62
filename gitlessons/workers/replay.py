"""The process that goes on with a replay which `status` or `stats` did not wait for."""

import os
import sys
from contextlib import suppress

from gitlessons.decisions.workspace import Workspace
from gitlessons.model.errors import LessonsError
from gitlessons.proving import later
from gitlessons.proving.figures import figures_of_lessons
from gitlessons.proving.merged import default_tip
from gitlessons.proving.misfits import approvals_in, before_approval
from gitlessons.startup.gc_tuning import collect_garbage_seldom
from gitlessons.state import personal, store
from gitlessons.state.clone import Clone
from gitlessons.system import posix

_SECONDS = 30  # what is left then waits for the next command
_MOST_SECONDS = 300  # even within one huge commit
_NICENESS = 10


def replay(job: str, clone: Clone) -> None:
    workspace = Workspace(clone)
    if job == later.MERGED:
        before_approval(workspace, approvals_in(workspace), default_tip(workspace), _SECONDS)
    else:
        own = None if personal.is_it(clone) else personal.repository()
        figures_of_lessons(workspace, _SECONDS, own=Workspace(own) if own else None)


if __name__ == "__main__":
    collect_garbage_seldom()
    os.nice(_NICENESS)
    store.write_only_caches()
    posix.set_alarm(_MOST_SECONDS, sys.exit)
    with suppress(LessonsError, OSError):
        replay(sys.argv[1], Clone(*sys.argv[2:-1]))  # the last is the lock
