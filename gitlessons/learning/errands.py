"""Handing rare work to a process of its own, which keeps YAML, schemas and history out of the hook's."""

import json
import subprocess

from gitlessons.model.errors import CannotCheckError
from gitlessons.model.lesson import Document
from gitlessons.state import workers
from gitlessons.state.clone import Clone

_WORKER = "learning.worker"
_PATIENCE = 15


def run(clone: Clone, name: str, **arguments: object) -> Document:
    command, given = workers.command(_WORKER, name, *clone), json.dumps(arguments).encode()
    try:
        done = subprocess.run(command, input=given, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired as error:
        raise CannotCheckError(f"it took more than {_PATIENCE} seconds") from error
    if done.returncode:
        raise CannotCheckError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return dict(json.loads(done.stdout) or {})


def start(clone: Clone, name: str) -> None:
    workers.start(_WORKER, name, *clone)
