"""What is in force in one work tree, compiled so that a hook reads it without git or YAML."""

import os
from collections.abc import Iterable
from contextlib import suppress

from gitlessons import __version__
from gitlessons.judge import triggers
from gitlessons.model.digest import digest
from gitlessons.model.lesson import Lesson
from gitlessons.model.record import Record
from gitlessons.startup import quick_json
from gitlessons.state import store
from gitlessons.state.clone import Clone

# By path; empty if the files may have moved while they were read.
Stamps = dict[str, list[int] | None]


class Snapshot(Record):
    lessons: list[Lesson]
    notices: list[str]
    guarded: dict[str, str]  # places that git's configuration names, each with what it is
    keys: list[str]
    default_ref: str
    any_case: bool
    model: str
    git_hooks: str  # absent; on; or off, where they were installed and git no longer runs them
    steers_pushes: bool  # git's configuration does, so git has to be asked for it
    # Known here, so that a look at the work tree loads no kind of check.
    watches_files: bool = True
    watches_every_file: bool = False


class Origin(Record):
    """What a snapshot was made from."""

    stamps: Stamps  # of configuration and local state
    ref_stamps: Stamps
    candidates: list[str]  # for the default branch
    commits: list[str]  # of HEAD and of the default branch; "" where there is none
    # A copy of the whole folder has the file too, and the stamps are of the original's.
    clone: list[str]
    program: str = __version__


class Stored(Record):
    """A file of lines: the settings, the index, and one for each lesson, decoded only if wanted."""

    settings: Snapshot  # without its lessons
    origin: Origin
    triggers: bytes  # a JSON string for each, and after it the numbers of its lessons
    lines: list[bytes]

    @classmethod
    def of(cls, snapshot: Snapshot, origin: Origin) -> "Stored":
        index: dict[str, str] = {}
        for number, lesson in enumerate(snapshot.lessons):
            for trigger in dict.fromkeys(triggers.of_lesson(lesson)):
                index[trigger] = f"{index.get(trigger, '')} {number}"
        listed = "".join(
            f"\t{quick_json.dumps(trigger)}{numbers}" for trigger, numbers in index.items()
        )
        lines = [quick_json.dumps(lesson).encode() for lesson in snapshot.lessons]
        return cls(snapshot._replace(lessons=[]), origin, listed.encode(), lines)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Stored | None":
        """None for a file that is cut short, damaged or in another version's layout."""
        try:
            head, listed, *lines = content.split(b"\n")
            settings, origin, checksum = quick_json.loads(head)
            is_whole = checksum == digest(content[len(head) + 1 :])
            return cls(Snapshot(*settings), Origin(*origin), listed, lines) if is_whole else None
        except (ValueError, TypeError):
            return None

    def to_bytes(self) -> bytes:
        body = b"\n".join([self.triggers, *self.lines])
        return quick_json.dumps([self.settings, self.origin, digest(body)]).encode() + b"\n" + body

    def snapshot(self, wanted: set[str] | None) -> Snapshot:
        """With the lessons that have one of these triggers, or with all."""
        lines = self.lines
        if wanted is not None:
            lines = [self.lines[at] for at in sorted(set(self._numbers(wanted)))]
        decoded = quick_json.loads(b"[%b]" % b",".join(lines))
        return self.settings._replace(lessons=[Lesson(*fields) for fields in decoded])

    def _numbers(self, wanted: set[str]) -> Iterable[int]:
        for trigger in wanted:
            _, _, rest = self.triggers.partition(f"\t{quick_json.dumps(trigger)}".encode())
            numbers, _, _ = rest.partition(b"\t")
            yield from map(int, numbers.split())


def load(clone: Clone) -> Stored | None:
    return Stored.from_bytes(store.read_from(clone, _name(clone)))


def save(clone: Clone, stored: Stored) -> None:
    with suppress(OSError):  # where .git is read-only, it is made anew each time
        store.write_bytes(clone, _name(clone), stored.to_bytes())


def drop_all(clone: Clone) -> None:
    for name in store.names_in(clone, "snapshots"):
        store.remove(clone, f"snapshots/{name}")


def stamps_of(paths: list[str], unchanged_since_ns: int) -> Stamps:
    stamps = {path: _stamp(path) for path in paths}
    recently = unchanged_since_ns - store.CLOCK_TICK_NS
    moved = any(stamp and stamp[0] >= recently for stamp in stamps.values())
    return {} if moved else stamps


def are_fresh(stamps: Stamps) -> bool:
    return bool(stamps) and all(_stamp(path) == stamp for path, stamp in stamps.items())


def _name(clone: Clone) -> str:
    return f"snapshots/{clone.worktree_name()}.jsonl"


def _stamp(path: str) -> list[int] | None:
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return [status.st_ctime_ns, status.st_ino, status.st_size]
