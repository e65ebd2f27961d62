"""Printing a listing again, while nothing that it was made from has changed.

Only commands that show things use this. No verdict and no decision rests on it.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import click

from gitlessons.cli.selection import current_clone
from gitlessons.cli.terminal import Printed, echo, recording
from gitlessons.model.digest import digest
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import FOLDER
from gitlessons.repo import index
from gitlessons.repo.git import Git
from gitlessons.state import allowances, personal, snapshot, store
from gitlessons.state.clone import Clone

# Prints, and returns until when its words hold if nothing changes but the time.
Printer = Callable[[], float]
# What else a command's output depends on, as values that JSON can hold.
Inputs = Callable[[Clone], object]

# Sessions keep writing these. A command that shows a part of one has that among its `Inputs`.
_BUSY_FILES = """
    counts.json counts.log errands.json given.jsonl habits.json outbox.json signals.json
""".split()
_STATE_FOLDERS = ("proposals", "readings", store.WRITTEN)


class _StillChangingError(Exception):
    """A file is so new that its time might not show the next change."""


def print_once(printer: Printer, more_inputs: Inputs = lambda _: None) -> None:
    """The inputs are read first, so a change while it prints makes the next run print anew."""
    found = _clone_and_key(more_inputs)
    if found is None:
        printer()
        return
    clone, key = found
    last = store.read(clone, _name(clone))
    if last.get("key") == key and time.time() < last["until"] and snapshot.are_fresh(last["code"]):
        for text, is_talk in last["printed"]:
            echo(text, is_talk)
        return
    started = time.time_ns()
    with recording() as printed:
        until = printer()
    _keep(clone, key, printed, until, snapshot.stamps_of(list(_own_code()), started))


def stamps(paths: Iterable[str]) -> snapshot.Stamps:
    paths = list(paths)
    found = snapshot.stamps_of(paths, time.time_ns())
    if paths and not found:
        raise _StillChangingError
    return found


def _clone_and_key(more_inputs: Inputs) -> tuple[Clone, str] | None:
    """None where there are personal lessons: deleting one must leave no copy in any project."""
    if os.path.exists(personal.folder()):
        return None
    with suppress(LessonsError, OSError, _StillChangingError):
        clone = current_clone()
        if os.path.isdir(clone.state()):
            inputs = [more_inputs(clone), _request(), _repository(clone)]
            return clone, digest(json.dumps(inputs).encode())
    return None


def _request() -> object:
    context = click.get_current_context()
    return [context.params, context.meta, os.getcwd(), sorted(os.environ.items())]


def _repository(clone: Clone) -> object:
    git = Git(clone.root)
    return [
        allowances.suspensions(clone),
        git.settings(),
        digest(index.tagged(git)),
        stamps([*_ref_files(clone), *_state_files(clone), *_all_in(clone.root, FOLDER)]),
    ]


def _ref_files(clone: Clone) -> Iterator[str]:
    """Git moves a ref by renaming a file, which the time of its folder shows."""
    for git_dir in clone.git_dirs():
        yield from (os.path.join(git_dir, name) for name in ("HEAD", "reftable/tables.list"))
    yield from (os.path.join(clone.common, name) for name in ("packed-refs", "shallow"))
    for kind in ("heads", "remotes"):
        yield from (folder for folder, _, _ in os.walk(os.path.join(clone.common, "refs", kind)))


def _state_files(clone: Clone) -> Iterator[str]:
    for name in store.names_in(clone, ""):
        if name in _STATE_FOLDERS:
            yield from _all_in(clone.state(), name)
        elif name not in _BUSY_FILES and not os.path.isdir(clone.state(name)):
            yield clone.state(name)


def _all_in(parent: str, name: str) -> Iterator[str]:
    for folder, _, names in os.walk(os.path.join(parent, name)):
        yield folder
        yield from (f"{folder}/{each}" for each in names)


def _own_code() -> Iterator[str]:
    for name, module in sys.modules.items():
        if name.startswith("gitlessons") and module.__file__:
            yield module.__file__


def _name(clone: Clone) -> str:
    """Among the snapshots, which all go when a lesson is deleted."""
    context = click.get_current_context()
    form = "json" if context.params["as_json"] else "text"
    return f"snapshots/{clone.worktree_name()}.{context.command.name}.{form}"


def _keep(clone: Clone, key: str, printed: Printed, until: float, code: snapshot.Stamps) -> None:
    with suppress(OSError):  # where .git is read-only, it is made anew each time
        store.write(
            clone, _name(clone), {"key": key, "until": until, "code": code, "printed": printed}
        )
