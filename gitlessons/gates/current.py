"""Getting an up-to-date snapshot."""

import json
import sys

from gitlessons.model.errors import CannotCheckError
from gitlessons.state import snapshot
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot


class Current:
    """Snapshots for one hook call. `warnings` says where an old one had to do."""

    def __init__(self, patience: float | None) -> None:
        self.warnings: list[str] = []
        self._patience = patience
        self._loaded: dict[Clone, Snapshot] = {}

    def of(self, clone: Clone) -> Snapshot:
        if clone not in self._loaded:
            last = snapshot.load(clone)
            self._loaded[clone] = last if last and last.is_fresh() else self._rebuilt(clone, last)
        return self._loaded[clone]

    def _rebuilt(self, clone: Clone, last: Snapshot | None) -> Snapshot:
        try:
            return _rebuild(clone, self._patience)
        except CannotCheckError as error:
            if last is None:
                raise
            self.warnings.append(f"using the lessons as they were last read, because {error}")
            return last


def _rebuild(clone: Clone, patience: float | None) -> Snapshot:
    import subprocess  # most calls find the snapshot fresh

    # -P: a gitlessons folder in the working directory must not be imported in our place.
    command = [sys.executable, "-P", "-m", "gitlessons.gates.rebuild", *clone]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, start_new_session=True)
    try:
        output, errors = process.communicate(timeout=patience)
    except subprocess.TimeoutExpired as error:  # it carries on, and a later call finds its work
        raise CannotCheckError("the history is still being read", "try again in a moment") from error
    built = None if process.returncode else Snapshot.from_document(json.loads(output))
    if built is None:
        cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise CannotCheckError(f"the lessons could not be read: {cause}", "find the cause with: git lessons doctor")
    return built
