"""Judging what the work tree already holds, as if every tracked file were new."""

import os
from collections.abc import Iterator
from functools import partial
from itertools import chain

from gitlessons.changes.file_text import content_to_judge, cut_down
from gitlessons.changes.project_files import OnDisk, whole_text
from gitlessons.changes.readers import Readers
from gitlessons.changes.real_world import file_bytes
from gitlessons.gates import ci, exception_reports
from gitlessons.gates.verdict import Verdict
from gitlessons.judge.excusing import by_markers, excepted_by, markers_of
from gitlessons.judge.judge import judge
from gitlessons.kinds import needs
from gitlessons.kinds.table import checks_of, needing
from gitlessons.linting import consent
from gitlessons.linting.linters import Linters, Source
from gitlessons.model.actions import Action, Rewrite, Track, Write
from gitlessons.model.exceptions import Written
from gitlessons.model.facts import Facts
from gitlessons.model.findings import Finding, Problem
from gitlessons.model.gates import CI
from gitlessons.model.lesson import Lesson, is_lessons_path
from gitlessons.model.text import counted
from gitlessons.repo import index
from gitlessons.repo.diffs import WORK_TREE
from gitlessons.repo.git import Git
from gitlessons.snapshot.load import Snapshots
from gitlessons.state.clone import Clone
from gitlessons.system import parallel

_FILES_AT_ONCE = 400  # checks compare the files of one change, to see what has moved
_LINTED_AT_ONCE = 5000  # each run of a linter takes a copy of the project


class _Tree(OnDisk):
    """Nothing has moved, and only tracked files count."""

    def __init__(self, root: str, paths: list[str]) -> None:
        super().__init__(root)
        self.root, self.paths = root, paths

    def text(self, path: str) -> str | None:
        """A link may lead out of the tree."""
        return None if os.path.islink(self._full(path)) else super().text(path)

    def under(self, folder: str) -> list[str]:
        if not folder:
            return self.paths
        return [path for path in self.paths if f"{path}/".startswith(f"{folder}/")]

    def uncommitted(self) -> list[str]:
        return []


def check_tree(clone: Clone, seconds: int) -> tuple[list[Problem], list[str]]:
    """The problems, and notices about what could not be seen. `seconds` is for each linter."""
    linters = Linters(clone, consent.at_clone(clone), seconds)
    snapshot = Snapshots(patience=None).of(clone)
    lessons = [lesson for lesson in map(_of_a_tree, snapshot.lessons) if lesson.checks]
    tracked = dict.fromkeys(index.tracked(Git(clone.root)))  # a conflict is listed thrice
    paths = [path for path in tracked if not is_lessons_path(path)]
    tree = _Tree(clone.root, paths)
    every = _findings(lessons, tree, linters)
    findings, used = by_markers(every, snapshot.lessons, tree.text)
    verdict = Verdict.of(clone, findings, CI)
    reported = sorted((*verdict.held, *verdict.told), key=_place)
    problems = list(_as_problems(reported))
    problems += _of_unused(_unused(tree, used, every), snapshot.lessons, linters)
    notices = [*snapshot.notices, *_left_out(clone, snapshot.lessons, lessons, paths)]
    return [*problems, *ci.linter_problems(linters)], notices


def _as_problems(findings: list[Finding]) -> Iterator[Problem]:
    """A tree may hold thousands, so each hint is given once."""
    given = set()
    for finding in findings:
        problem = ci.as_problem(_as_held(finding), ci.SEVERITIES[finding.level])
        yield problem._replace(hint="") if problem.hint in given else problem
        given.add(problem.hint)


def _of_a_tree(lesson: Lesson) -> Lesson:
    checks = (check.of_a_tree() for check in checks_of(lesson))
    return lesson._replace(checks=[check.entry for check in checks if check])


def _findings(lessons: list[Lesson], tree: _Tree, linters: Linters) -> list[Finding]:
    linted = [lesson for lesson in lessons if needing([lesson], needs.REPORTS)]
    others = [lesson for lesson in lessons if lesson not in linted]
    found = []
    if others:
        batches = _batches(tree.paths, _FILES_AT_ONCE)
        found += parallel.each(partial(_judged, others, tree, None), batches)
    if linted:
        batches = _batches(tree.paths, _LINTED_AT_ONCE)
        found += map(partial(_judged, linted, tree, linters), batches)
    return list(chain.from_iterable(found))


def _batches(paths: list[str], size: int) -> list[list[str]]:
    return [paths[start : start + size] for start in range(0, len(paths), size)]


def _judged(
    lessons: list[Lesson], tree: _Tree, linters: Linters | None, paths: list[str]
) -> list[Finding]:
    readers, facts = Readers(lessons), Facts(files=tree)
    actions = list(_as_new(tree.root, paths, readers))
    if linters:
        facts = linters.add_reports(facts, lessons, actions, Source(WORK_TREE))
    return judge(lessons, actions, tree.root, None, facts)


def _as_new(root: str, paths: list[str], readers: Readers) -> Iterator[Action]:
    by_line, whole = readers.read_by_line(paths), readers.read_whole(paths)
    for path in paths:
        full = os.path.join(root, path)
        yield Track(full)
        if os.path.islink(full):  # it may lead out of the tree
            continue
        if path in by_line:
            after = cut_down(content_to_judge(full, path, readers), readers.sieve, path)
            yield Write(full, after=after, found=True, age="absent")
        if path in whole and (text := whole_text(file_bytes(full))):
            yield Rewrite(full, "", text)


def _of_unused(
    markers: Iterator[Written], lessons: list[Lesson], linters: Linters
) -> Iterator[Problem]:
    unjudged = _partly_judged(lessons, linters)
    for marker in markers:
        lesson = excepted_by(marker, lessons)
        if not lesson or lesson.id not in unjudged:
            yield exception_reports.unused(marker, lessons)


def _partly_judged(lessons: list[Lesson], linters: Linters) -> set[str]:
    """Their comments may have excused something that only a change, or their linter, shows."""
    found = {each.lesson.id for each in (*linters.reminders, *linters.failures)}
    for lesson in lessons:
        for check in needing([lesson], needs.WHOLE_FILES):
            lasting = check.of_a_tree()
            if lasting is None or lasting.entry != check.entry:
                found.add(lesson.id)
    return found


def _unused(tree: _Tree, used: list[Written], findings: list[Finding]) -> Iterator[Written]:
    unread = {finding.match.path for finding in findings if finding.match.is_notice}
    in_use = set(used)
    for path in tree.paths:
        if path not in unread:
            yield from (each for each in markers_of(path, tree.text(path)) if each not in in_use)


def _place(finding: Finding) -> tuple[str, int]:
    return finding.match.path, finding.match.line


def _as_held(finding: Finding) -> Finding:
    """Checks speak of a change: "adds `debugger` to app.js". Nothing is being added here."""
    match = finding.match
    verb, _, rest = match.what.removesuffix(f" to {match.path}").partition(" ")
    wordings = {"adds": f"file holds {rest}", "commits": "file is tracked"}
    what = wordings.get(verb, match.what)
    return finding._replace(match=match._replace(what=what, instead=""))


def _left_out(
    clone: Clone, every: list[Lesson], judged: list[Lesson], paths: list[str]
) -> Iterator[str]:
    others = {lesson.id for lesson in every if lesson.checks} - {lesson.id for lesson in judged}
    if others:
        lessons = counted(len(others), "lesson")
        yield f"left out {lessons} about commands or changes, which a tree cannot show"
    absent = sum(not os.path.lexists(os.path.join(clone.root, path)) for path in paths)
    if absent:
        yield f"left out the text of {counted(absent, 'tracked file')} that the work tree lacks"
