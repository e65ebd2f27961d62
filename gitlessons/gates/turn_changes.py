"""What changed in a work tree during one turn: not what the person had left there, nor what a pull brought in."""

import os

from gitlessons.checks.banned import offending_lines
from gitlessons.checks.text import checks_on
from gitlessons.gates.changes import Texts, as_actions
from gitlessons.gates.machine import as_text, file_bytes
from gitlessons.gates.progress import ABSENT, file_digest
from gitlessons.model.actions import Action, Write
from gitlessons.model.globs import names
from gitlessons.model.lesson import FOLDER, Document, Lesson, is_lessons_path
from gitlessons.repo.diffs import WORK_TREE, Change, changes, tree_files, untracked
from gitlessons.repo.git import Git
from gitlessons.repo.history import commits_being_merged, operation_under_way
from gitlessons.state.clone import Clone

ABOUT_FILES = ("path", "run", "text", "together")
_STASHES = 5


def baseline(clone: Clone, lessons: list[Lesson]) -> Document:
    """Of a file with uncommitted changes this keeps a digest and the lines that already offend, never a copy."""
    git = Git(clone.root)
    head = git.commit("HEAD")
    paths = [change.path for change in _changes(git, [head] if head else [], lessons)]
    dirty = {path: [file_digest(clone, path), _lines_to_keep(clone, path, lessons)] for path in paths}
    may_stash = clone.has_reftable() or os.path.exists(os.path.join(clone.common, "logs", "refs", "stash"))
    stashed = ((may_stash and git.ask("rev-list", "-g", f"-{_STASHES}", "refs/stash", "--")) or "").split()
    return {
        "head": head,
        "stashed": stashed,
        "moves": _count_moves(git),
        "dirty": dirty,
        "lessons": [lesson.id for lesson in lessons],
    }


def changed_since(clone: Clone, start: Document, lessons: list[Lesson]) -> list[Action]:
    git, dirty = Git(clone.root), start["dirty"]
    found = _changes(git, _bases(clone, git, start), lessons)
    found = [c for c in found if c.path not in dirty or dirty[c.path][0] != file_digest(clone, c.path)]
    found = _beyond_stashes(git, found, start["stashed"]) if found else []
    new = {change.new: file_bytes(change.new) for change in found if change.new and checks_on(lessons, change.path)}
    vanished = (path for path, (then, _) in dirty.items() if then != ABSENT == file_digest(clone, path))
    gone = [*(Change(path, "", []) for path in vanished), *(change for change in found if not change.new)]
    own = {path: lines for path, (_, lines) in dirty.items()}
    actions = as_actions(clone, found, lessons, Texts(new, gone, own))
    were_there = {os.path.join(clone.root, path) for path, (then, _) in dirty.items() if then != ABSENT}
    return [_no_creation(action) if action.path in were_there else action for action in actions]


def _no_creation(action: Action) -> Action:
    return action._replace(age="fresh") if isinstance(action, Write) and action.age == "absent" else action


def commits_made(clone: Clone, start: Document) -> list[str]:
    """Those of this turn that HEAD still holds."""
    git = Git(clone.root)
    made = [commits[0] for commits, reason in _moves_since(git, start) if reason.startswith("commit")]
    return [commit for commit in made if git.is_ancestor(commit, "HEAD")]


def _beyond_stashes(git: Git, found: list[Change], stashes: list[str]) -> list[Change]:
    """What the person had stashed is theirs too. A stash's third parent holds its untracked files."""
    for stash in stashes:
        blobs = {change.path: change.new for change in changes(git, [f"{stash}^"], stash)}
        blobs |= tree_files(git, f"{stash}^3") if git.commit(f"{stash}^3") else {}
        same = {c.path for c in found if c.path in blobs and blobs[c.path] == _blob_of(git, c.new)}
        left = (change for change in found if change.path not in same)
        found = [c._replace(old=[*c.old, blobs[c.path]]) if c.path in blobs else c for c in left]
    return found


def _blob_of(git: Git, path: str) -> str:
    return git.text("hash-object", path) if path else ""


def _changes(git: Git, bases: list[str], lessons: list[Lesson]) -> list[Change]:
    """Those that matter, each with the file's full path where a blob would be."""
    scope = "." if any(lesson.has_check(*ABOUT_FILES) for lesson in lessons) else FOLDER
    found = [*changes(git, bases, WORK_TREE, scope), *(Change(path, "", []) for path in untracked(git, scope))]
    protecting = [check for lesson in lessons for _, check in lesson.each_check() if "write" in check]
    all_matter = any(lesson.has_check("run", "together") for lesson in lessons)

    def matters(path: str) -> bool:
        is_protected = is_lessons_path(path) or any(names(check, "write", path) for check in protecting)
        return all_matter or is_protected or bool(checks_on(lessons, path))

    relevant = (change for change in found if matters(change.path))
    full_paths = ((change, os.path.join(git.directory, change.path)) for change in relevant)
    return [c._replace(new=path if os.path.isfile(path) and not os.path.islink(path) else "") for c, path in full_paths]


def _bases(clone: Clone, git: Git, start: Document) -> list[str]:
    """Every commit that HEAD stood on or merged in this turn, except those that the turn made."""
    moves = _moves_since(git, start)
    made = {commits[0] for commits, reason in moves if reason.startswith("commit")}
    stood_on = [commit for commits, _ in moves for commit in (commits[0], *commits[2:])]
    under_way = ("CHERRY_PICK_HEAD", "REBASE_HEAD") if operation_under_way(clone) or clone.has_reftable() else ()
    picked = [git.commit(name) for name in ("HEAD", *under_way)]
    return [
        c
        for c in (start["head"], *stood_on, *picked, *start.get("merged", []), *commits_being_merged(clone))
        if c and c not in made
    ]


def _moves_since(git: Git, start: Document) -> list[tuple[list[str], str]]:
    """From HEAD's reflog, newest first: each commit with its parents, and why HEAD went there."""
    if (new := _count_moves(git) - start["moves"]) <= 0:
        return []
    log = git.ask("log", "-g", f"-{new}", "--no-show-signature", "--format=%H %P%x09%gs", "HEAD", "--") or ""
    return [(line.partition("\t")[0].split(), line.partition("\t")[2]) for line in log.split("\n") if line]


def _count_moves(git: Git) -> int:
    return int(git.ask("rev-list", "-g", "--count", "HEAD", "--") or 0)


def _lines_to_keep(clone: Clone, path: str, lessons: list[Lesson]) -> str:
    checks = checks_on(lessons, path)
    text = as_text(file_bytes(os.path.join(clone.root, path))) if checks else ""
    lines = {number: line for check in checks for number, line in offending_lines(check, text or "").items()}
    return "\n".join(lines.values())
