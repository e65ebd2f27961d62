"""Which findings come from commits that have a trailer, or an excepted author.

A range is judged as one change. To learn where a finding came from, commits are judged one by one.
"""

from collections.abc import Sequence
from functools import cached_property

from gitlessons.changes.actions import file_actions, message_actions
from gitlessons.changes.exception_list import in_commits
from gitlessons.changes.project_files import InGit
from gitlessons.changes.repo_facts import changed_paths
from gitlessons.judge.excusing import (
    by_markers,
    excepted_by,
    may_take_trailer,
    paths_to_read,
    without_excepted,
)
from gitlessons.judge.judge import judge
from gitlessons.kinds import needs
from gitlessons.kinds.table import needing
from gitlessons.model.actions import Finish
from gitlessons.model.exceptions import Written
from gitlessons.model.facts import Facts, Files
from gitlessons.model.findings import REPORTED, Finding
from gitlessons.model.lesson import Lesson
from gitlessons.repo import authorship, history, walks
from gitlessons.repo.diffs import Entry
from gitlessons.repo.git import Git
from gitlessons.repo.messages import merges_among
from gitlessons.state.clone import Clone


def left_by_markers(
    findings: list[Finding], lessons: Sequence[Lesson], files: Files
) -> list[Finding]:
    if isinstance(files, InGit):
        files.read_ahead(paths_to_read(findings))
    return by_markers(findings, lessons, files.text)[0]


def left_in_commit(
    root: str, commit: str, findings: list[Finding], lessons: Sequence[Lesson], files: Files
) -> list[Finding]:
    """For the findings of that one commit."""
    findings = left_by_markers(findings, lessons, files)
    if not any(map(may_take_trailer, findings)):
        return findings
    return without_excepted(
        findings, in_commits(Git(root), ["--no-walk", commit], lessons), lessons
    )


class ExceptedCommits:
    def __init__(
        self, clone: Clone, revisions: Sequence[str], lessons: list[Lesson], tip: str = ""
    ) -> None:
        """`tip` is the commit whose files were judged. At the end of a turn there is none."""
        self._clone, self._git = clone, Git(clone.root)
        self._revisions, self._lessons, self._tip = revisions, lessons, tip
        self._found: dict[tuple[str, str], list[Finding]] = {}
        self._blames: dict[str, dict[int, tuple[str, str]]] = {}

    @cached_property
    def written(self) -> list[Written]:
        return in_commits(self._git, self._revisions, self._lessons)

    def left(self, findings: list[Finding]) -> list[Finding]:
        """Those that neither a comment at the tip nor their own commit excuses."""
        if self._tip:
            findings = left_by_markers(findings, self._lessons, InGit(self._git, self._tip))
        return [each for each in findings if not (may_take_trailer(each) and self._excuses(each))]

    def is_used(self, written: Written) -> bool:
        lesson = excepted_by(written, self._lessons)
        if lesson is None:
            return False
        return bool(needing([lesson], needs.REPORTS) or self._own_findings(written.commit, lesson))

    @cached_property
    def _by_lesson(self) -> dict[str, set[str]]:
        commits: dict[str, set[str]] = {}
        for each in self.written:
            if lesson := excepted_by(each, self._lessons):
                commits.setdefault(lesson.id, set()).add(each.commit)
        return commits

    def _excuses(self, finding: Finding) -> bool:
        excepted = self._by_lesson.get(finding.lesson.id)
        if not excepted:
            return False
        lesson, match = finding.lesson, finding.match
        last_writer = self._last_writer(finding)
        if match.subject.verb == REPORTED:  # no linter or model is run on each commit
            return last_writer in excepted
        names, in_file, origins = self._names_of(match.path), set(), set()
        for commit in self._suspects(finding):
            for own in self._own_findings(commit, lesson):
                if own.match.subject == match.subject:
                    origins.add(commit)
                if match.line and own.match.path in names:
                    in_file.add(commit)
        if last_writer in origins:
            return last_writer in excepted
        if not origins and self._tip:  # a later commit has reformatted or moved it
            origins = in_file
        return bool(origins) and origins <= excepted

    def _last_writer(self, finding: Finding) -> str:
        path, line = finding.match.path, finding.match.line
        if not (self._tip and line):
            return ""
        if path not in self._blames:
            self._blames[path] = authorship.blame(self._git, self._tip, path)
        return self._blames[path].get(line, ("", ""))[0]

    def _suspects(self, finding: Finding) -> set[str]:
        subject, path = finding.match.subject, finding.match.path
        if subject.verb == "message":
            return {commit for commit, text in self._messages.items() if subject.target in text}
        if subject.verb == "together" or not path:
            return set(self._messages)
        return self._merges.union(*(self._writers.get(name, ()) for name in self._names_of(path)))

    def _names_of(self, path: str) -> set[str]:
        names = {path}
        for entry in self._renames:
            if entry.path in names:
                names.add(entry.renamed_from)
        return names

    def _own_findings(self, commit: str, lesson: Lesson) -> list[Finding]:
        if (commit, lesson.id) not in self._found:
            self._found[commit, lesson.id] = findings_of_commit(self._clone, commit, lesson)
        return self._found[commit, lesson.id]

    @cached_property
    def _messages(self) -> dict[str, str]:
        return history.messages(self._git, self._revisions)

    @cached_property
    def _merges(self) -> set[str]:
        return merges_among(self._git, self._revisions)

    @cached_property
    def _entries(self) -> list[Entry]:
        """Newest first."""
        return list(walks.changes_of(self._git, list(self._messages)))

    @cached_property
    def _renames(self) -> list[Entry]:
        return [entry for entry in self._entries if entry.renamed_from]

    @cached_property
    def _writers(self) -> dict[str, set[str]]:
        writers: dict[str, set[str]] = {}
        for entry in self._entries:
            writers.setdefault(entry.path, set()).add(entry.commit)
        return writers


def findings_of_commit(clone: Clone, commit: str, lesson: Lesson) -> list[Finding]:
    """Without those that a comment excuses."""
    git, lessons = Git(clone.root), [lesson]
    parents = walks.parents(git, commit)
    actions = file_actions(clone, parents, commit, lessons)
    actions += message_actions(clone, ["--no-walk", commit], lessons)
    facts = Facts(files=InGit(git, commit))
    if needing(lessons, needs.BRANCH_CHANGES):
        actions.append(Finish(clone.root, "branch"))
        facts = facts._replace(handed_over=changed_paths(git, parents, commit))
    findings = judge(lessons, actions, clone.root, None, facts)
    return left_by_markers(findings, lessons, facts.files)
