"""Among many lessons, making the catalogue before a listing has to wait for it."""

import os
import sys
from contextlib import suppress

from gitlessons.cli.catalogue_file import can_be_kept
from gitlessons.cli.listing import MANY, Listing
from gitlessons.install.switches import agent_hooks_notices
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import ACTIVE
from gitlessons.proving import later
from gitlessons.proving.health import HealthRecords
from gitlessons.repo.git import open_clone
from gitlessons.startup.gc_tuning import collect_garbage_seldom
from gitlessons.state import store, workers
from gitlessons.state.clone import Clone
from gitlessons.state.stamps import all_in


def get_ready(clone: Clone) -> None:
    if not _is_worth_it(clone):
        return
    with suppress(LessonsError, OSError):
        ready = Listing(clone, with_branches=True)
        HealthRecords(ready, ready.catalogue.lessons)
        agent_hooks_notices(clone)
        if ready.catalogue.approvals:
            later.go_on(clone, later.MERGED)


def get_ready_meanwhile() -> None:
    """In a process of its own, while the person types the next command."""
    with suppress(LessonsError, OSError):
        clone = open_clone()
        if _is_worth_it(clone):
            store.make_cache_folders(clone)
            workers.start("cli.readiness", *clone)


def _is_worth_it(clone: Clone) -> bool:
    return len(list(all_in(os.path.join(clone.root, ACTIVE)))) >= MANY and can_be_kept(clone)


if __name__ == "__main__":
    collect_garbage_seldom()
    store.write_only_caches()
    get_ready(Clone(*sys.argv[1:]))
