"""How often commits broke a lesson, before it came into force and since.

Each commit is judged once for a lesson's checks, so new commits cost only themselves, and a reading
that ran out of time goes on at the next.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, zip_longest
from typing import NamedTuple, TypedDict

from gitlessons import __version__
from gitlessons.decisions.workspace import Item, Workspace
from gitlessons.kinds import needs
from gitlessons.kinds.table import checks_of, needing
from gitlessons.model.digest import digest
from gitlessons.model.gates import CI
from gitlessons.model.lesson import Lesson
from gitlessons.proving.merged import is_partial, shows_in_commits
from gitlessons.proving.periods import Periods, Timeline
from gitlessons.state import store
from gitlessons.state.clone import Clone

_CACHE = "caches/rates.json"
_MOST_FILES = 300  # a larger commit is an import or a reformat, and one could take minutes
_MOST_OTHERS = 300
_ID_LENGTH = 12
_FINE, _BROKE, _TOO_LARGE = range(3)

_Outcomes = dict[str, int]  # by the start of a commit's id


class Rate(TypedDict):
    violations: int  # commits that break the lesson
    commits: int
    per_100: float | None  # None with no commits


class History(TypedDict):
    before: Rate
    after: Rate
    is_complete: bool  # False if time ran out


class _Reading(NamedTuple):
    lesson: Lesson
    periods: Periods
    outcomes: _Outcomes

    def unread(self) -> list[str]:
        """From both periods in turn, so that a reading that is cut short has two rates."""
        commits = filter(None, chain.from_iterable(zip_longest(*self.periods)))
        return [commit for commit in commits if commit[:_ID_LENGTH] not in self.outcomes]

    def history(self) -> History:
        before, after = (self._outcomes_of(commits) for commits in self.periods)
        is_complete = None not in (*before, *after)
        return History(before=_rate(before), after=_rate(after), is_complete=is_complete)

    def _outcomes_of(self, commits: list[str]) -> list[int | None]:
        return [self.outcomes.get(commit[:_ID_LENGTH]) for commit in commits]


def _rate(outcomes: list[int | None]) -> Rate:
    violations = outcomes.count(_BROKE)
    judged = violations + outcomes.count(_FINE)
    per_100 = 100 * violations / judged if judged else None
    return Rate(violations=violations, commits=judged, per_100=per_100)


def can_show(lesson: Lesson) -> bool:
    """A commit does not show what was read, or how a generated file was changed."""
    entries = [check.entry for check in checks_of(lesson) if CI in check.gates()]
    return shows_in_commits(entries)


def histories(
    workspace: Workspace,
    timeline: Timeline,
    lessons: list[tuple[Item, Lesson]],
    seconds: float,
    progress: Callable[[str], None],
) -> dict[str, History]:
    """By lesson, for those that commits can show. In a partial clone, reading would fetch."""
    deadline = time.monotonic() + seconds
    if is_partial(workspace):
        return {}
    stored = store.read(workspace.clone, _CACHE)
    kept: dict[str, _Outcomes] = {}
    readings = []
    for item, lesson in lessons:
        if can_show(lesson):
            key = _key(lesson)
            kept[key] = stored.get(key, {})
            readings.append(_Reading(lesson, timeline.around(item), kept[key]))
    found = {reading.lesson.id: reading.history() for reading in readings}
    is_complete = all(history["is_complete"] for history in found.values())
    if seconds and not is_complete:
        due = [reading for reading in readings if reading.unread()]
        try:
            for group in _quickest_first(due):
                if group and time.monotonic() < deadline:
                    _read_on(workspace.clone, timeline, group, deadline, progress)
        finally:
            _keep(workspace.clone, stored, kept, timeline)
        found = {reading.lesson.id: reading.history() for reading in readings}
    return found


def _key(lesson: Lesson) -> str:
    return digest(json.dumps([__version__, lesson._replace(name="")], sort_keys=True).encode())


def _quickest_first(readings: list[_Reading]) -> list[list[_Reading]]:
    """So that lessons which parse whole files hold up no others."""
    quick: list[_Reading] = []
    slow: list[_Reading] = []
    for reading in readings:
        (slow if needing([reading.lesson], needs.WHOLE_FILES) else quick).append(reading)
    return [quick, slow]


def _read_on(
    clone: Clone,
    timeline: Timeline,
    readings: list[_Reading],
    deadline: float,
    progress: Callable[[str], None],
) -> None:
    # Slow to load, and most runs find every commit read.
    from gitlessons.judge.judge import judge
    from gitlessons.proving.replay import Tally
    from gitlessons.proving.replay_commits import Limits, past_commits

    wanting: dict[str, list[_Reading]] = {}
    for reading in readings:
        for commit in reading.unread():
            wanting.setdefault(commit, []).append(reading)
    places = {each.commit: place for place, each in enumerate(timeline.commits)}
    limits = Limits(depth=max(places[commit] for commit in wanting) + 1, files=_MOST_FILES)
    lessons = [reading.lesson for reading in readings]
    pasts = past_commits(clone, list(wanting), lessons, timeline.tip, limits)
    is_quick = not needing(lessons, needs.WHOLE_FILES)
    for number, past in enumerate(pasts, 1):
        progress(f"{number:,} of {len(wanting):,} commits")
        asking = [reading.lesson for reading in wanting[past.commit]]
        if is_quick:  # they are first judged together, since most have nothing to say
            findings = judge(asking, past.actions, past.root, None, past.facts)
            asking = [finding.lesson for finding in findings]
        concerned = {lesson.id for lesson in asking}
        for reading in wanting[past.commit]:
            outcome = _FINE if past.actions else _TOO_LARGE
            if past.actions and reading.lesson.id in concerned:
                tally = Tally(reading.lesson)
                tally.add(clone, past)
                outcome = _BROKE if tally.stopped["commit"] else _FINE
            reading.outcomes[past.commit[:_ID_LENGTH]] = outcome
            if time.monotonic() > deadline:
                return


def _keep(
    clone: Clone, stored: dict[str, _Outcomes], kept: dict[str, _Outcomes], timeline: Timeline
) -> None:
    """Other lessons' outcomes stay for a while, since not every caller asks about all."""
    in_reach = {each.commit[:_ID_LENGTH] for each in timeline.commits}
    others = [key for key in stored if key not in kept][-_MOST_OTHERS:]
    data = {key: stored[key] for key in others}
    for key, outcomes in kept.items():
        data[key] = {commit: outcomes[commit] for commit in outcomes.keys() & in_reach}
    with suppress(OSError):
        store.write(clone, _CACHE, data)
