"""The figures that say of each lesson whether it works."""

from typing import NamedTuple

from gitlessons.decisions.workspace import Workspace
from gitlessons.learning import statistics
from gitlessons.model.lesson import Lesson
from gitlessons.state import counts


class NamedFigures(NamedTuple):
    id: str
    name: str
    applied: int
    caught: int
    broken: int
    turns: int
    corrections_before: float | None  # this and the next are per 100 turns
    escapes_since: float | None
    verdict: str
    dormant: bool


def figures_of_lessons(workspace: Workspace) -> list[NamedFigures]:
    counted_here = counts.read(workspace.clone)
    found = []
    for item in workspace.lessons:
        if item.binds_here:
            fields = statistics.of_lesson(
                workspace.clone, Lesson.of(item.content, ""), counted_here
            )
            found.append(NamedFigures(item.id, item.name, **fields))
    return found
