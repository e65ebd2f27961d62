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
    # These are of all the lessons, whichever of them were decoded.
    digest: str = ""
    ids: str = ""  # one string with spaces, which costs a tool call next to nothing to read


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
    """A file of three lines: the settings, the index, and the lessons, decoded only if wanted."""

    settings: Snapshot  # without its lessons
    origin: Origin
    by_trigger: bytes  # for each trigger a JSON string, and then START-END for each of its lessons
    lessons: memoryview  # in JSON, with commas between them

    @classmethod
    def of(cls, snapshot: Snapshot, origin: Origin) -> "Stored":
        spans: dict[str, list[str]] = {}
        lessons = bytearray()
        for lesson in snapshot.lessons:
            lessons += b"," if lessons else b""
            start = len(lessons)
            lessons += quick_json.dumps(lesson).encode()
            for trigger in triggers.of_lesson(lesson):
                spans.setdefault(trigger, []).append(f"{start}-{len(lessons)}")
        index = "".join(f"{_heading(each)}{' '.join(spans[each])}" for each in spans)
        ids = " ".join(lesson.id for lesson in snapshot.lessons)
        settings = snapshot._replace(lessons=[], digest=digest(memoryview(lessons)), ids=ids)
        return cls(settings, origin, index.encode(), memoryview(lessons))

    @classmethod
    def from_bytes(cls, content: bytes) -> "Stored | None":
        """None for a file that is cut short, damaged or in another version's layout."""
        try:
            head_size = content.index(b"\n")
            settings, origin, index_size, checksum = quick_json.loads(content[:head_size])
            body = memoryview(content)[head_size + 1 :]
            index, lessons = bytes(body[:index_size]), body[index_size + 1 :]
            is_whole = checksum == digest(body) and body[index_size] == ord("\n")
            return cls(Snapshot(*settings), Origin(*origin), index, lessons) if is_whole else None
        except (ValueError, TypeError, IndexError):
            return None

    def to_bytes(self) -> bytes:
        body = b"\n".join([self.by_trigger, self.lessons])
        head = quick_json.dumps([self.settings, self.origin, len(self.by_trigger), digest(body)])
        return b"\n".join([head.encode(), body])

    def snapshot(self, wanted: set[str] | None) -> Snapshot:
        """With the lessons that have one of these triggers, or with all."""
        chosen = [self.lessons]
        if wanted is not None:
            chosen = [self.lessons[start:end] for start, end in sorted(set(self._spans(wanted)))]
        decoded = quick_json.loads(b"[%b]" % b",".join(chosen))
        return self.settings._replace(lessons=[Lesson(*fields) for fields in decoded])

    def _spans(self, wanted: set[str]) -> Iterable[tuple[int, int]]:
        for trigger in wanted:
            _, _, rest = self.by_trigger.partition(_heading(trigger).encode())
            for span in rest.partition(b"\t")[0].split():
                start, end = span.split(b"-")
                yield int(start), int(end)


def _heading(trigger: str) -> str:
    return f"\t{quick_json.dumps(trigger)}"


def load(clone: Clone) -> Stored | None:
    return Stored.from_bytes(store.read_from(clone, _name(clone)))


def save(clone: Clone, stored: Stored) -> None:
    with suppress(OSError):  # where .git is read-only, it is made anew each time
        store.write_bytes(clone, _name(clone), stored.to_bytes())


def drop_all(clone: Clone) -> None:
    for name in store.names_in(clone, store.SNAPSHOTS):
        store.remove(clone, f"{store.SNAPSHOTS}/{name}")


def stamps_of(paths: list[str], unchanged_since_ns: int) -> Stamps:
    stamps = {path: _stamp(path) for path in paths}
    recently = unchanged_since_ns - store.CLOCK_TICK_NS
    moved = any(stamp and stamp[0] >= recently for stamp in stamps.values())
    return {} if moved else stamps


def are_fresh(stamps: Stamps) -> bool:
    return bool(stamps) and all(_stamp(path) == stamp for path, stamp in stamps.items())


def _name(clone: Clone) -> str:
    return f"{store.SNAPSHOTS}/{clone.worktree_name()}.jsonl"


def _stamp(path: str) -> list[int] | None:
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return [status.st_ctime_ns, status.st_ino, status.st_size]
