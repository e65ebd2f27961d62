"""Lessons filed by their clues, so that one is compared only with those that it may concern."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain
from operator import itemgetter

from gitlessons import __version__
from gitlessons.comparing import cache
from gitlessons.comparing.clues import Clues, clues_of
from gitlessons.comparing.likeness import Wordings, nearest_first
from gitlessons.model.content import Content
from gitlessons.state.clone import Clone

_WITH_CLUES = ("rule", "instead", "when", "checks", "examples")
_MOST_RANKED = 50


class ClueIndex:
    """It knows lessons by their places, in the order in which they were added."""

    def __init__(self) -> None:
        self._size = 0
        self._showing: dict[int, set[int]] = defaultdict(set)
        self._seeking: dict[int, list[tuple[list[int], int]]] = defaultdict(list)

    def add(self, clues: Clues) -> None:
        for clue in clues.shown:
            self._showing[clue].add(self._size)
        for sought in clues.sought:
            self._seeking[min(sought, key=self._uses_of)].append((sought, self._size))
        self._size += 1

    def near(self, clues: Clues) -> set[int]:
        shown, places = set(clues.shown), set()
        for clue in shown:
            places |= {place for sought, place in self._seeking[clue] if shown.issuperset(sought)}
        for sought in clues.sought:
            places |= set.intersection(*sorted((self._showing[clue] for clue in sought), key=len))
        return places

    def _uses_of(self, clue: int) -> int:
        return len(self._showing[clue]) + len(self._seeking[clue])


class LessonIndex:
    def __init__(self, lessons: Iterable[Content] = (), clone: Clone | None = None) -> None:
        """With a clone, the clues are cached there, since the grammar is slow to find them."""
        self.lessons: list[Content] = []
        self._reminders: list[int] = []
        self._by_clues, self._by_wording = ClueIndex(), Wordings()
        self._clone = clone
        self._cached = cache.recall(clone, "clues")
        self._to_cache: dict[str, object] = {}
        for lesson in lessons:
            self.add(lesson)

    def add(self, lesson: Content) -> None:
        if not lesson.get("checks"):
            self._reminders.append(len(self.lessons))
        self.lessons.append(lesson)
        self._by_clues.add(self._clues(lesson))
        self._by_wording.add(lesson["rule"])

    def near(self, lesson: Content) -> list[Content]:
        """All that its checks or its very words may relate it to, in the order that they came."""
        return [self.lessons[at] for at in sorted(self._by_clues.near(self._clues(lesson)))]

    def has_open(self, lesson: Content, is_open: Callable[[Content], bool]) -> bool:
        return any(is_open(self.lessons[at]) for at in self._maybe_open(lesson))

    def by_likeness(self, lesson: Content, is_open: Callable[[Content], bool]) -> list[Content]:
        """Of many open lessons, only those that share most of its rarer letter groups."""
        rule, places = lesson["rule"], set[int]()
        for at in chain(self._by_wording.sharing_rare_groups(rule), self._maybe_open(lesson)):
            if at not in places and is_open(self.lessons[at]):
                places.add(at)
            if len(places) == _MOST_RANKED:
                break
        return nearest_first(rule, (self.lessons[at] for at in sorted(places)), itemgetter("rule"))

    def _maybe_open(self, lesson: Content) -> Iterable[int]:
        """Checks settle how two lessons stand, if both have some and they share no clue."""
        if not lesson.get("checks"):
            return range(len(self.lessons))
        return chain(self._by_clues.near(self._clues(lesson)), self._reminders)

    def save(self) -> None:
        cache.keep(self._clone, "clues", self._to_cache)

    def _clues(self, lesson: Content) -> Clues:
        read = {field: value for field, value in lesson.items() if field in _WITH_CLUES}
        key = cache.key(__version__, json.dumps(read, sort_keys=True))
        match self._cached.get(key):
            case [list(shown), list(sought)]:
                return Clues(shown, sought)
        self._cached[key] = self._to_cache[key] = clues = clues_of(lesson)
        return clues
