"""What has changed in a work tree and what has been run there, for the `run` and `together` checks."""

import hashlib
import os
from collections.abc import Iterable, Sequence

from gitlessons.checks import run
from gitlessons.gates.machine import file_bytes
from gitlessons.model.actions import Action, Run, Write
from gitlessons.model.facts import Facts, Ran
from gitlessons.model.globs import relative
from gitlessons.model.lesson import FOLDER, Document, Lesson
from gitlessons.repo.diffs import WORK_TREE, changes, tree_files, untracked
from gitlessons.repo.git import Git
from gitlessons.state import runs
from gitlessons.state.clone import Clone

ABSENT = "absent"


def digest(clone: Clone, path: str) -> str:
    path = os.path.join(clone.root, path)
    if (content := file_bytes(path)) is not None:
        return hashlib.sha256(content).hexdigest()
    return str(os.lstat(path).st_mtime_ns) if os.path.lexists(path) else ABSENT


def facts_of(clone: Clone, default_ref: str) -> Facts:
    git = Git(clone.root)
    head, new = git.commit("HEAD"), untracked(git)
    records = runs.recorded(clone)
    bases = {head, branch_start(git, default_ref), *(record["head"] for record in records)}
    since = {base: {*_differing(git, base), *new} for base in bases if not base or git.commit(base)}
    known = (record for record in records if record["head"] in since)
    observed = [_ran(clone, record, since[record["head"]]) for record in known]
    return Facts(since[head], since[branch_start(git, default_ref)], (), observed)


def branch_start(git: Git, default_ref: str, tip: str = "HEAD") -> str | None:
    return (default_ref and git.ask("merge-base", tip, default_ref)) or git.commit(tip)


def _differing(git: Git, base: str | None) -> list[str]:
    return changed_paths(git, [base] if base else [], WORK_TREE)


def changed_paths(git: Git, bases: list[str], tip: str) -> list[str]:
    return [change.path for change in changes(git, bases, tip) if not change.path.startswith(f"{FOLDER}/")]


def _ran(clone: Clone, record: Document, differing: set[str]) -> Ran:
    """Content decides, so that committing or stashing and popping leaves a run fresh."""
    then = record["dirty"]
    changed = {path for path in {*differing, *then} if path not in then or then[path] != digest(clone, path)}
    return Ran(
        Run(clone.root, record["program"], tuple(record["args"])), record["outcome"], {*changed, *record["after"]}
    )


def note_runs(clone: Clone, required: list[Ran]) -> None:
    git = Git(clone.root)
    head = git.commit("HEAD")
    state = {"head": head, "dirty": {path: digest(clone, path) for path in (*_differing(git, head), *untracked(git))}}
    runs.record(
        clone,
        [
            state | {"program": ran.run.program, "args": ran.run.args, "outcome": ran.outcome, "after": [*ran.changed]}
            for ran in required
        ],
    )


def with_ages(clone: Clone, actions: Sequence[Action], default_ref: str) -> list[Action]:
    """A file that this branch made is still a draft, so a rule about existing files leaves it alone."""
    git = Git(clone.root)
    start = branch_start(git, default_ref)

    def aged(action: Action) -> Action:
        path = relative(action.path, clone.root)
        if not isinstance(action, Write) or action.age != "settled" or not path or not path.isprintable():
            return action
        return action if start and tree_files(git, start, path) else action._replace(age="fresh")

    return list(map(aged, actions))


def vouchers(lessons: Iterable[Lesson]) -> list[tuple[str, str]]:
    """Each `run` check that a git hook would test, as a lesson's id and a subject."""
    checks = ((lesson.id, check) for lesson in lessons for kind, check in lesson.each_check() if kind == "run")
    return [(id_, run.subject(check, moment)) for id_, check in checks for moment in ("commit", "push")]
