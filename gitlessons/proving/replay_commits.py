"""Past commits as actions. A gate reads one change with several calls to git; this reads a hundred with two."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gitlessons.changes.actions import DECISION_TRAILER, Texts, as_actions
from gitlessons.changes.real_world import as_text
from gitlessons.kinds.text import checks_on
from gitlessons.model.actions import Action, Finish, Message, Track, Write
from gitlessons.model.facts import Facts
from gitlessons.model.lesson import Lesson, is_lessons_path
from gitlessons.repo import history
from gitlessons.repo.blobs import cat_objects
from gitlessons.repo.diffs import Change, read_raw
from gitlessons.repo.git import Git
from gitlessons.state.clone import Clone

_AT_ONCE = 50
_MAX_BYTES = 2_000_000  # larger files are made by programs, and a hundred versions of one would fill the memory


class Past(NamedTuple):
    """One thing that happened."""

    unit: str  # commit, command, tool call or turn
    label: str
    actions: list[Action]
    root: str
    facts: Facts


def recent_commits(git: Git, clone: Clone, tip: str, number: int) -> list[str]:
    """Merges bring nothing of their own, and at the edge of a shallow clone every file would look new."""
    edge = history.shallow_boundary(clone).split()
    return [
        each for each in git.lines("rev-list", "--no-merges", f"--max-count={number}", tip, "--") if each not in edge
    ]


def past_commits(clone: Clone, commits: list[str], lessons: list[Lesson], tip: str) -> Iterator[Past]:
    git = Git(clone.root)
    on_branch = _changed_with(git, tip, len(commits)) if any(each.has_check("together") for each in lessons) else {}
    for batch in (commits[at : at + _AT_ONCE] for at in range(0, len(commits), _AT_ONCE)):
        changed, messages = _changes(git, batch), history.messages(git, ["--no-walk", *batch])
        checked = [change for changes in changed.values() for change in changes if checks_on(lessons, change.path)]
        blobs = cat_objects(git, {blob for change in checked for blob in (change.new, *change.old) if blob}, _MAX_BYTES)
        for commit in batch:
            own = [change for change in changed[commit] if not is_lessons_path(change.path)]
            is_decision = DECISION_TRAILER in messages[commit] and len(own) < len(changed[commit])
            actions = [
                *_file_actions(clone, own, blobs),
                Message(clone.root, messages[commit]),
                Finish(clone.root, "branch"),
            ]
            facts = Facts((), on_branch.get(commit, ()), [change.path for change in own])
            subject = messages[commit].partition("\n")[0]
            yield Past("commit", f"{commit[:10]} {subject}", [] if is_decision else actions, clone.root, facts)


def _changes(git: Git, commits: list[str]) -> dict[str, list[Change]]:
    fields = git.lines(
        "diff-tree", "--stdin", "-r", "--root", "--raw", "-z", "-M", stdin="\n".join([*commits, ""]).encode()
    )
    found: dict[str, list[Change]] = {commit: [] for commit in commits}
    for entry in read_raw(fields):
        found[entry.commit].append(Change(entry.path, entry.new, [entry.old], entry.renamed_from, entry.removed))
    return found


def _file_actions(clone: Clone, changes: list[Change], blobs: dict[str, bytes | None]) -> Iterator[Action]:
    """A text check judges lines, so it is given only those that came and went."""
    read = [
        change for change in changes if all(blobs.get(blob) is not None for blob in (change.new, *change.old) if blob)
    ]
    lines = {
        c.path: [Counter((as_text(blobs.get(blob)) or "").split("\n")) for blob in (c.old[0], c.new)] for c in read
    }
    went = "\n".join(line for old, new in lines.values() for line in (old - new).elements())
    for change, write in zip(changes, as_actions(clone, changes, [], Texts({}, [], {})), strict=True):
        if change.path in lines and isinstance(write, Write):
            old, new = lines[change.path]
            write = write._replace(after="\n".join((new - old).elements()), before=(went,), partial=True)
        yield write
        if not change.removed:
            yield Track(os.path.join(clone.root, change.path))


def _changed_with(git: Git, tip: str, number: int) -> dict[str, list[str]]:
    """For each commit that a merge brought in, all the files of that merge: `together` judges a whole branch."""
    rows = (row.split() for row in git.lines("rev-list", "--parents", f"--max-count={2 * number}", tip, "--"))
    parents = {commit: rest for commit, *rest in rows}
    main_line = git.lines("rev-list", "--first-parent", f"--max-count={2 * number}", tip, "--")
    merges = [commit for commit in reversed(main_line) if len(parents.get(commit, [])) > 1]
    options = ("--stdin", "-r", "--raw", "-z", "--no-renames", "--diff-merges=first-parent")
    files: dict[str, list[str]] = {merge: [] for merge in merges}
    for entry in read_raw(git.lines("diff-tree", *options, stdin="\n".join([*merges, ""]).encode())):
        files[entry.commit].append(entry.path)
    found: dict[str, list[str]] = {commit: [] for commit in main_line}
    for merge in merges:
        pending = parents[merge][1:]
        while pending:
            if (commit := pending.pop()) not in found:
                found[commit] = files[merge]
                pending += parents.get(commit, [])
    return found
