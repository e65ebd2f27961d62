"""The exceptions of a commit that is about to be made."""

import os
from contextlib import suppress

from gitlessons.changes.excepted_commits import findings_of_commit
from gitlessons.changes.exception_list import in_commits
from gitlessons.changes.looks import Look
from gitlessons.changes.project_files import InGit
from gitlessons.gates.agents_exceptions import added_in_turn, as_findings, subject_of
from gitlessons.gates.exception_reports import unused
from gitlessons.judge.excusing import excepted_by, new_markers, useless, without_excepted
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.model.actions import Action, Rewrite, Write
from gitlessons.model.exceptions import Written
from gitlessons.model.facts import Files
from gitlessons.model.findings import Finding, Problem
from gitlessons.model.lesson import AUTHOR, Lesson
from gitlessons.repo import history
from gitlessons.repo.git import Git
from gitlessons.snapshot.load import Snapshots
from gitlessons.state import exceptions, turns
from gitlessons.state.clone import Clone


def _texts(clone: Clone, actions: list[Action]) -> dict[str, tuple[str, list[str]]]:
    """By path, for the files that a lesson reads: what is staged, and what was there before."""
    texts = {}
    for action in actions:
        path = os.path.relpath(action.path, clone.root)
        if isinstance(action, Write) and action.after:
            texts[path] = (action.after, list(action.before))
        elif isinstance(action, Rewrite) and action.after:
            texts.setdefault(path, (action.after, [action.before, *action.also_before]))
    return texts


def marker_problems(
    clone: Clone, lessons: list[Lesson], actions: list[Action], files: Files
) -> list[Problem]:
    """A new comment that excuses nothing is refused. One that has become unused is CI's to tell."""
    if history.operation_under_way(clone):
        return []
    new = []
    for path, (after, befores) in _texts(clone, actions).items():
        new += new_markers(path, after, befores, key=lambda marker: (marker.lesson, marker.reason))
    return [unused(each, lessons, "error") for each in useless(new, lessons, clone.root, files)]


def agents_markers(
    clone: Clone, lessons: list[Lesson], actions: list[Action], session: str
) -> list[Finding]:
    """An agent may commit what a person wrote. Where nothing shows who did, the person is asked."""
    added = []
    turn, disputed = turns.read(clone, session), exceptions.disputed(clone)
    picked = [InGit(Git(clone.root), commit) for commit in history.commits_being_picked(clone)]
    for path, (after, befores) in _texts(clone, actions).items():
        befores += [files.text(path) or "" for files in picked]
        new = new_markers(path, after, befores)
        if new and turn and turn.began_at:
            with suppress(OSError):
                Look(turn, Snapshots(patience=None)).at_files([path])
            is_own = path in turn.own and turn.own[path].after == turn.files[path].name
            own = added_in_turn(turn, path, after, befores) if is_own else []
            new = [each for each in new if each in own or disputed(subject_of(each))]
        added += new
    return as_findings(added, lessons)


def with_trailers(
    clone: Clone,
    lessons: list[Lesson],
    findings: list[Finding],
    written: list[Written],
    agent: str | None,
) -> tuple[list[Finding], list[Problem]]:
    """`findings` are those of the whole commit: its message and its changes."""
    git = Git(clone.root)
    head = git.commit("HEAD")
    # No hook is told of --amend, but the commit that it replaces has the same trailer.
    earlier = in_commits(git, ["--no-walk", head], lessons) if head else []
    is_copy = history.operation_under_way(clone) or history.commits_being_merged(clone)
    said = {(each.lesson, each.reason) for each in (written if is_copy else earlier)}
    taken, problems = [], []
    for each in written:
        is_new = (each.lesson, each.reason) not in said
        is_used = without_excepted(findings, [each], lessons) != findings
        if agent and (is_new or is_used):
            taken.append(each)
        if is_new and not is_used and not _may_be_needed(clone, head, each, lessons):
            problems.append(unused(each, lessons, "error")._replace(path="the commit message"))
    return [*without_excepted(findings, written, lessons), *as_findings(taken, lessons)], problems


def _may_be_needed(clone: Clone, head: str | None, written: Written, lessons: list[Lesson]) -> bool:
    """By a later gate, or by the commit that this one amends."""
    lesson = excepted_by(written, lessons)
    if lesson is None:
        return False
    if written.kind == AUTHOR or needing([lesson], needs.BRANCH_CHANGES, needs.REPORTS):
        return True
    return bool(head and findings_of_commit(clone, head, lesson))
