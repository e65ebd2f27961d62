"""Changed files and new commits as actions."""

import os
from collections.abc import Iterator, Mapping, Sequence

from gitlessons.changes.file_text import offending_part
from gitlessons.changes.real_world import MAX_TEXT_BYTES, as_text
from gitlessons.hosts.skill import is_rendered_path
from gitlessons.kinds.path import UNSTAGE
from gitlessons.kinds.text import checks_on
from gitlessons.model.actions import Action, Message, Track, Write
from gitlessons.model.findings import Finding
from gitlessons.model.lesson import Document, Lesson, is_lessons_path
from gitlessons.model.marks import EXPORT
from gitlessons.model.record import Record
from gitlessons.repo import history
from gitlessons.repo.blobs import blob_stream, cat_objects
from gitlessons.repo.diffs import Change, changes
from gitlessons.repo.git import Git
from gitlessons.state.clone import Clone

DECISION_TRAILER = "\nLesson-Action: "


def file_actions(clone: Clone, bases: list[str], tip: str, lessons: list[Lesson]) -> list[Action]:
    """Lessons do not judge their own folder: a rule such as "never edit YAML files" would stop every decision."""
    if not any(lesson.has_check("path", "text") for lesson in lessons):
        return []
    git = Git(clone.root)
    found = [change for change in changes(git, bases, tip) if not is_lessons_path(change.path)]
    new = _blob_texts(git, [(change.new, change.path) for change in found], lessons)
    # With several bases, a file that only the first one had is not among the changes.
    from_first = changes(git, bases[:1], tip) if new and len(set(bases)) > 1 else found
    gone = [change for change in from_first if not change.new]
    tracked = (Track(os.path.join(clone.root, change.path)) for change in found if not change.removed)
    return [*as_actions(clone, found, lessons, Texts(new, gone, {})), *tracked]


class Texts(Record):
    new: Mapping[str, str | None]  # by `Change.new`, for each file that a text check looks at
    gone: list[Change]  # files that were there at the start and are not now
    own: Mapping[str, str]  # by path, uncommitted text that was there at the start


def as_actions(clone: Clone, found: list[Change], lessons: list[Lesson], texts: Texts) -> Iterator[Action]:
    checked = {change.path: change for change in (*texts.gone, *found) if checks_on(lessons, change.path)}
    old = _blob_texts(Git(clone.root), [(blob, c.path) for c in checked.values() for blob in c.old], lessons)
    pasts = {
        path: [*(old.get(blob) or "" for blob in change.old), texts.own.get(path, "")]
        for path, change in checked.items()
    }
    # Git pairs a moved file with its origin only if both are tracked and mostly alike.
    vanished = "\n".join(text for change in texts.gone for text in pasts.get(change.path, []))
    afters = {path: texts.new.get(change.new) for path, change in checked.items()}
    lost = {line for path, past in pasts.items() for line in _lines(past[0]) - _lines(afters[path] or "")}
    for change in found:
        path = os.path.join(clone.root, change.path)
        origin = os.path.join(clone.root, change.renamed_from) if change.renamed_from else ""
        write = Write(path, renamed_from=origin, found=True, removes=change.removed, age=_age(change))
        if not (change.new and change.path in checked):
            yield write
            continue
        after = afters[change.path]
        moved_here = "\n".join(lost & _lines(after or ""))
        before = (*pasts[change.path], moved_here, "" if any(change.old) else vanished)
        yield write._replace(after=after, before=before)


def _blob_texts(git: Git, files: list[tuple[str, str]], lessons: list[Lesson]) -> dict[str, str | None]:
    """By blob, for those that a text check looks at. Each of `files` is a blob and its path."""
    checks: dict[str, list[Document]] = {}
    for blob, path in files:
        if blob and (found := checks_on(lessons, path)):
            checks.setdefault(blob, []).extend(found)
    contents = cat_objects(git, checks, MAX_TEXT_BYTES)
    texts = {blob: as_text(content) for blob, content in contents.items()}
    for blob in (blob for blob, content in contents.items() if content is None):
        with blob_stream(git, blob) as stream:
            texts[blob] = offending_part(stream, checks[blob])
    return texts


def _age(change: Change) -> str:
    if change.renamed_from or not any(change.old):
        return "fresh" if change.removed else "absent"
    return "settled" if all(change.old) else "fresh"


def _lines(text: str) -> set[str]:
    return {line.strip() for line in text.split("\n") if line}


def _added_on_the_way(clone: Clone, revisions: Sequence[str], lessons: list[Lesson]) -> list[Action]:
    """A file that must not be committed is in the history even if a later commit removes it."""
    if not any(kind == "path" and "commit" in check for lesson in lessons for kind, check in lesson.each_check()):
        return []
    listing = ("log", "--no-show-signature", "--format=", "--name-only", "--no-renames", "--diff-filter=A", "-z")
    paths = set(Git(clone.root).lines(*listing, *revisions, "--"))
    return [Track(os.path.join(clone.root, path)) for path in sorted(paths) if not is_lessons_path(path)]


def as_committed(finding: Finding) -> Finding:
    """With advice that works once the change is in a commit."""
    if UNSTAGE not in finding.match.instead:
        return finding
    instead = "Take this change back in a new commit."
    if finding.match.subject.startswith("track:"):
        instead = (
            "Keep a copy of it, take it out of the commits that add it (git rebase -i), and list it in .gitignore."
        )
    return finding._replace(match=finding.match._replace(instead=instead))


def commit_actions(clone: Clone, revisions: Sequence[str], lessons: list[Lesson]) -> list[Action]:
    return [*_added_on_the_way(clone, revisions, lessons), *message_actions(clone, revisions, lessons)]


def message_actions(clone: Clone, revisions: Sequence[str], lessons: list[Lesson]) -> list[Action]:
    if not any(lesson.has_check("message") for lesson in lessons):
        return []
    git = Git(clone.root)
    messages = history.messages(git, revisions).items()
    return [Message(clone.root, text, commit) for commit, text in messages if not _is_decision(git, commit, text)]


def _is_decision(git: Git, commit: str, message: str) -> bool:
    """The trailer alone is not enough, since anyone can type it."""
    if DECISION_TRAILER not in message:
        return False
    paths = git.lines("diff-tree", "-r", "-z", "--name-only", "--no-commit-id", commit)
    return bool(paths) and all(is_lessons_path(path) or is_rendered_path(path) or path == EXPORT for path in paths)
