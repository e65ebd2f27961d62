"""Copies of uncommitted files that a lesson protects, so that an agent's change can be undone."""

import os
import stat
import time
from collections.abc import Collection
from contextlib import suppress

from gitlessons.model.digest import digest
from gitlessons.model.record import Record
from gitlessons.state import store
from gitlessons.state.clone import Clone

MAX_BYTES = 100_000_000
ABSENT = "absent"
UNREAD = "unread-"
_FOLDER = "copies"
# Another session may have made a copy, and not yet saved the record that names it.
_GRACE_SECONDS = 600


class Content(Record):
    data: bytes  # of a link, where it points
    mode: int

    @property
    def name(self) -> str:
        """Equal for what git takes for equal."""
        if stat.S_ISLNK(self.mode):
            kind = "link"
        elif self.mode & stat.S_IXUSR:
            kind = "program"
        else:
            kind = "file"
        return f"{kind}-{digest(self.data)}"


def status_of(path: str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def read(path: str, status: os.stat_result | None = None) -> Content | None:
    """None for anything but a link or a regular file within the size limit."""
    try:
        status = status or os.lstat(path)
        if stat.S_ISLNK(status.st_mode):
            return Content(os.fsencode(os.readlink(path)), status.st_mode)
        if stat.S_ISREG(status.st_mode) and status.st_size <= MAX_BYTES:
            return Content(_bytes_of(path, status.st_size), status.st_mode)
    except OSError:
        return None
    return None


def _bytes_of(path: str, size: int) -> bytes:
    """`open` makes twice as many system calls, and a look may read thousands of files."""
    file = os.open(path, os.O_RDONLY)
    try:
        data = os.read(file, size + 1)
        while len(data) != size and (more := os.read(file, len(data) + size)):
            data += more
        return data
    finally:
        os.close(file)


def name_of(path: str, content: Content | None) -> str:
    """A name for what is at `path`, which differs once that does."""
    if content:
        return content.name
    return f"{UNREAD}{os.lstat(path).st_mtime_ns}" if os.path.lexists(path) else ABSENT


def is_of_a_file(name: str) -> bool:
    """Of a regular one that was read."""
    return name.startswith(("file-", "program-"))


def write(path: str, content: Content) -> None:
    if not stat.S_ISLNK(content.mode):
        store.replace_file(path, content.data, stat.S_IMODE(content.mode))
        return
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with suppress(FileNotFoundError):
        os.remove(path)
    os.symlink(content.data, path)


def path_of(clone: Clone, name: str) -> str:
    return clone.state(_FOLDER, name)


def keep(clone: Clone, name: str, content: Content) -> None:
    if not keep_longer(clone, name):
        store.create(clone)
        write(path_of(clone, name), content)


def keep_longer(clone: Clone, name: str) -> bool:
    """False if there is no such copy."""
    with suppress(OSError):
        os.utime(path_of(clone, name), follow_symlinks=False)
        return True
    return False


def names(clone: Clone) -> list[str]:
    return store.names_in(clone, _FOLDER)


def drop(clone: Clone, unused: Collection[str]) -> None:
    for name in unused:
        path = path_of(clone, name)
        with suppress(FileNotFoundError):
            if os.lstat(path).st_mtime < time.time() - _GRACE_SECONDS:
                os.remove(path)
