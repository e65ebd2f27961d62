"""What has changed in a work tree and what has been run there, for the `run` and `together` checks."""

import os
from collections.abc import Sequence

from gitlessons.changes.real_world import file_bytes
from gitlessons.kinds.shared.outcomes import written
from gitlessons.model.actions import Action, Run, Write
from gitlessons.model.digest import digest
from gitlessons.model.facts import Facts, Ran
from gitlessons.model.globs import relative
from gitlessons.model.lesson import Document, is_lessons_path
from gitlessons.model.secrets import redacted
from gitlessons.repo import index, walks
from gitlessons.repo.diffs import WORK_TREE, changes, tree_files, untracked
from gitlessons.repo.git import Git
from gitlessons.repo.status import Status
from gitlessons.state import runs
from gitlessons.state.clone import Clone

ABSENT = "absent"


def file_digest(clone: Clone, path: str) -> str:
    path = os.path.join(clone.root, path)
    if (content := file_bytes(path)) is not None:
        return digest(content)
    return str(os.lstat(path).st_mtime_ns) if os.path.lexists(path) else ABSENT


def facts_of(
    clone: Clone, default_ref: str, in_call: bool = False, now: Status | None = None
) -> Facts:
    """With `in_call`, a git hook is asking, which the pending runs of a call lead up to only if they pass.

    `now` spares a second pass over the work tree, which in a large one takes a second.
    """
    git = Git(clone.root)
    head, start = git.commit("HEAD"), branch_start(git, default_ref)
    records = [
        record for record in runs.recorded(clone) if in_call or record["outcome"] != "pending"
    ]
    bases = [
        base
        for base in {head, start, *(record["head"] for record in records)}
        if not base or git.commit(base)
    ]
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
    return changed_paths(git, [base] if base else [], head) if head and base != head else []


def branch_start(git: Git, default_ref: str, tip: str = "HEAD") -> str | None:
    return (default_ref and walks.merge_base(git, tip, default_ref)) or git.commit(tip)


def _differing(git: Git, base: str | None) -> list[str]:
    return changed_paths(git, [base] if base else [], WORK_TREE)


def changed_paths(git: Git, bases: list[str], tip: str) -> list[str]:
    return [change.path for change in changes(git, bases, tip) if not is_lessons_path(change.path)]


def _ran(clone: Clone, record: Document, differing: set[str]) -> Ran:
    """Content decides, so that committing or stashing and popping leaves a run fresh."""
    then = record["dirty"]
    changed = {
        path
        for path in {*differing, *then}
        if path not in then or then[path] != file_digest(clone, path)
    }
    outcome = "passed" if record["outcome"] == "pending" else record["outcome"]
    return Ran(
        Run(clone.root, record["program"], tuple(record["args"])),
        outcome,
        {*changed, *record["after"]},
    )


def note_runs(clone: Clone, required: list[Ran], call: str) -> None:
    """A run that was noted when its call began keeps the files as they were then."""
    git = Git(clone.root)
    head = git.commit("HEAD")
    now = {
        "head": head,
        "dirty": {
            path: file_digest(clone, path) for path in (*_differing(git, head), *untracked(git))
        },
    }
    pending = (
        record
        for record in runs.recorded(clone)
        if (record["call"], record["outcome"]) == (call, "pending")
    )
    begun = {(record["program"], *record["args"]): record for record in pending}
    records = []
    for ran in required:
        after = sorted(set(ran.changed) - index.ignored(git, ran.changed))
        result = {
            "program": ran.run.program,
            "args": _args(ran.run),
            "outcome": ran.outcome,
            "after": after,
            "call": call,
        }
        records.append(begun.get((ran.run.program, *_args(ran.run)), now) | result)
    runs.record(clone, records)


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
    """A file that this branch made is still a draft, so a rule about existing files leaves it alone."""
    git = Git(clone.root)
    start = branch_start(git, default_ref)

    def aged(action: Action) -> Action:
        path = relative(action.path, clone.root)
        if (
            not isinstance(action, Write)
            or action.age != "settled"
            or not path
            or not path.isprintable()
        ):
            return action
        return action if start and tree_files(git, start, path) else action._replace(age="fresh")

    return list(map(aged, actions))
