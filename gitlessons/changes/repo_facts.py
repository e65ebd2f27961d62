"""What has changed in a work tree and what has been run there, for `run` and `together` checks."""

import os
from collections.abc import Sequence

from gitlessons.changes.real_world import file_bytes
from gitlessons.kinds.shared.outcomes import written
from gitlessons.model.actions import Action, Run, Write
from gitlessons.model.digest import digest
from gitlessons.model.facts import Facts, Ran
from gitlessons.model.globs import relative
from gitlessons.model.lesson import is_lessons_path
from gitlessons.model.secrets import redacted
from gitlessons.repo import index, walks
from gitlessons.repo.diffs import WORK_TREE, changes, tree_files, untracked
from gitlessons.repo.git import Git
from gitlessons.repo.status import Status
from gitlessons.state import runs
from gitlessons.state.clone import Clone
from gitlessons.state.runs import RunRecord

ABSENT = "absent"
_PATHS_AT_ONCE = 500  # on one command line


def file_digest(clone: Clone, path: str) -> str:
    path = os.path.join(clone.root, path)
    if (content := file_bytes(path)) is not None:
        return digest(content)
    return str(os.lstat(path).st_mtime_ns) if os.path.lexists(path) else ABSENT


def facts_of(
    clone: Clone, default_ref: str, in_call: bool = False, now: Status | None = None
) -> Facts:
    """With `in_call` a git hook is asking, which a call's pending runs reach only if they pass.

    `now` spares a second pass over the work tree, which in a large one takes a second.
    """
    git = Git(clone.root)
    head = (now.head or None) if now else git.commit("HEAD")
    start = branch_start(git, default_ref)
    records = [
        record for record in runs.recorded(clone) if in_call or record["outcome"] != "pending"
    ]
    named = {head, start, *(record["head"] for record in records)}
    bases = [base for base in named if base in (None, "", head, start) or git.commit(base)]
    if now:
        uncommitted = {path for path in now.files if not is_lessons_path(path)}
        since = {base: uncommitted.union(_committed_since(git, base, head)) for base in bases}
    else:
        new = untracked(git)
        since = {base: {*_differing(git, base), *new} for base in bases}
    known = (record for record in records if record["head"] in since)
    observed = [_ran(clone, record, since[record["head"]]) for record in known]
    return Facts(since[head], since[start], (), observed)


def _committed_since(git: Git, base: str | None, head: str | None) -> list[str]:
    if not head or base == head:
        return []
    return changed_paths(git, [base] if base else [], head)


def branch_start(git: Git, default_ref: str, tip: str = "HEAD") -> str | None:
    fork = walks.merge_base(git, tip, default_ref) if default_ref else None
    return fork or git.commit(tip)


def _differing(git: Git, base: str | None) -> list[str]:
    return changed_paths(git, [base] if base else [], WORK_TREE)


def changed_paths(git: Git, bases: list[str], tip: str) -> list[str]:
    return [change.path for change in changes(git, bases, tip) if not is_lessons_path(change.path)]


def _ran(clone: Clone, record: RunRecord, differing: set[str]) -> Ran:
    """Content decides, so that committing or stashing and popping leaves a run fresh."""
    then = record["dirty"]
    changed = {
        path
        for path in {*differing, *then}
        if path not in then or then[path] != file_digest(clone, path)
    }
    outcome = "passed" if record["outcome"] == "pending" else record["outcome"]
    typed = str(record.get("typed") or record["program"])
    folder = os.path.normpath(os.path.join(clone.root, record.get("folder", "")))
    run = Run(folder, record["program"], tuple(record["args"]), via=(typed,))
    return Ran(run, outcome, {*changed, *record["after"]})


def _dirty(clone: Clone, head: str | None) -> dict[str, str]:
    git = Git(clone.root)
    return {path: file_digest(clone, path) for path in (*_differing(git, head), *untracked(git))}


def note_start(clone: Clone, call: str) -> None:
    """Of a call in which only required runs can change files."""
    head = Git(clone.root).commit("HEAD")
    runs.note_start(clone, runs.Start(call=call, head=head, dirty=_dirty(clone, head)))


def _forgiven(clone: Clone, start: runs.Start, dirty: dict[str, str]) -> list[RunRecord]:
    """The earlier runs, as if they had seen what the required runs have written since `start`.

    Otherwise a formatter and a generator would each make the other stale, for ever.
    """
    before = start["dirty"]
    own = [path for path in {*before, *dirty} if before.get(path) != dirty.get(path)]
    records = runs.recorded(clone)
    for seen in (record["dirty"] for record in records if record["head"] == start["head"]):
        fresh = [path for path in own if seen.get(path) == before.get(path)]
        seen.update({path: dirty.get(path) or file_digest(clone, path) for path in fresh})
    return [record for record in records if record["outcome"] != "pending"]


def note_runs(clone: Clone, required: list[Ran], call: str) -> None:
    """A run that was noted when its call began keeps the files as they were then."""
    git = Git(clone.root)
    head = git.commit("HEAD")
    dirty = _dirty(clone, head)
    begun, start = _pending_runs(clone, call), runs.start_of(clone, call)
    records = _forgiven(clone, start, dirty) if start and start["head"] == head else []
    for ran in required:
        record = RunRecord(
            head=head,
            dirty=dirty,
            program=ran.run.program,
            typed=redacted(ran.run.via[-1]),
            args=_args(ran.run),
            folder=relative(ran.run.path, clone.root) or "",
            outcome=ran.outcome,
            after=sorted(set(ran.changed) - index.ignored(git, ran.changed)),
            call=call,
        )
        if earlier := begun.get(_command(record)):
            record["head"], record["dirty"] = earlier["head"], earlier["dirty"]
        records.append(record)
    runs.record(clone, records)


def _pending_runs(clone: Clone, call: str) -> dict[tuple[str, ...], RunRecord]:
    of_call = (record for record in runs.recorded(clone) if record["call"] == call)
    return {_command(record): record for record in of_call if record["outcome"] == "pending"}


def _command(record: RunRecord) -> tuple[str, ...]:
    return record["program"], *record["args"]


def _args(run: Run) -> list[str]:
    return redacted("\n".join(run.args)).split("\n") if run.args else []


def idle(clone: Clone, actions: Sequence[Action]) -> set[str]:
    writes = [action for action in actions if isinstance(action, Write)]
    absent = [
        write
        for write in writes
        if write.removes and "*" not in write.path and not os.path.lexists(write.path)
    ]
    return {
        *written(absent, clone.root),
        *index.ignored(Git(clone.root), written(writes, clone.root)),
    }


def with_ages(clone: Clone, actions: Sequence[Action], default_ref: str) -> list[Action]:
    """A file that this branch made is still a draft, so a rule about existing files spares it."""
    git = Git(clone.root)
    writes = [each for each in actions if isinstance(each, Write) and each.age == "settled"]
    paths = filter(None, (relative(write.path, clone.root) for write in writes))
    asked = sorted({path for path in paths if path.isprintable()})
    start = branch_start(git, default_ref) if asked else None
    old = _with_files(git, start, asked) if start else set()
    fresh = {os.path.join(clone.root, path) for path in asked if path not in old}

    def aged(action: Action) -> Action:
        if isinstance(action, Write) and action.age == "settled" and action.path in fresh:
            return action._replace(age="fresh")
        return action

    return list(map(aged, actions))


def _with_files(git: Git, commit: str, paths: list[str]) -> set[str]:
    """The commit's files at or under `paths`, and the folders above them."""
    found = {""}
    for start in range(0, len(paths), _PATHS_AT_ONCE):
        for path in tree_files(git, commit, *paths[start : start + _PATHS_AT_ONCE]):
            while path not in found:
                found.add(path)
                path = os.path.dirname(path)
    return found
