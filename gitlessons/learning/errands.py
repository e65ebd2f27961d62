"""Handing rare work to a process of its own, which keeps YAML, schemas and history out of the hook's."""

import json
import sys

from gitlessons.model.errors import CannotCheckError
from gitlessons.model.lesson import Document
from gitlessons.state.clone import Clone

_PATIENCE = 15


def _command(clone: Clone, name: str) -> list[str]:
    # -P: a gitlessons folder in the working directory must not be imported in our place.
    return [sys.executable, "-P", "-m", "gitlessons.learning.worker", name, *clone]


def run(clone: Clone, name: str, **arguments: object) -> Document:
    import subprocess

    try:
        done = subprocess.run(
            _command(clone, name), input=json.dumps(arguments).encode(), capture_output=True, timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired as error:
        raise CannotCheckError(f"it took more than {_PATIENCE} seconds") from error
    if done.returncode:
        raise CannotCheckError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return dict(json.loads(done.stdout) or {})


def start(clone: Clone, name: str) -> None:
    """It outlives the hook, and shares no pipe with it, or the host would wait."""
    import subprocess

    nowhere = subprocess.DEVNULL
    subprocess.Popen(_command(clone, name), stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
