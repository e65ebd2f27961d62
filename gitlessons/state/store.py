"""Reading and writing state files, so that a crash or a second process leaves them whole."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from gitlessons.model.lesson import FORMAT, Document
from gitlessons.startup import quick_json
from gitlessons.state.clone import Clone
from gitlessons.state.shapes import is_well_formed
from gitlessons.system import posix

DAMAGED = ".damaged"
# Without one of these files less is enforced. Each leaves a mark in the folder WRITTEN, so that
# it is missed.
BINDING = ("decided.json", "kept.json", "tightened.json")
WRITTEN = "written"
ALLOWANCES = "passes.json"
# File times come from a clock that may lag by a scheduler tick.
CLOCK_TICK_NS = 10_000_000
CACHES, SNAPSHOTS = "caches", "snapshots"
_CACHE_FOLDERS = (CACHES, SNAPSHOTS)

_may_create = True


def read(clone: Clone, name: str) -> Document:
    """A missing file is empty. One that makes no sense is moved aside, for `damaged` to report."""
    path = clone.state(name)
    try:
        with suppress(ValueError, KeyError, TypeError), open(path, "rb") as file:
            data = quick_json.loads(file.read())["data"]
            if is_well_formed(name, data):
                return dict(data)
    except FileNotFoundError:
        return {}
    with suppress(OSError):
        os.replace(path, path + DAMAGED)
    return {}


def exists(clone: Clone, name: str) -> bool:
    return os.path.exists(clone.state(name))


def damaged(clone: Clone) -> list[str]:
    """Durable files that were moved aside. Disposable ones, in subfolders, are made again."""
    return [clone.state(name) for name in names_in(clone, "") if name.endswith(DAMAGED)]


def names_in(clone: Clone, folder: str) -> list[str]:
    return sorted(os.listdir(clone.state(folder))) if os.path.isdir(clone.state(folder)) else []


def write(clone: Clone, name: str, data: Mapping[str, object]) -> None:
    write_bytes(clone, name, quick_json.dumps({"format": FORMAT, "data": data}).encode())


def write_bytes(clone: Clone, name: str, content: bytes) -> None:
    folder = name.partition("/")[0]
    if not (folder in _CACHE_FOLDERS and os.path.isdir(clone.state(folder))):
        create(clone)
    replace_file(clone.state(name), content)


def append(clone: Clone, name: str, line: str) -> int:
    """Returns where it ends. The system appends each write in one piece, so this needs no lock.

    The line break comes first, and so closes a line that a full disk cut short.
    """
    if not os.path.exists(clone.state(name)):
        create(clone)
        os.makedirs(os.path.dirname(clone.state(name)), exist_ok=True)
    with open(clone.state(name), "ab", buffering=0) as file:
        file.write(f"\n{line}".encode())
        return file.tell()


def read_from(clone: Clone, name: str, start: int = 0) -> bytes:
    """A negative `start` counts from the end."""
    with suppress(FileNotFoundError), open(clone.state(name), "rb") as file:
        file.seek(start if start >= 0 else max(os.fstat(file.fileno()).st_size + start, 0))
        return file.read()
    return b""


def write_only_caches() -> None:
    """For a process that may outlive its repository, and must not bring a folder of it back.

    From now on it can write only in CACHES and SNAPSHOTS, while those are there. All else is as
    where .git is read-only.
    """
    global _may_create
    _may_create = False


def make_cache_folders(clone: Clone) -> None:
    for folder in _CACHE_FOLDERS:
        os.makedirs(clone.state(folder), exist_ok=True)


def create(clone: Clone) -> None:
    if not _may_create:
        raise PermissionError(clone.state())
    os.makedirs(clone.state(), mode=0o700, exist_ok=True)


def new_set_aside_folder(clone: Clone) -> str:
    """For files that are about to be overwritten. Only a person ever deletes these."""
    create(clone)
    return clone.state("set-aside", f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}")


def remove(clone: Clone, name: str) -> None:
    with suppress(FileNotFoundError):
        os.remove(clone.state(name))


def replace_file(path: str, content: bytes, mode: int | None = None) -> None:
    """Write all or nothing. Without `mode`, a file that is there keeps its own."""
    if mode is None and os.path.exists(path):
        mode = os.stat(path).st_mode & 0o777
    os.makedirs(os.path.dirname(path), exist_ok=True)
    temporary = f"{path}.{os.getpid()}.tmp"
    try:
        with open(temporary, "wb") as file:
            if mode is not None:
                posix.set_mode(file.fileno(), mode)
            file.write(content)
        os.replace(temporary, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(temporary)


@contextmanager
def locked(clone: Clone, name: str, wait: bool = True) -> Iterator[int]:
    """Gives the descriptor. A process that inherits it holds the lock too."""
    create(clone)
    os.makedirs(clone.state("locks"), exist_ok=True)
    with open(clone.state("locks", name), "a") as file:
        posix.lock(file.fileno(), wait)
        yield file.fileno()


@contextmanager
def editing(clone: Clone, name: str) -> Iterator[Document]:
    with locked(clone, name):
        data = read(clone, name)
        yield data
        write(clone, name, data)
        if name in BINDING and not os.path.exists(clone.state(WRITTEN, name)):
            write_bytes(clone, f"{WRITTEN}/{name}", b"")
