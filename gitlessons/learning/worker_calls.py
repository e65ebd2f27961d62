"""Handing rare work to a process of its own, so the hook loads no YAML, schemas or history."""

from gitlessons.model.lesson import Document
from gitlessons.state.clone import Clone

_WORKER = "workers.learning"
_PATIENCE = 15


def run(clone: Clone, name: str, **arguments: object) -> Document:
    from gitlessons.state import workers  # most hook calls start none

    return dict(workers.ask(_WORKER, name, *clone, question=arguments, seconds=_PATIENCE) or {})


def start(clone: Clone, name: str) -> None:
    from gitlessons.state import workers

    workers.start(_WORKER, name, *clone)
