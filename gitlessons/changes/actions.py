"""Changed files and new commits as actions."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial

from gitlessons.changes import whole_files
from gitlessons.changes.added_text import AddedText, Changed, Text
from gitlessons.changes.readers import Readers
from gitlessons.hosts.skill import is_rendered_path
from gitlessons.hosts.table import HOSTS
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.model.actions import MERGE, PLAIN_COMMIT, Action, Message, Track, Write
from gitlessons.model.lesson import POLICY, SKILLS, Lesson, is_lessons_path, is_sealed_path
from gitlessons.model.marks import BLOCK, EXPORT
from gitlessons.repo import history, walks
from gitlessons.repo.blobs import cat_objects, committed_text
from gitlessons.repo.diffs import Change, changes
from gitlessons.repo.git import Git
from gitlessons.repo.messages import merges_among
from gitlessons.state.clone import Clone

DECISION_TRAILER = "\nLesson-Action: "


def file_actions(clone: Clone, bases: list[str], tip: str, lessons: list[Lesson]) -> list[Action]:
    """Lessons do not judge their own folder: "never edit YAML files" would stop every decision."""
    if not needing(lessons, *needs.OF_FILES):
        return []
    git, readers = Git(clone.root), Readers(lessons)
    found = [change for change in changes(git, bases, tip) if not is_lessons_path(change.path)]
    # With several bases, a file that only the first one had is not among the changes.
    has_text = len(set(bases)) > 1 and readers.read_by_line(each.path for each in found if each.new)
    from_first = changes(git, bases[:1], tip) if has_text else found
    gone = [change for change in from_first if not change.new]
    texts = AddedText(git, Changed(found, gone, {}), readers).by_path()
    writes = [as_write(clone, change, texts.get(change.path)) for change in found]
    whole = whole_files.in_blobs(git, whole_files.wanted(found, readers), cat_objects)
    tracked = (Track(write.path) for write in writes if not write.removes)
    return [*writes, *whole, *tracked]


def as_write(clone: Clone, change: Change, text: Text | None = None) -> Write:
    path = os.path.join(clone.root, change.path)
    origin = os.path.join(clone.root, change.renamed_from) if change.renamed_from else ""
    write = Write(path, renamed_from=origin, found=True, removes=change.removed, age=_age(change))
    return write._replace(after=text.after, before=text.before) if text else write


def _age(change: Change) -> str:
    if change.renamed_from or not any(change.old):
        return "fresh" if change.removed else "absent"
    return "settled" if all(change.old) else "fresh"


def _added_on_the_way(
    clone: Clone, revisions: Sequence[str], lessons: list[Lesson]
) -> list[Action]:
    """A file that must not be committed is in the history even if a later commit removes it."""
    if not needing(lessons, needs.TRACKED):
        return []
    paths = walks.paths_added(Git(clone.root), revisions)
    return [
        Track(os.path.join(clone.root, path)) for path in sorted(paths) if not is_lessons_path(path)
    ]


def commit_actions(clone: Clone, revisions: Sequence[str], lessons: list[Lesson]) -> list[Action]:
    return [
        *_added_on_the_way(clone, revisions, lessons),
        *message_actions(clone, revisions, lessons),
    ]


def message_actions(clone: Clone, revisions: Sequence[str], lessons: list[Lesson]) -> list[Action]:
    if not needing(lessons, needs.MESSAGES):
        return []
    git = Git(clone.root)
    messages = history.messages(git, revisions).items()
    merges = merges_among(git, revisions)
    return [
        Message(clone.root, text, commit, sort=MERGE if commit in merges else PLAIN_COMMIT)
        for commit, text in messages
        if not _is_committed_decision(git, commit, text)
    ]


def is_decision(message: str, changed_paths: Callable[[], list[str]]) -> bool:
    """One of ours, or a squash of several, which may keep no more than a title.

    The message alone is not enough, since anyone can type it.
    """
    subject = message.partition("\n")[0].lower()
    if DECISION_TRAILER.lstrip() not in message and not re.search("lesson|skill", subject):
        return False
    paths = changed_paths()
    others = [path for path in paths if not is_lessons_path(path) and path != EXPORT]
    if any(path.startswith(f"{SKILLS}/") for path in paths):
        others = [path for path in others if not is_rendered_path(path)]
    if POLICY in paths:  # a founding brings the agents' settings
        return all(_is_agents_setting(path) or is_rendered_path(path) for path in others)
    return any(map(is_sealed_path, paths)) and not others


def is_staged_decision(git: Git, message: str) -> bool:
    """As after `git merge --squash` of a branch of decisions."""
    staged = partial(git.lines, "diff", "--cached", "--name-only", "--no-renames", "-z")
    return is_decision(message, staged) and not _edits_around_export(git, "HEAD", ":0")


def _is_committed_decision(git: Git, commit: str, message: str) -> bool:
    if not is_decision(message, partial(walks.paths_changed_by, git, commit)):
        return False
    return not _edits_around_export(git, f"{commit}^", commit)


def _edits_around_export(git: Git, before: str, after: str) -> bool:
    """A decision writes only our block of that file."""
    texts = (committed_text(git, side, EXPORT) for side in (before, after))
    old, new = (re.sub(BLOCK, "", text).split() for text in texts)
    return old != new


def _is_agents_setting(path: str) -> bool:
    folder = path.partition("/")[0]
    return any(
        path in (row.project_hooks, row.servers) or folder == row.home.partition("/")[0]
        for row in HOSTS.values()
    )
