"""What a check would have stopped, had it been in force."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TypedDict

from gitlessons.changes.excepted_commits import left_in_commit
from gitlessons.judge.judge import judge
from gitlessons.kinds.table import check_of, checks_of
from gitlessons.linting.consent import as_it_holds, commands_in
from gitlessons.linting.linters import Linters, Source
from gitlessons.model.facts import Facts
from gitlessons.model.lesson import Lesson
from gitlessons.model.secrets import redacted
from gitlessons.model.text import listing, plain, shorten
from gitlessons.proving.replay_commits import Past, past_commits, recent_commits
from gitlessons.proving.replay_sessions import past_sessions
from gitlessons.repo import history
from gitlessons.repo.git import Git
from gitlessons.state.clone import Clone

COMMITS = 500
CALLS = 5000
LINTED_COMMITS = 50  # each takes a copy of the project and a run of the linter
_MOST_FAILURES = 3
# By unit, the share past which that is much of ordinary work.
_UNITS = {"commit": 0.1, "command": 0.03, "tool call": 0.03, "turn": 0.1}
_FEWEST_TO_WARN = 5
_SAMPLES = 5


class Sample(TypedDict):
    """One thing that would have been stopped."""

    unit: str
    where: str
    what: str


@dataclass
class Tally:
    lesson: Lesson
    seen: Counter[str] = field(default_factory=Counter)
    stopped: Counter[str] = field(default_factory=Counter)
    samples: list[Sample] = field(default_factory=list)
    linters: Linters | None = None  # with none, as on a card, no linter is run

    def judging(self, unit: str) -> Lesson:
        """Each unit is judged by the checks that it can show."""
        checks = [entry for entry in self.lesson.checks if unit in check_of(entry).replayed_on]
        return self.lesson._replace(checks=checks)

    def add(self, clone: Clone, past: Past) -> None:
        lesson = self.judging(past.unit)
        checks = lesson.checks
        facts = self._with_reports(lesson, past)
        if facts is None:
            lesson = lesson._replace(checks=[each for each in checks if not commands_in([each])])
        if not lesson.checks:
            return
        self.seen[past.unit] += 1
        findings = judge([lesson], past.actions, past.root, None, facts or past.facts)
        if past.commit:
            findings = left_in_commit(past.root, past.commit, findings, [lesson], past.facts.files)
        certain = [finding.match for finding in findings if finding.match.certain]
        if not certain:
            return
        self.stopped[past.unit] += 1
        if self.stopped[past.unit] <= _SAMPLES:
            where, what = _shown(past.label), _shown(certain[0].what)
            self.samples.append(Sample(unit=past.unit, where=where, what=what))

    def _with_reports(self, lesson: Lesson, past: Past) -> Facts | None:
        """None where no linter has judged it."""
        linters = self.linters
        if not (linters and past.commit) or self.seen["commit"] >= LINTED_COMMITS:
            return None
        failures = len(linters.failures)
        if failures >= _MOST_FAILURES:
            return None
        parent = Git(past.root).commit(f"{past.commit}^") or ""
        facts = linters.add_reports(past.facts, [lesson], past.actions, Source(past.commit, parent))
        return facts if len(linters.failures) == failures else None

    @property
    def summary(self) -> str:
        counts = [self._count(unit) for unit in _UNITS if self.seen[unit]]
        if not counts and not self.linters and commands_in(self.lesson.checks):
            return "was not replayed: once its linter is agreed to, git lessons replay does that"
        if not counts:
            return "found no past work that it could judge"
        verb = "remarked on" if self.lesson.level == "remind" else "stopped"
        return f"would have {verb} {listing(counts, 'and')}"

    def _count(self, unit: str) -> str:
        seen = self.seen[unit]
        which = "the last " if unit == "commit" else ""
        plural = "s" if seen > 1 else ""
        return f"{self.stopped[unit]:,} of {which}{seen:,} {unit}{plural}"

    @property
    def warning(self) -> str:
        for unit, much in _UNITS.items():
            if self.stopped[unit] >= max(_FEWEST_TO_WARN, much * self.seen[unit]):
                share = self.stopped[unit] / self.seen[unit]
                return (
                    f"it fires on {share:.0%} of {unit}s, so it may get in the way of ordinary work"
                )
        return ""


def _shown(text: str) -> str:
    return shorten(plain(redacted(text[:2000])))


def replay(
    clone: Clone,
    lessons: list[Lesson],
    tip: str = "HEAD",
    commits: int = COMMITS,
    calls: int = CALLS,
    seconds: float = math.inf,
    progress: Callable[[str], None] = lambda _: None,
    runs_linters: bool = False,
) -> list[Tally]:
    """Each of the two sources is read for `seconds` at most; the tallies say how far that got.

    Even with `runs_linters`, only those run that the person has agreed to.
    """
    git, tallies = Git(clone.root), [Tally(lesson) for lesson in lessons]
    for tally in tallies:
        if runs_linters and commands_in(as_it_holds(clone, tally.lesson).checks):
            tally.linters = Linters.agreed(clone)
    sources: list[Iterable[Past]] = []
    if commits and any("commit" in check.replayed_on for check in checks_of(*lessons)):
        sources.append(past_commits(clone, recent_commits(git, clone, tip, commits), lessons, tip))
    if calls and any(lesson.checks for lesson in lessons):
        sources.append(islice(past_sessions(history.worktree_roots(git)), calls))
    by_unit = {unit: _Judges(tallies, unit) for unit in _UNITS}
    for source in sources:
        for number, past in enumerate(_for_at_most(source, seconds), 1):
            units = "commits" if past.unit == "commit" else "steps of past sessions"
            progress(f"{number:,} {units}")
            by_unit[past.unit].add(clone, past)
    return tallies


class _Judges:
    """Many lessons are first judged together, since most have nothing to say."""

    def __init__(self, tallies: list[Tally], unit: str) -> None:
        able = [(tally, lesson) for tally in tallies if (lesson := tally.judging(unit)).checks]
        self._tallies = [tally for tally, _ in able]
        self._plain = [lesson for _, lesson in able if not commands_in(lesson.checks)]
        self._linted = {lesson.id for _, lesson in able if commands_in(lesson.checks)}

    def add(self, clone: Clone, past: Past) -> None:
        concerned = {lesson.id for lesson in self._plain}
        if len(self._plain) > 1:
            findings = judge(self._plain, past.actions, past.root, None, past.facts)
            concerned = {finding.lesson.id for finding in findings}
        for tally in self._tallies:
            if tally.lesson.id in concerned or tally.lesson.id in self._linted:
                tally.add(clone, past)
            else:
                tally.seen[past.unit] += 1


def _for_at_most(source: Iterable[Past], seconds: float) -> Iterator[Past]:
    deadline = time.monotonic() + seconds
    for past in source:
        yield past
        if time.monotonic() > deadline:
            return
