"""Which findings the written exceptions excuse, and which comments excuse nothing."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from gitlessons.judge.judge import judge
from gitlessons.kinds import needs
from gitlessons.kinds.table import checks_in, checks_of
from gitlessons.model.actions import Action, Rewrite, Write, may_have_marker
from gitlessons.model.content import CheckEntry, Content
from gitlessons.model.exceptions import Written
from gitlessons.model.facts import Facts, Files
from gitlessons.model.findings import Finding, Match
from gitlessons.model.lesson import LINE, ONE_COMMIT, Lesson

TextOf = Callable[[str], str | None]  # by path in the work tree

_OF_A_COMMIT = {*needs.OF_FILES, needs.MESSAGES, needs.BRANCH_CHANGES}
_OF_LINES = {needs.ADDED_LINES, needs.WHOLE_FILES, needs.REPORTS}
# What these find in a file does not follow from its text alone.
_NOT_FROM_TEXT = ("lint", "model", "tests")


def can_be_excepted(content: Content) -> bool:
    """Whether it judges what a commit holds. Nothing written down excuses a command or a push."""
    return any(check.needs() & _OF_A_COMMIT for check in checks_in(content.get("checks", [])))


def finds_lines(checks: list[CheckEntry]) -> bool:
    """Only then has a comment anything to stand above."""
    return any(check.needs() & _OF_LINES for check in checks_in(checks))


def excepted_by(written: Written, lessons: Sequence[Lesson]) -> Lesson | None:
    """None if it does not count."""
    return None if written.fault(lessons) else written.lesson_among(lessons)


def may_take_trailer(finding: Finding) -> bool:
    lesson = finding.lesson
    honours = ONE_COMMIT in lesson.exceptions or bool(lesson.except_authors)
    return honours and finding.match.subject.is_change


def without_excepted(
    findings: list[Finding], written: Sequence[Written], lessons: Sequence[Lesson]
) -> list[Finding]:
    ids = {lesson.id for each in written if (lesson := excepted_by(each, lessons))}
    return [each for each in findings if not (each.lesson.id in ids and may_take_trailer(each))]


def markers_of(path: str, text: str | None) -> list[Written]:
    if not may_have_marker(text):
        return []
    from gitlessons.model.markers import markers_in  # few files have one

    return markers_in(path, text)


def by_markers(
    findings: list[Finding], lessons: Sequence[Lesson], text_of: TextOf, are_agents: bool = False
) -> tuple[list[Finding], list[Written]]:
    """The findings that are left, and the comments that excused the others.

    An agent may change a comment's `opener` unasked, so what it adds there is not excused.
    """
    texts = {path: text_of(path) or "" for path in paths_to_read(findings)}
    by_line: dict[tuple[str, str, int], Written] = {}
    for path, text in texts.items():
        for marker in markers_of(path, text):
            if lesson := excepted_by(marker, lessons):
                covered = marker.covers if are_agents else (marker.opener, *marker.covers)
                by_line |= {(lesson.id, path, line): marker for line in covered}
    if not by_line:
        return findings, []
    left = []
    used: list[Written] = []
    for finding in findings:
        path = finding.match.path
        found = []
        for lines in _places(finding.match, texts.get(path, "")):
            markers = (by_line.get((finding.lesson.id, path, line)) for line in lines)
            found.append(next(filter(None, markers), None))
        if found and all(found):
            used += filter(None, found)
        else:
            left.append(finding)
    return left, list(dict.fromkeys(used))


def paths_to_read(findings: list[Finding]) -> set[str]:
    """Those in which a comment may excuse one."""
    honouring = (finding.match for finding in findings if LINE in finding.lesson.exceptions)
    return {match.path for match in honouring if match.line or match.subject.verb == "text"}


def _places(match: Match, text: str) -> list[range]:
    """Where only the added text was judged, the match may be any line that is like it."""
    if match.line:
        return [range(match.line, max(match.line, match.last_line) + 1)]
    if match.subject.verb != "text":
        return []
    wanted = match.subject.target.removeprefix(f"{match.path}:").strip()
    lines = enumerate(text.split("\n"), 1)
    return [range(number, number + 1) for number, line in lines if line.strip() == wanted]


def new_markers(
    path: str,
    after: str | None,
    befores: Iterable[str | None],
    key: Callable[[Written], object] = lambda marker: (marker.lesson, marker.code),
) -> list[Written]:
    """By default a comment is the same one while it is over the same code."""
    markers = markers_of(path, after)
    earlier: Counter[object] = Counter()
    for before in befores if markers else ():
        earlier |= Counter(map(key, markers_of(path, before)))
    new = []
    for marker in markers:
        earlier[key(marker)] -= 1
        if earlier[key(marker)] < 0:
            new.append(marker)
    return new


def useless(
    markers: Sequence[Written], lessons: Sequence[Lesson], root: str, files: Files
) -> list[Written]:
    """Those that do not count, or would excuse nothing even if their whole file were new."""
    named = [(marker, excepted_by(marker, lessons)) for marker in markers]
    by_file = {(marker.path, lesson.id): lesson for marker, lesson in named if lesson}
    used: set[Written] = set()
    unknown = set()
    for (path, lesson_id), lesson in by_file.items():
        findings = _in_whole_file(lesson, root, path, files)
        if findings is None:
            unknown.add((path, lesson_id))
        else:
            used.update(by_markers(findings, lessons, files.text)[1])
    return [
        marker
        for marker, lesson in named
        if not lesson or not (marker in used or (marker.path, lesson.id) in unknown)
    ]


def _in_whole_file(lesson: Lesson, root: str, path: str, files: Files) -> list[Finding] | None:
    """None where that cannot be told."""
    if any(check.kind in _NOT_FROM_TEXT and check.reads(path) for check in checks_of(lesson)):
        return None
    place, text = os.path.join(root, path), files.text(path) or ""
    actions: list[Action] = [Write(place, text, ("",), found=True), Rewrite(place, "", text)]
    findings = judge([lesson], actions, root, None, Facts(files=files))
    return findings if all(finding.match.certain for finding in findings) else None
