"""Which of many lessons could conflict with one at all, so that not every pair is compared."""

from gitlessons.comparing.clues import Clues
from gitlessons.comparing.index import ClueIndex


def possible_conflicts(lessons: dict[str, Clues]) -> dict[str, set[str]]:
    """For each id, with its `conflict_clues_of`, those of the lessons that may conflict with it."""
    ids = list(lessons)
    found: dict[str, set[str]] = {id_: set() for id_ in ids}
    ever_shown = {clue for clues in lessons.values() for clue in clues.shown}
    earlier = ClueIndex()
    for id_, (shown, sought) in lessons.items():
        clues = Clues(shown, list(filter(ever_shown.issuperset, sought)))  # most are in vain
        for other in (ids[at] for at in earlier.near(clues)):
            found[id_].add(other)
            found[other].add(id_)
        earlier.add(clues)
    return found
