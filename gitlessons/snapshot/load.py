"""Getting an up-to-date snapshot."""

import sys
from collections.abc import Collection, Sequence
from contextlib import suppress

from gitlessons import __version__
from gitlessons.judge import triggers
from gitlessons.model.actions import Action
from gitlessons.model.errors import CannotCheckError, OtherOwnerError, in_words
from gitlessons.model.lesson import Lesson
from gitlessons.state import personal, snapshot
from gitlessons.state.clone import Clone
from gitlessons.state.snapshot import Snapshot, Stored
from gitlessons.system import posix

_NOTHING = Snapshot([], [], {}, [], "", False, "", "absent", True, watches_files=False)


class Snapshots:
    """Snapshots for one hook call. `warnings` says where an old one had to do."""

    def __init__(self, patience: float | None) -> None:
        self.warnings: list[str] = []
        self._patience = patience
        self._loaded: dict[Clone, Stored] = {}
        self._chosen: dict[object, Snapshot] = {}

    def of(self, clone: Clone, actions: Sequence[Action] | None = None) -> Snapshot:
        """With the personal lessons.

        Given a tool call's `actions`, it may lack lessons that they cannot concern.
        """
        return self.filed_under(clone, None if actions is None else triggers.of_actions(actions))

    def settings(self, clone: Clone) -> Snapshot:
        """With no lesson."""
        return self.filed_under(clone, set())

    def about_changes(self, clone: Clone, paths: Collection[str]) -> Snapshot:
        """It may lack lessons that have nothing to say at the end of a turn that changed these."""
        return self.filed_under(clone, triggers.of_changes(paths))

    def filed_under(self, clone: Clone, wanted: set[str] | None) -> Snapshot:
        """With the lessons that have one of these triggers, or with all."""
        key = (clone, None if wanted is None else frozenset(wanted))
        if key not in self._chosen:
            own = personal.repository()
            chosen = self._stored(clone).snapshot(wanted) if clone.git_dir else _NOTHING
            if own and own.common != clone.common:
                chosen = _joined(chosen, self.filed_under(own, wanted), bool(clone.git_dir))
            self._chosen[key] = chosen
        return self._chosen[key]

    def _stored(self, clone: Clone) -> Stored:
        if clone not in self._loaded:
            last = snapshot.load(clone)
            good = _still_good(clone, last) if last else None
            self._loaded[clone] = good or self._rebuilt(clone, last)
        return self._loaded[clone]

    def _rebuilt(self, clone: Clone, last: Stored | None) -> Stored:
        try:
            return _rebuild(clone, self._patience)
        except CannotCheckError as error:
            if last is None:
                raise
            self.warnings.append(
                f"using the lessons as they were last read, because {in_words(error)}"
            )
            return last


def _still_good(clone: Clone, last: Stored) -> Stored | None:
    is_made_here = last.origin.program == __version__ and last.origin.clone == list(clone)
    if not is_made_here or not snapshot.are_fresh(last.origin.stamps):
        return None
    if clone.external_state or snapshot.are_fresh(last.origin.ref_stamps):
        return last
    from gitlessons.snapshot.refresh import moved_on

    with suppress(OSError, CannotCheckError):
        return moved_on(clone, last)
    return None


def _joined(here: Snapshot, own: Snapshot, is_repository: bool) -> Snapshot:
    from gitlessons.kinds import needs
    from gitlessons.kinds.table import needing

    def effect(lesson: Lesson) -> tuple[object, ...]:
        return lesson.rule, lesson.level, lesson.binds, lesson.checks

    known = {lesson.id: effect(lesson) for lesson in here.lessons}
    lessons = [
        lesson._replace(source=personal.SOURCE, any_case=here.any_case or lesson.any_case, case="")
        for lesson in own.lessons
        # Without git, nothing shows what has changed since a command ran.
        if known.get(lesson.id) != effect(lesson)
        and (is_repository or not needing([lesson], *needs.OF_EVERY_FILE))
    ]
    return here._replace(
        lessons=[*here.lessons, *lessons],
        notices=[*here.notices, *(f"in your personal lessons, {notice}" for notice in own.notices)],
        keys=[*here.keys, *own.keys],
        watches_files=here.watches_files or own.watches_files,
        watches_every_file=here.watches_every_file or own.watches_every_file,
        digest=here.digest + own.digest,
        ids=f"{here.ids} {own.ids}",
    )


def _rebuild(clone: Clone, patience: float | None) -> Stored:
    import subprocess  # most calls find the snapshot fresh

    from gitlessons.state import workers

    command, pipe = workers.command("workers.rebuild", *clone), subprocess.PIPE
    process = posix.start_apart(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe)
    try:
        if patience is None and not posix.has_output_within(process.stdout, 2):
            print(
                "git lessons: reading the history of the lessons; later runs are quick",
                file=sys.stderr,
            )
        output, errors = process.communicate(timeout=patience)
    except subprocess.TimeoutExpired as error:  # it carries on, and a later call finds its work
        raise CannotCheckError(
            "the history is still being read", "try again in a moment"
        ) from error
    if process.returncode == posix.NO_PERMISSION:
        raise OtherOwnerError(workers.cause_in(errors))
    built = None if process.returncode else Stored.from_bytes(output)
    if built is None:
        cause = workers.cause_in(errors)
        raise CannotCheckError(
            f"the lessons could not be read: {cause}", "find the cause with: git lessons doctor"
        )
    return built
