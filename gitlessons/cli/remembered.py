"""Printing a listing again, while nothing that it was made from has changed.

Only commands that show things use this. No verdict and no decision rests on it.
"""

import json
import math
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import click

from gitlessons.cli.selection import current_clone, is_global
from gitlessons.cli.terminal import echo, recording
from gitlessons.model.digest import digest
from gitlessons.model.errors import LessonsError
from gitlessons.model.lesson import ACTIVE, ARCHIVE, INBOX, PROPOSED, SKILLS
from gitlessons.model.record import Record
from gitlessons.repo import history, index
from gitlessons.repo.git import Git
from gitlessons.state import allowances, personal, snapshot, store
from gitlessons.state.clone import Clone, rooted_at


class Validity(Record):
    """What was printed holds until then, and while these files stay as they are."""

    until: float = math.inf
    files: Sequence[str] = ()


# What else a command's output depends on, as values that JSON can hold.
Inputs = Callable[[Clone], object]

# Nothing shows when a passing failure is over, as of a partial clone that could not fetch.
_LONGEST_SECONDS = 600
_SECOND_NS = 1_000_000_000
# Sessions keep writing these. A command that shows a part of one has that among its `Inputs`.
_BUSY_FILES = """
    counts.json counts.log errands.json given.jsonl habits.json outbox.json signals.json
""".split()
_STATE_FOLDERS = ("proposals", "readings", store.WRITTEN)


class StillChangingError(Exception):
    """A file is so new that its time might not show the next change."""


def print_once(printer: Callable[[], Validity], more_inputs: Inputs = lambda _: None) -> None:
    """The inputs are read first, so a change while it prints makes the next run print anew."""
    found = None if is_global() else _keeper_and_key(more_inputs)
    if found is None:
        printer()
        return
    keeper, key = found
    last = store.read(keeper, _name(keeper))
    if last.get("key") == key and time.time() < last["until"] and snapshot.are_fresh(last["files"]):
        for text, is_talk in last["printed"]:
            echo(text, is_talk)
        return
    started = time.time_ns()
    with recording() as printed:
        until, files = printer()
    if is_global():  # it has turned to the personal lessons, of which the key tells too little
        return
    with suppress(OSError):  # where .git is read-only, it is made anew each time
        memory = {
            "key": key,
            "until": min(until, time.time() + _LONGEST_SECONDS),
            "files": snapshot.stamps_of([*_own_code(), *files], started),
            "printed": printed,
        }
        store.write(keeper, _name(keeper), memory)


def stamps(paths: list[str]) -> snapshot.Stamps:
    now = time.time_ns()
    found = snapshot.stamps_of(paths, now)
    # Some file systems keep only whole seconds, or even only every second one.
    coarse = (stamp[0] for stamp in found.values() if stamp and stamp[0] % _SECOND_NS == 0)
    if (paths and not found) or max(coarse, default=0) > now - 2 * _SECOND_NS:
        raise StillChangingError
    return found


def _keeper_and_key(more_inputs: Inputs) -> tuple[Clone, str] | None:
    """The keeper is the personal repository, if there is one.

    Deleting a personal lesson must leave no copy in any project.
    """
    with suppress(LessonsError, OSError, StillChangingError):
        here = current_clone()
        own = rooted_at(personal.folder())
        clones = [here, own] if own else [here]
        if all(os.path.isdir(clone.state()) for clone in clones):
            inputs = [more_inputs(here), _request(), *map(_repository, clones)]
            return own or here, digest(json.dumps(inputs).encode())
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
        history.worktree_heads(git) if len(clone.git_dirs()) > 1 else [],
        stamps([*_ref_files(clone), *_state_files(clone), *_lesson_files(clone)]),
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


def _lesson_files(clone: Clone) -> Iterator[str]:
    """Each folder by its name, since it may be a link, which a walk would not enter."""
    for folder in (ACTIVE, ARCHIVE, INBOX, PROPOSED, SKILLS):
        yield from _all_in(clone.root, folder)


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
