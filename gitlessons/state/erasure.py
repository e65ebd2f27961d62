"""Erasing what the state folder holds of a deleted lesson, besides its sealed versions."""

import os
from contextlib import suppress

from gitlessons.state import (
    allowances,
    kept,
    outbox,
    pages,
    refusals,
    snapshot,
    store,
    traces,
    verification,
)
from gitlessons.state.clone import Clone

COMPARISONS = "comparisons"
REVIEWS = "reviews"


def erase_copies(clone: Clone, lesson_id: str) -> None:
    import shutil  # slow to load, and every command loads this file

    for folder, _, names in os.walk(clone.state()):
        for name in names:
            if name.endswith(f"{lesson_id}.yaml"):
                os.remove(os.path.join(folder, name))
    kept.drop(clone, lesson_id)
    outbox.withdraw(clone, lesson_id)
    verification.forget(clone, lesson_id)
    allowances.forget(clone, lesson_id)
    snapshot.drop_all(clone)
    shutil.rmtree(clone.state(store.CACHES), ignore_errors=True)
    shutil.rmtree(clone.state(pages.FOLDER), ignore_errors=True)
    for place in traces.places(clone):
        shutil.rmtree(place.state(pages.FOLDER), ignore_errors=True)
        with suppress(OSError):
            refusals.forget_all(place, lesson_id)
    shutil.rmtree(clone.state("readings"), ignore_errors=True)  # a model's answers hold rules
    shutil.rmtree(clone.state(REVIEWS), ignore_errors=True)
    # A vector tells roughly what its rule said.
    shutil.rmtree(clone.state(COMPARISONS), ignore_errors=True)
