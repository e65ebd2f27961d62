"""Getting an up-to-date snapshot."""

import json
import sys

from gitlessons.model.errors import CannotCheckError
from gitlessons.model.lesson import Lesson
from gitlessons.state import personal, snapshot
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot

_NOTHING = Snapshot([], [], {}, [], "", False, "", False, {})


class Current:
    """Snapshots for one hook call. `warnings` says where an old one had to do."""

    def __init__(self, patience: float | None) -> None:
        self.warnings: list[str] = []
        self._patience = patience
        self._loaded: dict[Clone, Snapshot] = {}

    def of(self, clone: Clone) -> Snapshot:
        """With the personal lessons."""
        if clone not in self._loaded:
            own = personal.repository()
            if own is None or own.common == clone.common:
                self._loaded[clone] = self._fresh(clone)
            else:
                here = self._fresh(clone) if clone.git_dir else _NOTHING
                self._loaded[clone] = _joined(here, self.of(own), is_repository=bool(clone.git_dir))
        return self._loaded[clone]

    def _fresh(self, clone: Clone) -> Snapshot:
        last = snapshot.load(clone)
        return last if last and last.is_fresh() else self._rebuilt(clone, last)

    def _rebuilt(self, clone: Clone, last: Snapshot | None) -> Snapshot:
        try:
            return _rebuild(clone, self._patience)
        except CannotCheckError as error:
            if last is None:
                raise
            self.warnings.append(f"using the lessons as they were last read, because {error}")
            return last


def _joined(here: Snapshot, own: Snapshot, is_repository: bool) -> Snapshot:
    def effect(lesson: Lesson) -> tuple[object, ...]:
        return lesson.rule, lesson.level, lesson.binds, lesson.checks

    known = {lesson.id: effect(lesson) for lesson in here.lessons}
    lessons = [
        lesson._replace(source=personal.SOURCE, any_case=here.any_case or lesson.any_case, case="")
        for lesson in own.lessons
        # Without git, nothing shows what has changed since a command ran.
        if known.get(lesson.id) != effect(lesson) and (is_repository or not lesson.has_check("run", "together"))
    ]
    return here._replace(
        lessons=[*here.lessons, *lessons],
        notices=[*here.notices, *(f"in your personal lessons, {notice}" for notice in own.notices)],
        keys=[*here.keys, *own.keys],
    )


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
