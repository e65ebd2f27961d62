"""What the person does to files between turns: putting one back, or correcting instructions."""

import os
import time
from collections import Counter

from gitlessons.hosts.table import HOSTS
from gitlessons.learning import fingerprints, signals, worker_calls
from gitlessons.model.record import TypedDict
from gitlessons.state import store
from gitlessons.state.clone import Clone, head_ref
from gitlessons.state.sessions import Where

REVERTS = 2
_PICKED_OUT = 3  # more files than this are an attempt thrown away, which says nothing of any one
_WATCH_SECONDS = 14 * 86400
_MOST_FILES = 200
_MOST_LINES = 2000
_INSTRUCTIONS = [
    name for row in HOSTS.values() for name in (*row.instructions, *row.root_instructions)
]


class _Watch(TypedDict):
    """A file that an agent changed, with its fingerprints."""

    before: str
    after: str
    where: Where
    at: float


def _name(clone: Clone) -> str:
    return f"watched/{clone.worktree_name()}.json"


def _position(clone: Clone) -> list[object]:
    """A checkout or a stash also puts files back, and means nothing by it."""
    return [head_ref(clone.git_dir), _reflog_size(clone.common, "refs/stash")]


def _reflog_size(git_dir: str, ref: str) -> int:
    log = os.path.join(git_dir, "logs", ref)
    return os.path.getsize(log) if os.path.exists(log) else 0


def _instructions(clone: Clone, memory_files: list[str]) -> dict[str, list[str]]:
    """By file, a fingerprint of each line."""
    found = {}
    for path in (*_INSTRUCTIONS, *memory_files):
        if text := fingerprints.text_of(os.path.join(clone.root, path)):
            lines = text.split("\n")[:_MOST_LINES]
            found[path] = [fingerprints.exact(clone, line)[:8] for line in lines if line.strip()]
    return found


def after_turn(clone: Clone, before: dict[str, str], where: Where, memory_files: list[str]) -> None:
    """`before` has the state of each file as the agent first wrote to it."""
    with store.locked(clone, "watched"):
        earlier: dict[str, _Watch] = store.read(clone, _name(clone)).get("files", {})
        files = {
            path: watch
            for path, watch in earlier.items()
            if fingerprints.of_file(clone, path) == watch["after"]
        }
        for path, state in before.items():
            if (after := fingerprints.of_file(clone, path)) != state:
                files[path] = _Watch(before=state, after=after, where=where, at=time.time())
        record = {
            "files": dict(list(files.items())[-_MOST_FILES:]),
            "instructions": _instructions(clone, memory_files),
            "position": _position(clone),
            "moved": _reflog_size(clone.git_dir, "HEAD"),
        }
        store.write(clone, _name(clone), record)


def before_turn(clone: Clone, session: str) -> None:
    with store.locked(clone, "watched"):
        record = store.read(clone, _name(clone))
        if not record.get("position"):
            return
        recent: dict[str, _Watch] = {
            path: watch
            for path, watch in record["files"].items()
            if watch["at"] > time.time() - _WATCH_SECONDS
        }
        states = {path: fingerprints.of_file(clone, path) for path in recent}
        untouched = {
            path: watch for path, watch in recent.items() if states[path] == watch["after"]
        }
        store.write(clone, _name(clone), {"files": untouched})
    if record["position"] == _position(clone):
        reverted = [path for path, watch in recent.items() if states[path] == watch["before"]]
        is_wholesale = len(reverted) > _PICKED_OUT
        for path in reverted:
            _note_revert(clone, path, recent[path]["where"], session, is_wholesale)
        _note_corrected_lines(clone, record["instructions"], record["moved"])


def _note_revert(clone: Clone, path: str, where: Where, session: str, is_wholesale: bool) -> None:
    every = signals.record(
        clone, "reverted", fingerprints.exact(clone, path), where, is_wholesale=is_wholesale
    )
    reverts = [signal for signal in every if not signal["is_wholesale"]]
    if not is_wholesale and len({signal["session"] for signal in reverts}) >= REVERTS:
        why = f"You put it back {len(reverts)} times after an agent changed it."
        worker_calls.run(
            clone, "habit", rule=f"Never edit `{path}`", why=why, session=session, path=path
        )


def _note_corrected_lines(clone: Clone, earlier: dict[str, list[str]], reflog_size: int) -> None:
    """After a pull or a commit, nothing shows who changed a file of the repository."""
    has_moved = reflog_size != _reflog_size(clone.git_dir, "HEAD")
    now = _instructions(clone, [path for path in earlier if os.path.isabs(path)])
    for path, lines in earlier.items():
        old, new = Counter(lines), Counter(now.get(path, []))
        changed = max((old - new).total(), (new - old).total())
        if changed and (os.path.isabs(path) or not has_moved):
            signals.record(
                clone, "memory", fingerprints.exact(clone, path), file=path, lines=changed
            )
