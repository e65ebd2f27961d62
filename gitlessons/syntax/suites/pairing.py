"""Which test after a change is which test before it."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from gitlessons.syntax.suites.units import Unit
from gitlessons.syntax.suites.words import likeness, share_in, words_of_name

_MOST_COMPARISONS = 250_000


class Pairing:
    def __init__(self, old: list[Unit], new: list[Unit], moves: dict[str, str]) -> None:
        """`moves` gives the new path of each old one."""
        self.pairs: list[tuple[Unit, Unit]] = []
        self.gone, self.came = old, new
        self.is_complete = True  # False if too many were left to compare each with each

        def place(unit: Unit) -> Hashable:
            return moves.get(unit.path, unit.path), unit.suites, unit.name

        self._by(lambda unit: (place(unit), unit.key))
        self._by(lambda unit: (unit.name, unit.key) if unit.key else None)
        self._by(lambda unit: place(unit) if unit.name or not unit.is_test else None)
        self._by(lambda unit: unit.key if unit.is_test and unit.words else None)
        self._by_likeness()

    def _by(self, key_of: Callable[[Unit], Hashable]) -> None:
        if not (self.gone and self.came):  # as for a new file. Keys take long to make
            return
        waiting = defaultdict(list)
        for unit in reversed(self.came):
            waiting[unit.role, key_of(unit)].append(unit)
        found = []
        for unit in self.gone:
            key = key_of(unit)
            if key and waiting[unit.role, key]:
                found.append((unit, waiting[unit.role, key].pop()))
        self._take(found)

    def _by_likeness(self) -> None:
        old = [(unit, words_of_name(unit.name)) for unit in self.gone if unit.is_test]
        new = [(unit, words_of_name(unit.name)) for unit in self.came if unit.is_test]
        if len(old) * len(new) > _MOST_COMPARISONS:
            self.is_complete = False
            return
        scored = []
        for before, old_name in old:
            for after, new_name in new:
                if score := _score(before, after, likeness(old_name, new_name)):
                    scored.append((score, before, after))
        found, taken = [], set[Unit]()
        for _, before, after in sorted(scored, key=lambda each: -each[0]):
            if before not in taken and after not in taken:
                found.append((before, after))
                taken |= {before, after}
        self._take(found)

    def _take(self, found: list[tuple[Unit, Unit]]) -> None:
        taken = {unit for pair in found for unit in pair}
        self.pairs += found
        self.gone = [unit for unit in self.gone if unit not in taken]
        self.came = [unit for unit in self.came if unit not in taken]


def _score(old: Unit, new: Unit, by_name: float) -> float:
    """Zero for two different tests."""
    by_body = likeness(old.words, new.words)
    is_same_file = old.path == new.path
    if by_body >= 0.5 or by_body + by_name >= (0.7 if is_same_file else 0.9):
        return 2 * by_body + by_name + is_same_file / 10
    has_grown = len(old.words) > 2 and share_in(old.words, new.words) >= 0.75
    return by_body if has_grown and is_same_file else 0
