"""Which of many lessons could conflict with one at all, so that not every pair is compared."""

from gitlessons.comparing.clues import Clues, conflict_clues_of
from gitlessons.comparing.index import ClueIndex
from gitlessons.model.content import Content


def possible_conflicts(lessons: list[Content]) -> dict[str, set[str]]:
    """For each id, those of the lessons that may conflict with it."""
    found: dict[str, set[str]] = {lesson["id"]: set() for lesson in lessons}
    every = [conflict_clues_of(lesson) for lesson in lessons]
    ever_shown = {clue for clues in every for clue in clues.shown}  # most lessons only forbid
    earlier = ClueIndex()
    for lesson, (shown, sought) in zip(lessons, every, strict=True):
        clues = Clues(shown, list(filter(ever_shown.issuperset, sought)))
        for other in (lessons[at] for at in earlier.near(clues)):
            found[lesson["id"]].add(other["id"])
            found[other["id"]].add(lesson["id"])
        earlier.add(clues)
    return found
