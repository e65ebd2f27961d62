"""Lessons filed by their clues, so that one is compared only with those that it may concern."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

from gitlessons import __version__
from gitlessons.comparing import cache
from gitlessons.comparing.clues import Clues, clues_of
from gitlessons.comparing.likeness import Wordings
from gitlessons.model.content import Content
from gitlessons.state.clone import Clone


class LessonIndex:
    def __init__(self, lessons: Iterable[Content] = (), clone: Clone | None = None) -> None:
        """With a clone, the clues are cached there, since the grammar is slow to find them."""
        self.lessons: list[Content] = []
        self._clone = clone
        self._cached = cache.recall(clone, "clues")
        self._to_cache: dict[str, object] = {}
        # These hold places in `lessons`.
        self._showing: dict[int, set[int]] = defaultdict(set)
        self._seeking: dict[int, list[tuple[list[int], int]]] = defaultdict(list)
        self._wordings = Wordings()
        for lesson in lessons:
            self.add(lesson)

    def add(self, lesson: Content) -> None:
        place = len(self.lessons)
        self.lessons.append(lesson)
        self._wordings.add(lesson["rule"])
        shown, sought = self._clues(lesson)
        for clue in shown:
            self._showing[clue].add(place)
        for clues in sought:
            rarest = min(clues, key=lambda clue: len(self._showing[clue]) + len(self._seeking[clue]))
            self._seeking[rarest].append((clues, place))

    def near(self, lesson: Content) -> list[Content]:
        """All that its checks or its very words may relate it to, in the order that they came."""
        clues = self._clues(lesson)
        places = set(self._seekers_of(set(clues.shown)))
        for sought in clues.sought:
            places |= set.intersection(*sorted((self._showing[clue] for clue in sought), key=len))
        return [self.lessons[place] for place in sorted(places)]

    def by_likeness(self, rule: str) -> Iterator[Content]:
        return (self.lessons[place] for place in self._wordings.nearest_first(rule))

    def save(self) -> None:
        cache.keep(self._clone, "clues", self._to_cache)

    def _seekers_of(self, shown: set[int]) -> Iterator[int]:
        for clue in shown:
            yield from (place for clues, place in self._seeking[clue] if shown.issuperset(clues))

    def _clues(self, lesson: Content) -> Clues:
        key = cache.key(__version__, json.dumps(lesson))
        match self._cached.get(key):
            case [list(shown), list(sought)]:
                return Clues(shown, sought)
        self._cached[key] = self._to_cache[key] = clues = clues_of(lesson)
        return clues
